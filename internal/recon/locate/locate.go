// Package locate chooses the Playwright locator for an element: by role and name
// where it can, so that it outlasts changes of layout, counts and record ids.
package locate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

// Finder gives locators that match one element of a screen.
type Finder struct {
	// stamps mark the texts that the run typed.
	stamps []string
	clean  func(string) string
	peers  map[string][]peer // by role
	listed map[string]bool   // handles
	// matches remembers each search, since a table has many controls of one name.
	matches map[query][]*operate.Control
}

type peer struct {
	*operate.Control
	folded string
}

// query is a getByRole with no scope. With no name it matches the whole role.
type query struct {
	role, name string
	exact      bool
}

// On returns the Finder of a screen. No locator holds a text that clean would mask.
func On(s *operate.Screen, stamps []string, clean func(string) string) *Finder {
	f := &Finder{stamps: stamps, clean: clean, peers: map[string][]peer{}, listed: map[string]bool{}, matches: map[query][]*operate.Control{}}
	for _, list := range [][]operate.Control{s.Controls, s.Headings, s.Choices, s.Clickable} {
		for i := range list {
			if c := &list[i]; !f.listed[c.Handle] {
				f.listed[c.Handle] = true
				f.peers[roleOf(c)] = append(f.peers[roleOf(c)], peer{c, strings.ToLower(c.Name)})
			}
		}
	}
	return f
}

// roleOf is "" for a role of which a screen does not list every element.
func roleOf(c *operate.Control) string {
	if listedRole.MatchString(c.Role) {
		return c.Role
	}
	return ""
}

var listedRole = regexp.MustCompile(`^(link|button|\w+box|spinbutton|radio|switch|slider|tab|menuitem\w*|treeitem|heading|option)$`)

// Find returns the best locator of a control.
func (f *Finder) Find(c *operate.Control) *appmap.Locator {
	for _, strategy := range []func(*operate.Control) *appmap.Locator{
		f.byName, f.byTestID, f.byNameInScope, f.byLabel, f.byMark, f.byRoleAlone, f.byHeldText, f.byText, f.byFragileName, f.byFragileMark, f.byFirstOfEquals,
	} {
		if l := strategy(c); l != nil && f.clean(l.Argument+" "+l.Name) == l.Argument+" "+l.Name {
			return l
		}
	}
	return &appmap.Locator{Method: appmap.ByCSS, Argument: c.Selector, Fragile: true}
}

func (f *Finder) search(q query) []*operate.Control {
	found, known := f.matches[q]
	if !known {
		folded := strings.ToLower(q.name)
		for _, p := range f.peers[q.role] {
			if p.Name == q.name || (!q.exact && strings.Contains(p.folded, folded)) {
				found = append(found, p.Control)
			}
		}
		f.matches[q] = found
	}
	return found
}

func (q query) locator() *appmap.Locator {
	return &appmap.Locator{Method: appmap.ByRole, Argument: q.role, Name: q.name, Exact: q.exact}
}

func (f *Finder) hasRole(c *operate.Control) bool { return roleOf(c) != "" && f.listed[c.Handle] }

func (f *Finder) queries(c *operate.Control) (all []query) {
	if f.hasRole(c) {
		for _, n := range f.namings(c) {
			all = append(all, query{c.Role, n.text, n.exact})
		}
	}
	return all
}

func (f *Finder) alone(q query) *appmap.Locator {
	if len(f.search(q)) != 1 {
		return nil
	}
	return q.locator()
}

// inScope narrows a query to the row of the run's own record, a landmark, or an ancestor with a name.
func (f *Finder) inScope(c *operate.Control, q query) *appmap.Locator {
	only := func(inside func(*operate.Control) bool) bool {
		return !slices.ContainsFunc(f.search(q), func(other *operate.Control) bool { return other.Handle != c.Handle && inside(other) })
	}
	l := q.locator()
	if stamp := f.stampIn(c.Row); stamp != "" && c.RowKind != "" && only(func(o *operate.Control) bool { return o.RowKind == c.RowKind && strings.Contains(o.Row, stamp) }) {
		l.Within = scope("role=" + c.RowKind)
		if c.RowKind[0] == '.' {
			l.Within = scope(c.RowKind)
		}
		l.Within.HasText = stamp
		return l
	}
	for _, byRole := range []bool{true, false} {
		for _, name := range c.Scopes {
			if strings.HasPrefix(name, "role=") == byRole && !numbered.MatchString(name) && only(func(o *operate.Control) bool { return slices.Contains(o.Scopes, name) }) {
				l.Within = scope(name)
				return l
			}
		}
	}
	return nil
}

func scope(name string) *appmap.Locator {
	if role, ok := strings.CutPrefix(name, "role="); ok {
		return &appmap.Locator{Method: appmap.ByRole, Argument: role}
	}
	return byMark(name)
}

func byMark(mark string) *appmap.Locator {
	if id, ok := strings.CutPrefix(mark, `[data-testid="`); ok {
		return &appmap.Locator{Method: appmap.ByTestID, Argument: strings.TrimSuffix(id, `"]`)}
	}
	return &appmap.Locator{Method: appmap.ByCSS, Argument: mark}
}

// numbered is a mark that holds a record's id, or a number that a script counts up.
var numbered = regexp.MustCompile(`[-_/=]\d+(\b|_)|\d{3}|[0-9a-f]{8}|/[^/"]*\d[A-Za-z]+\d`)

func (f *Finder) byName(c *operate.Control) *appmap.Locator {
	for _, q := range f.queries(c) {
		if l := f.alone(q); l != nil {
			return l
		}
	}
	return nil
}

func (f *Finder) byNameInScope(c *operate.Control) *appmap.Locator {
	for _, q := range f.queries(c) {
		if l := f.inScope(c, q); l != nil {
			return l
		}
	}
	return nil
}

