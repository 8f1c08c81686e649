package api

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/script"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// maxSegments is how many segments of a path are told apart. The rest are one parameter.
const maxSegments = 16

// use is a call's part or a script's mention, on its way to an endpoint.
type use struct {
	part    *Part
	mention *script.Mention
	facts   []string
	clues   *clues
	// inline is true for a mention by a script inside a page, which the server may have filled with anyone's data.
	inline bool

	method, origin string
	unknownBase    bool
	// rest holds the segments that have no place in the template yet.
	rest       []segment
	template   string
	parameters []blueprint.Parameter
}

// segment is a part of a path. A hole is computed by a script, and its text is then the script's name for it.
type segment struct {
	text, extension string
	hole            bool
}

func (s segment) String() string { return s.text + s.extension }

var formats = naming.NewSet("json xml txt csv html rss atom php")

// segmentsOf splits an escaped path. Braces make holes only in a script's.
func segmentsOf(escaped string, fromScript bool) (list []segment) {
	for text := range strings.SplitSeq(strings.TrimPrefix(escaped, "/"), "/") {
		var s segment
		if s.hole = fromScript && strings.HasPrefix(text, "{"); s.hole {
			s.text, s.extension, _ = strings.Cut(text[1:], "}")
		} else {
			if plain, err := url.PathUnescape(text); err == nil {
				text = plain
			}
			if formats.Has(path.Ext(text)) {
				s.extension = path.Ext(text)
			}
			s.text = strings.ToValidUTF8(strings.TrimSuffix(text, s.extension), "")
		}
		list = append(list, s)
	}
	return list
}

func joined(segments []segment) string {
	texts := make([]string, len(segments))
	for i, s := range segments {
		texts[i] = s.String()
	}
	return strings.Join(texts, "/")
}

// fork is the uses whose paths agree so far. It decides what their next segment is.
type fork struct {
	uses []*use
	// prefix is the template so far, and names are its parameters.
	prefix, names []string
	// listed holds the ids and slugs that the answers at the prefix itself gave.
	listed map[string]handle
	// values holds those that any answer of the visit gave.
	values map[string]handle
}

// claim says that a use's next segments are one parameter.
type claim struct {
	length int
	name   string
}

// makeTemplates sets the template and the parameters of each use.
func makeTemplates(uses []*use) {
	byOrigin, values, read := map[string][]*use{}, map[string]handle{}, map[*clues]bool{nil: true}
	for _, u := range uses {
		if !read[u.clues] {
			read[u.clues] = true
			maps.Copy(values, u.clues.handles)
		}
		byOrigin[u.origin] = append(byOrigin[u.origin], u)
	}
	for _, group := range byOrigin {
		fork{uses: group, values: values}.resolve()
	}
}

func (f fork) resolve() {
	f.listed = map[string]handle{}
	f.uses = slices.DeleteFunc(slices.Clone(f.uses), func(u *use) bool {
		if ends := len(u.rest) == 0; u.clues != nil && (ends || len(u.rest) == 1 && u.rest[0].text == "") {
			maps.Copy(f.listed, u.clues.handles)
		}
		if len(u.rest) == 0 {
			u.template = "/" + strings.Join(f.prefix, "/")
		}
		return len(u.rest) == 0
	})
	claims := f.claims()
	name := f.parameterName(claims)
	next := map[string][]*use{}
	for _, u := range f.uses {
		c, isParameter := claims[u]
		text := literal(u.rest[0])
		if isParameter {
			text = "{" + name + "}"
			if c.length == 1 && (u.rest[0].hole || !fileHolders.Has(f.previous())) {
				text += u.rest[0].extension
			}
			u.parameters = append(u.parameters, parameterOf(name, u.rest[:c.length]))
		}
		u.rest, next[text] = u.rest[max(1, c.length):], append(next[text], u)
	}
	for text, uses := range next {
		inner := fork{uses: uses, prefix: append(slices.Clone(f.prefix), text), names: f.names, values: f.values}
		if strings.HasPrefix(text, "{") {
			inner.names = append(slices.Clone(f.names), name)
		}
		inner.resolve()
	}
}

var reserved = strings.NewReplacer("{", "%7B", "}", "%7D", "/", "%2F", "?", "%3F", "#", "%23", " ", "%20", "%", "%25")

func literal(s segment) string { return reserved.Replace(s.String()) }

func parameterOf(name string, value []segment) blueprint.Parameter {
	p := blueprint.Parameter{Name: name, In: blueprint.InPath, Type: typeOfText(value[0].text), Spans: len(value) > 1}
	if value[0].hole {
		p.Type = blueprint.TypeUnknown
	} else if p.Spans {
		p.Type = blueprint.TypeString
	}
	return p
}

// typeOfText is the type of a value in a URL.
func typeOfText(text string) blueprint.Type {
	const exactDigits = 15
	switch digits := strings.TrimPrefix(text, "-"); {
	case text == "true" || text == "false":
		return blueprint.TypeBoolean
	case digits != "" && strings.Trim(digits, "0123456789") == "" && len(digits) <= exactDigits && (digits == "0" || digits[0] != '0'):
		return blueprint.TypeInteger
	}
	return shape.Format(text)
}

func (f fork) previous() string {
	if len(f.prefix) == 0 {
		return ""
	}
	return f.prefix[len(f.prefix)-1]
}

// parameterName is the name that most of the evidence gives, made unique in the path.
func (f fork) parameterName(claims map[*use]claim) string {
	votes := map[string]int{}
	for u, c := range claims {
		if name := naming.Camel(c.name); name != "" && naming.IsHandleKey(name) || u.mention != nil && people.Has(name) || name == "repo" {
			votes[name]++
		}
	}
	name := "id"
	for _, candidate := range slices.Sorted(maps.Keys(votes)) {
		if votes[candidate] > votes[name] {
			name = candidate
		}
	}
	if slices.Contains(f.names, name) && naming.IsNoun(f.previous()) {
		name = naming.Camel(naming.Singular(f.previous()), name)
	}
	for slices.Contains(f.names, name) {
		name = naming.Camel("sub", name)
	}
	return cmp.Or(name, "id")
}
