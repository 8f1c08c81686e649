package api

import (
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/base/ident"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

var (
	// keywords stand where an id could, and are none.
	keywords = naming.NewSet(`me self my mine current search query new edit create update delete add remove all list count total latest recent
		popular featured trending random top stats statistics summary status info meta schema config settings export import bulk batch
		upload download login logout register session autocomplete suggest index active pending archived unread history`)
	// fileHolders are followed by a file's path.
	fileHolders = naming.NewSet("files file contents raw blob tree fs download downloads static assets")
	lookups     = naming.NewSet("view show detail details get edit delete search")
)

// claims decides which of the uses have a parameter next.
func (f fork) claims() map[*use]claim {
	claims := map[*use]claim{}
	code := f.readScripts()
	// What one call shows of a value holds for each call with that value.
	shown := map[string]claim{}
	for _, u := range f.uses {
		if c := f.claimOf(u, code); c.length > 0 {
			claims[u] = c
			if !u.rest[0].hole {
				shown[joined(u.rest[:c.length])] = c
			}
		}
	}
	for _, u := range f.uses {
		for n := len(u.rest); n > claims[u].length && !u.rest[0].hole; n-- {
			if c, ok := shown[joined(u.rest[:min(n, maxSegments)])]; ok {
				claims[u] = c
			}
		}
	}
	f.claimSiblings(claims, code)
	for _, u := range f.uses {
		if _, claimed := claims[u]; !claimed && f.mayBeData(u, code) {
			claims[u] = claim{1, f.values[u.rest[0].text].key}
		}
	}
	return claims
}

// templates is what the scripts say of a fork's next segment.
type templates struct {
	holes    []*use
	literals map[string]bool
}

func (f fork) readScripts() templates {
	t := templates{literals: map[string]bool{}}
	for _, u := range f.uses {
		if u.rest[0].hole {
			t.holes = append(t.holes, u)
		} else if u.mention != nil && !u.inline {
			t.literals[u.rest[0].text] = true
		}
	}
	return t
}

// followsNoun reports whether the segment before says what kind of thing an id would pick out.
func (f fork) followsNoun() bool {
	return naming.IsNoun(f.previous()) || lookups.Has(f.previous()) || strings.HasPrefix(naming.Fold(f.previous()), "by")
}

func (f fork) followsParameter() bool { return strings.HasPrefix(f.previous(), "{") }

func (f fork) claimOf(u *use, code templates) claim {
	s := u.rest[0]
	switch {
	case len(f.prefix) >= maxSegments:
		return claim{len(u.rest), "path"}
	case s.hole:
		return claim{1, s.text}
	case s.text == "" || f.isVersion(u) || u.part != nil && u.part.Protocol == blueprint.TRPC && len(u.rest) == 1 && u.part.Operation != "":
		return claim{}
	}
	for _, find := range []func(*use) claim{f.echoed, f.spansByForm, f.listedBefore, func(u *use) claim { return f.templated(u, code) }} {
		if c := find(u); c.length > 0 {
			return c
		}
	}
	isFile := !strings.Contains(s.text, "@") && naming.IsID(strings.TrimSuffix(s.text, path.Ext(s.text)))
	isSecret := blueprint.Mask(s.text) != s.text || ident.Private([]string{f.previous()}, s.text) != ident.Public
	if naming.IsID(s.text) || isFile || isSecret || strings.ContainsAny(s.text, " /") {
		return claim{length: 1}
	}
	return claim{}
}

// sections are plural, and yet are followed by the name of a part of the app, not by a record.
var sections = naming.NewSet("settings preferences stats statistics metrics reports charts widgets services tools utils options locales assets docs")

// mayBeData turns the rule around where a record's name could stand, as in /patients/ann-lee:
// the segment is a parameter unless it is made of common words, or a script file spells it out.
func (f fork) mayBeData(u *use, code templates) bool {
	text, previous := u.rest[0].text, f.previous()
	isProcedure := u.part != nil && u.part.Protocol == blueprint.TRPC || previous == "trpc"
	isFile := !slices.Contains([]string{"", ".json"}, u.rest[0].extension) || weburl.IsFile(&url.URL{Path: text})
	if text == "" || code.literals[text] || shape.IsCommon(text) || naming.IsPrefix(text) || isProcedure || isFile {
		return false
	}
	_, isValue := f.values[text]
	isAction := u.method == http.MethodPost && len(u.rest) == 1
	followsCollection := f.followsNoun() && naming.IsPlural(previous) && !sections.Has(previous)
	followsLookup := f.followsNoun() && !naming.IsNoun(previous)
	switch {
	case ident.NamesPeople(previous):
		return naming.IsPlural(previous) || !naming.IsPlural(text) // /user/invoices are the user's own
	case isValue && naming.IsSlug(text):
		return true
	case naming.IsPlural(text) || isAction:
		return false
	}
	return followsCollection || followsLookup || isValue && len(u.rest) > 1
}

// isVersion is true for the 2 of /api/2/issues, and the date of /2010-04-01/accounts.
func (f fork) isVersion(u *use) bool {
	const longest = 2
	text := u.rest[0].text
	atStart := len(f.prefix) == 0 || naming.IsPrefix(f.previous())
	return atStart && len(u.rest) > 1 && naming.IsPrefix(text) && (len(text) <= longest || typeOfText(text) != blueprint.TypeInteger)
}

// echoed finds the next segments in the call's own answer, as an id, a slug or a path.
func (f fork) echoed(u *use) claim {
	if u.clues == nil {
		return claim{}
	}
	if h, ok := u.clues.handles[u.rest[0].text]; ok && f.believes(h, u) {
		return claim{1, h.key}
	}
	for n := min(len(u.rest), maxSegments); n >= 1; n-- {
		text := joined(u.rest[:n])
		for _, form := range []string{text, "/" + text} {
			// A path that is the whole address is a link to the answer itself.
			if h, ok := u.clues.handles[form]; ok && h.own && (n > 1 || form != u.rest[0].text) && (f.followsNoun() || f.followsParameter()) {
				return claim{n, h.key}
			}
		}
	}
	return claim{}
}

// believes tells an id in an answer from a word that the path and the answer share by chance.
func (f fork) believes(h handle, u *use) bool {
	text := u.rest[0].text
	switch {
	case keywords.Has(text):
		return false
	case f.followsNoun():
		return h.own || naming.IsPlural(f.previous())
	case f.followsParameter():
		return h.own || !naming.IsPlural(text) && len(u.rest) > 1
	}
	return h.own && len(u.rest) == 1 && (naming.IsID(text) || naming.IsIDKey(h.key) && naming.IsSlug(text))
}

// spansByForm finds a scoped name, and the path of a file.
func (f fork) spansByForm(u *use) claim {
	last := u.rest[len(u.rest)-1]
	switch {
	case u.mention != nil:
	case strings.HasPrefix(u.rest[0].text, "@") && len(u.rest) > 1 && !naming.IsPlural(u.rest[1].text):
		return claim{2, "name"}
	case strings.HasPrefix(u.rest[0].text, "@"):
		return claim{1, "name"}
	case fileHolders.Has(f.previous()) && path.Ext(last.String()) != "" && last.extension != ".json" && !naming.IsID(u.rest[0].text):
		return claim{len(u.rest), "path"}
	}
	return claim{}
}

// listedBefore finds the next segments among the records that the collection's own answer listed.
func (f fork) listedBefore(u *use) claim {
	for n := 1; n <= min(len(u.rest), maxSegments) && u.mention == nil; n++ {
		text := strings.TrimSuffix(joined(u.rest[:n]), u.rest[n-1].extension)
		for _, form := range []string{text, joined(u.rest[:n])} {
			if h, ok := f.listed[form]; ok && f.followsNoun() && !keywords.Has(form) {
				return claim{n, h.key}
			}
		}
	}
	return claim{}
}

// templated finds a script that computes the next segment.
func (f fork) templated(u *use, code templates) claim {
	text := u.rest[0].text
	if u.mention != nil || keywords.Has(text) || code.literals[text] {
		return claim{}
	}
	var found claim
	for _, t := range code.holes {
		name := t.rest[0].text
		// /api/${resource} and /posts/${id}/${action} stand for several endpoints, not for one.
		goesOn := slices.ContainsFunc(t.rest, func(s segment) bool { return !s.hole && s.text != "" })
		switch {
		case fits(u.rest, t.rest) && (goesOn || f.followsNoun() || f.followsParameter() && naming.IsHandleKey(name)):
			return claim{1, name}
		case f.followsNoun() && len(t.rest) == 1 && (naming.Last(name) == "path" || fileHolders.Has(f.previous())):
			found = claim{len(u.rest), name}
		case f.followsNoun() && found.length == 0 && naming.IsPlural(f.previous()) && !naming.IsPlural(text):
			found = claim{1, name}
		}
	}
	return found
}

func fits(segments, template []segment) bool {
	return slices.EqualFunc(segments, template, func(s, t segment) bool { return t.hole && s.text != "" || s == t })
}

// after is what follows a use's next segment, with ids left out.
func after(u *use, length int) string {
	rest := slices.Clone(u.rest[length:])
	for i, s := range rest {
		if naming.IsID(s.text) {
			rest[i].text = ""
		}
	}
	return u.rest[length-1].extension + "/" + joined(rest)
}

// claimSiblings takes calls that differ only in their next segment, and answer with one shape, for one endpoint.
func (f fork) claimSiblings(claims map[*use]claim, code templates) {
	if !f.followsNoun() && !f.followsParameter() {
		return
	}
	families := map[string][]*use{}
	for _, u := range f.uses {
		_, claimed := claims[u]
		if text := u.rest[0].text; u.part != nil && (claimed || text != "" && !keywords.Has(text) && !code.literals[text]) {
			key := after(u, max(1, claims[u].length))
			families[key] = append(families[key], u)
		}
	}
	for _, family := range families {
		var known, others []*use
		for _, u := range family {
			if _, claimed := claims[u]; claimed {
				known = append(known, u)
			} else {
				others = append(others, u)
			}
		}
		for _, u := range others {
			if f.joins(u, known) || f.followsNoun() && f.hasSiblings(u, others) {
				claims[u] = claim{length: 1}
			}
		}
	}
}

// mostCompared bounds the work for each call. A family's first members are as good as any.
const mostCompared = 50

func sameShape(a, b *use) bool {
	return a.clues.isList == b.clues.isList && shape.Alike(a.clues.keys, b.clues.keys)
}

// joins reports whether u answers as the calls with a parameter do, or asks for a record that is not there.
func (f fork) joins(u *use, known []*use) bool {
	const notFound = 404
	text := u.rest[0].text
	if len(known) > 0 && u.clues.keys == nil || u.part.Status == notFound {
		return len(known) > 0 && !naming.IsPlural(text) && (u.part.Status == notFound || naming.IsSlug(text) && u.method != "POST")
	}
	return slices.ContainsFunc(known[:min(len(known), mostCompared)], func(k *use) bool { return sameShape(u, k) })
}

// hasSiblings is false for /catalog/brands and /catalog/colors, which name kinds, however alike they answer.
func (f fork) hasSiblings(u *use, others []*use) bool {
	values, kinds := map[string]bool{}, 0
	for _, other := range append(slices.Clone(others[:min(len(others), mostCompared)]), u) {
		if text := other.rest[0].text; other.method == u.method && sameShape(u, other) && !values[text] {
			if values[text] = true; naming.IsPlural(text) {
				kinds++
			}
		}
	}
	needed := 3
	if naming.IsPlural(f.previous()) || naming.IsSlug(u.rest[0].text) || slices.ContainsFunc(u.clues.keys, naming.IsIDKey) && !u.clues.isList {
		needed = 2
	}
	return len(values) >= needed && 2*kinds <= len(values)
}