func (f *Finder) byTestID(c *operate.Control) *appmap.Locator {
	if l := f.byMark(c); l != nil && l.Method == appmap.ByTestID {
		return l
	}
	return nil
}

// byLabel serves a field that has a label and no role, as an editable area has.
func (f *Finder) byLabel(c *operate.Control) *appmap.Locator {
	named := func(p peer) bool { return p.Name == c.Name }
	if c.Type != "richtext" || c.Role != "" || c.Name == "" || slices.ContainsFunc(f.peers["textbox"], named) {
		return nil
	}
	return &appmap.Locator{Method: appmap.ByLabel, Argument: c.Name, Exact: true}
}

func (f *Finder) byMark(c *operate.Control) *appmap.Locator {
	if i := slices.IndexFunc(c.Marks, func(mark string) bool { return !numbered.MatchString(mark) }); i >= 0 {
		return byMark(c.Marks[i])
	}
	return nil
}

// byRoleAlone serves a control with no name. A link is left out: a list soon has more of them.
func (f *Finder) byRoleAlone(c *operate.Control) *appmap.Locator {
	if !f.hasRole(c) || c.Role == "link" || Plain(c.Name) != "" {
		return nil
	}
	return cmp.Or(f.inScope(c, query{role: c.Role}), f.alone(query{role: c.Role}))
}

// byHeldText serves a picker with no name, by the text that it shows.
func (f *Finder) byHeldText(c *operate.Control) *appmap.Locator {
	if !f.hasRole(c) || c.Type != "picker" || len(c.Parts) == 0 || !Lasts(c.Parts[0]) {
		return nil
	}
	text := strings.ToLower(c.Parts[0])
	if slices.ContainsFunc(f.peers[c.Role], func(p peer) bool {
		return p.Handle != c.Handle && strings.Contains(strings.ToLower(strings.Join(p.Parts, " ")), text)
	}) {
		return nil
	}
	return &appmap.Locator{Method: appmap.ByRole, Argument: c.Role, HasText: c.Parts[0]}
}

func (f *Finder) byText(c *operate.Control) *appmap.Locator {
	if roleOf(c) != "" || !f.listed[c.Handle] {
		return nil
	}
	for _, n := range f.namings(c) {
		elsewhere := false
		for role := range f.peers {
			elsewhere = elsewhere || slices.ContainsFunc(f.search(query{role, n.text, n.exact}), func(o *operate.Control) bool { return o.Handle != c.Handle })
		}
		if !elsewhere {
			return &appmap.Locator{Method: appmap.ByText, Argument: n.text, Exact: n.exact}
		}
	}
	return nil
}

func (f *Finder) byFragileName(c *operate.Control) *appmap.Locator {
	if !f.hasRole(c) || c.Name == "" || Plain(c.Name) != c.Name || passing.MatchString(c.Name) {
		return nil
	}
	q := query{c.Role, c.Name, true}
	l := cmp.Or(f.alone(q), f.inScope(c, q))
	if l != nil {
		l.Fragile = true
	}
	return l
}

func (f *Finder) byFragileMark(c *operate.Control) *appmap.Locator {
	if len(c.Marks) == 0 {
		return nil
	}
	l := byMark(c.Marks[0])
	l.Fragile = true
	return l
}

// byFirstOfEquals serves links that say the same and lead to the same place, and a "New" button that an empty list repeats.
func (f *Finder) byFirstOfEquals(c *operate.Control) *appmap.Locator {
	for _, q := range f.queries(c) {
		equals := f.search(q)
		sameLinks := c.URL != "" && !slices.ContainsFunc(equals, func(o *operate.Control) bool { return o.URL != c.URL })
		if sameLinks || (len(equals) > 0 && equals[0].Handle == c.Handle && c.Row == "" && intent.Creates(c)) {
			l := q.locator()
			l.End = "first"
			return l
		}
	}
	return nil
}

var lastID = regexp.MustCompile(`^(.*[/=])[\w-]*\d[\w-]*(\D*)$`)

// tellsRecord reports whether a locator will still match one link when its list has grown.
// "Details", and the "No." of "No. 7", are alone only while the list has one row.
func (f *Finder) tellsRecord(c *operate.Control, l *appmap.Locator) bool {
	switch {
	case f.stampIn(l.Target().Locator) != "", c.Row == "" && l.Exact:
		return true
	case l.Exact:
		return !intent.Opens(c)
	}
	return slices.Contains(c.Parts, l.Name) || (c.Row == "" && c.Navigational())
}

// Link returns a locator that leads to the like of a link's record on another
// instance, where ids differ. It returns nil if there is none.
func (f *Finder) Link(c *operate.Control) *appmap.Locator {
	named := f.Find(c)
	m := lastID.FindStringSubmatch(c.Attributes["href"])
	switch hasID := m != nil && !strings.ContainsAny(m[0], `"\`) && f.clean(m[0]) == m[0]; {
	case !named.Fragile && (!hasID || f.tellsRecord(c, named)):
		return named
	case !hasID:
		return nil
	}
	l := &appmap.Locator{Method: appmap.ByCSS, Argument: `a[href^="` + m[1] + `"]`}
	if m[2] != "" {
		l.Argument += `[href$="` + m[2] + `"]`
	}
	like := slices.DeleteFunc(slices.Clone(f.peers["link"]), func(p peer) bool {
		return !strings.HasPrefix(p.Attributes["href"], m[1]) || !strings.HasSuffix(p.Attributes["href"], m[2])
	})
	switch {
	case len(like) == 0:
		return nil
	case like[len(like)-1].URL == c.URL:
		l.End = "last"
	case like[0].URL == c.URL:
		l.End = "first"
	default:
		return nil
	}
	return l
}
