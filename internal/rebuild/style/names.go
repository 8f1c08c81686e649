package style

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

// needs says which classes, ids, attributes and tags the kept rules still test. Keys are such as ".card" and "[data-size".
type needs struct {
	// on has those that a match went through, and anywhere those that count on every element.
	on       map[*element][]string
	anywhere map[string]bool
	inProse  map[string]bool
	// classTests are the tests of the class attribute itself, such as [class*="col-"].
	classTests []css.Simple
	// shaped are the elements whose place among the others a selector tests, and styled those that a named rule goes through.
	shaped, styled map[*element]bool
	// switched are those whose state one tests, and elements finds each node's.
	switched map[*element]bool
	elements map[*dom.Node]*element
	// targets are the ids that a link or a label refers to.
	targets map[string]bool
	// toggles are the names by which the html and body elements look for an open trigger.
	toggles map[string]bool
}

func keyOfPart(p css.Simple) string {
	return map[css.Kind]string{css.Class: "." + p.Name, css.ID: "#" + p.Name, css.Attribute: "[" + p.Name, css.Tag: p.Name}[p.Kind]
}

func (n *needs) has(e *element, key string) bool {
	if key == "[data-toggles" {
		return n.toggles[e.Attr("data-toggles")]
	}
	if n.anywhere[key] || (e.inProse && n.inProse[key]) || slices.Contains(n.on[e], key) {
		return true
	}
	return key[0] == '.' && n.isTested(key[1:])
}

var toggled = regexp.MustCompile(`\[data-toggles="([\w-]+)"`)

func (n *needs) isTested(class string) bool {
	return slices.ContainsFunc(n.classTests, func(test css.Simple) bool {
		return test.Value != "" && strings.Contains(" "+class, strings.TrimRight(test.Value, " "))
	})
}

var idReferences = strings.Fields("for list form aria-labelledby aria-describedby aria-controls headers popovertarget commandfor")

func (c *compiler) findNeeds(kept []*keptRule) *needs {
	n := &needs{on: map[*element][]string{}, anywhere: map[string]bool{"[data-consent": true}, inProse: map[string]bool{}, shaped: map[*element]bool{}, targets: map[string]bool{}}
	n.toggles = map[string]bool{}
	n.switched, n.styled, n.elements = c.switched, map[*element]bool{}, map[*dom.Node]*element{}
	for hook := range c.hooks {
		n.anywhere["."+hook] = true
	}
	for _, r := range kept {
		r.rule.selector.Has(func(p css.Simple) bool {
			if p.Kind == css.Attribute && p.Name == "class" {
				n.classTests = append(n.classTests, p)
			}
			return false
		})
		for _, found := range toggled.FindAllStringSubmatch(r.selector.String(), -1) {
			n.toggles[found[1]] = true
		}
		tested := map[string]bool{}
		r.selector.Has(func(p css.Simple) bool {
			tested[keyOfPart(p)], n.inProse[keyOfPart(p)] = true, n.inProse[keyOfPart(p)] || r.inProse
			for _, inner := range p.Inner {
				inner.Has(func(q css.Simple) bool {
					n.anywhere[keyOfPart(q)] = n.anywhere[keyOfPart(q)] || p.Name == "not" || p.Name == "has"
					return false
				})
			}
			return false
		})
		isShaping := r.selector.Has(isStructural) || slices.ContainsFunc(r.selector, func(part css.Compound) bool { return part.Combinator > ' ' })
		m := &matcher{anyPlace: true, onMatch: func(compound css.Compound, e *element) {
			for _, part := range compound.Parts {
				if key := keyOfPart(part); tested[key] && !slices.Contains(n.on[e], key) {
					n.on[e] = append(n.on[e], key)
				}
			}
			isForAll := slices.Contains([]string{"*", "::before", "::after", "*::before", "*::after"}, compound.String())
			if r.tier == named && (!isForAll || slices.ContainsFunc(r.decls, func(d Declaration) bool { return d.Name == "content" })) {
				n.styled[e] = true
			}
			if isShaping {
				n.shaped[e] = true
				for _, child := range e.children {
					n.shaped[child] = true
				}
			}
		}}
		for _, e := range r.hits {
			// The first of like siblings needs the class too, though only the later ones match.
			if _, ok := m.selector(r.rule.selector, e); !ok {
				m.onMatch(r.rule.selector.Subject(), e)
			}
		}
		for _, d := range r.decls {
			for _, address := range css.URLs(d.Value) {
				n.targets[strings.TrimPrefix(address, "#")] = true
			}
			if _, name, found := strings.Cut(d.Value, "attr("); found {
				n.anywhere["["+strings.TrimRight(css.Words(name)[0], "),")] = true
			}
		}
	}
	for _, e := range c.elements {
		n.elements[e.Node] = e
		if _, fragment, _ := strings.Cut(e.Attr("href"), "#"); fragment != "" {
			plain, _ := url.PathUnescape(fragment)
			n.targets[fragment], n.targets[plain] = true, true
		}
		for _, a := range e.Attrs {
			if slices.Contains(idReferences, a.Name) {
				for id := range strings.FieldsSeq(a.Value) {
					n.targets[id] = true
				}
			}
		}
	}
	return n
}

