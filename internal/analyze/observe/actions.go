package observe

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const maxPageActions = 40

// ActionKind is what a link does that leads to no other page.
type ActionKind string

// The kinds of action.
const (
	Calls  ActionKind = "call"
	Writes ActionKind = "mail"
	Jumps  ActionKind = "jump" // from the navigation to a part of the page
)

// Action is a link that leads to no other page. Target is the id to which it jumps.
type Action struct {
	Kind   ActionKind `json:"kind"`
	Text   string     `json:"text,omitzero"`
	Target string     `json:"target,omitzero"`
}

var actions = define("page-actions", blueprint.SectionScreens, ofWhole(func(s *Source) (list []Action, _ error) {
	p, err := s.page()
	if err != nil {
		return nil, err
	}
	for _, n := range htmltree.All(p.body, "a") {
		href := strings.TrimSpace(htmltree.Attr(n, "href"))
		scheme, _, _ := strings.Cut(strings.ToLower(href), ":")
		_, id, _ := strings.Cut(href, "#")
		var a Action
		switch {
		case scheme == "tel":
			a.Kind = Calls
		case scheme == "mailto" && !strings.HasPrefix(href[len(scheme):], ":?"): // with no address, it shares the page
			a.Kind = Writes
		case id != "" && p.areaOf(n) == "navigation" && p.byID(id) != nil:
			a = Action{Kind: Jumps, Target: clip(id, labelLength)}
		default:
			continue
		}
		if !slices.ContainsFunc(list, func(known Action) bool { return known.Kind == a.Kind && known.Target == a.Target }) {
			a.Text = p.name(n)
			list = appendNew(list, a, maxPageActions)
		}
	}
	if list == nil {
		return nil, errNothing
	}
	return list, nil
}))