// rename gives readable names to the classes and ids that stay, and returns them by their old ones.
func (c *compiler) rename(kept []*keptRule, n *needs, utilities map[string]bool, sheets *Sheets) map[string]string {
	inFile, first := map[string]bool{}, map[string]*element{}
	var keys []string
	for _, r := range kept {
		r.selector.Has(func(p css.Simple) bool {
			if key := keyOfPart(p); isNaming(p) {
				if _, seen := inFile[key]; !seen {
					keys = append(keys, key)
				}
				inFile[key] = inFile[key] || r.source.file != ""
			}
			return false
		})
	}
	for _, e := range slices.Backward(c.elements) {
		for _, class := range e.Classes {
			first["."+class] = e
		}
		first["#"+e.Attr("id")] = e
	}
	mustChange := func(key string) bool {
		name := key[1:]
		isPrivate := c.OnlyCommon && !inFile[key] && !naming.IsCommon(name)
		isFixed := name == "dark" || (key[0] == '#' && n.targets[name]) || (n.isTested(name) && !isPrivate && !utilities[name])
		return !isFixed && (isPrivate || naming.IsGenerated(name) || naming.IsVendors(name) || utilities[name] || name == "group" || fillerWord(name))
	}
	scope := naming.NewScope(naming.Kebab, slices.Collect(maps.Keys(utilities))...)
	for _, key := range dom.Without(keys, mustChange) {
		scope.Free(key[1:])
		if key[0] == '.' && c.theme.Claims(key[1:]) {
			sheets.Unclaimed = append(sheets.Unclaimed, key[1:])
		}
	}
	renames := map[string]string{}
	for _, key := range keys {
		if mustChange(key) {
			phrases := slices.DeleteFunc(c.namesFor(key[1:], first[key], inFile[key]), func(phrase string) bool { return c.theme.Claims(naming.Kebab(phrase)) })
			renames[key] = scope.Take(append(phrases, "part")...)
		}
	}
	for _, r := range kept {
		r.selector = r.selector.Map(func(p css.Simple) []css.Simple {
			if isNaming(p) {
				p.Name = cmp.Or(renames[keyOfPart(p)], p.Name)
				sheets.classes[p.Name] = true
			}
			return []css.Simple{p}
		})
	}
	slices.Sort(sheets.Unclaimed)
	return renames
}

func fillerWord(name string) bool {
	return strings.HasPrefix(name, "other-") || strings.HasPrefix(name, "extra-")
}

var tagNouns = map[string]string{
	"a": "link", "img": "image", "p": "text", "h1": "title", "h2": "heading", "h3": "subheading", "h4": "subheading", "h5": "subheading", "h6": "subheading", "li": "item", "ul": "list",
	"ol": "list", "span": "label", "i": "icon", "svg": "icon", "div": "box", "td": "cell", "tr": "row", "th": "column", "body": "page", "html": "page", "hr": "rule",
}

// namesFor suggests names for a class: its own readable words, or what its element is, within the section around it.
func (c *compiler) namesFor(old string, e *element, inFile bool) []string {
	noun := naming.Readable(old)
	if (c.OnlyCommon && !inFile && !naming.IsCommon(noun)) || strings.ContainsAny(old, ":[/") {
		noun = ""
	}
	if e == nil {
		return naming.Within(cmp.Or(noun, "unused"), "is")
	}
	kind := cmp.Or(tagNouns[e.Tag], strings.Join(naming.Words(e.Tag), " "))
	if e.Is("div") && e.cascade != nil {
		kind = e.cascade.boxNoun()
	}
	var scopes []string
	for above := e; above != nil && len(scopes) < 4; above = above.parent {
		if name := dom.NameOf(above.Node, c.OnlyCommon); name != "" && !slices.Contains(scopes, name) {
			scopes = append(scopes, name)
		}
	}
	scopes = append(scopes, e.page.Name)
	if noun != "" && !naming.IsLooks(naming.Kebab(noun)) {
		return naming.Within(noun, append([]string{kind}, scopes...)...)
	} else if noun != "" {
		return append([]string{naming.Join(kind, noun)}, naming.Within(noun, scopes...)[1:]...)
	}
	return append(naming.Within(kind, scopes...)[1:], kind)
}

// boxNoun says what a div is, by its styles.
func (k *cascade) boxNoun() string {
	may := func(property, part string) bool {
		return slices.ContainsFunc(k.values(propertyKey{name: property}), func(value string) bool { return strings.Contains(value, part) })
	}
	switch {
	case may("position", "absolute") || may("position", "fixed"):
		return "layer"
	case may("background-image", "("):
		return "backdrop"
	case may("display", "grid"):
		return "layout"
	case may("flex-direction", "column"):
		return "stack"
	case may("display", "flex"):
		return "bar"
	}
	return "box"
}
