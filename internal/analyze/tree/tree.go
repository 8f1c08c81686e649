// Package tree derives a page's tree from its render: it joins the views, says
// what each node pictures and opens, and finds and names the components.
package tree

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// ErrNone is the error for a render that failed, or that is from before the page tree.
var ErrNone = errors.New("the render holds no page tree")

// builder is a tree in the making.
type builder struct {
	*pagetree.Tree
	desktop, mobile, dark *load
	styleNumbers          map[string]int
	// sources gives each node's counterparts in the loads.
	sources map[*pagetree.Node]*source
	joined  map[[3]int]int
}

// source is one node as each load saw it, or nil.
type source struct{ desktop, mobile, dark *loaded }

// load is one view's Styled as a tree.
type load struct {
	*snapshot.Styled
	view  *snapshot.View
	nodes []loaded
}

type loaded struct {
	*snapshot.StyledNode
	children []*loaded
	node     *pagetree.Node
	// lead is the first text or picture in it, which tells one slide or card from the next.
	lead string
}

// Build returns the tree of a render, with the site's text as it is. Mask makes it fit for a document.
func Build(store *snapshot.Store, r *snapshot.Render) (t *pagetree.Tree, err error) {
	b := &builder{styleNumbers: map[string]int{}, sources: map[*pagetree.Node]*source{}, joined: map[[3]int]int{}}
	for name, into := range map[string]**load{snapshot.Desktop: &b.desktop, snapshot.Mobile: &b.mobile, snapshot.Dark: &b.dark} {
		if *into, err = open(store, r.View(name)); err != nil {
			return nil, err
		}
	}
	if b.desktop == nil {
		return nil, ErrNone
	}
	b.Tree = &pagetree.Tree{SchemaVersion: jsonfile.SchemaVersion, URL: r.URL, Title: r.Title, Viewport: b.desktop.Viewport, DesktopWidth: b.desktop.Width}
	b.intern(nil)
	b.join()
	b.addStates()
	b.addOverlays()
	for _, n := range b.Nodes {
		b.describe(n)
	}
	b.labelFields()
	b.nameStates()
	b.findClosers()
	b.findBehaviours()
	b.findComponents()
	b.Breakpoints = pagetree.Edges(b.Styles...)[1:]
	b.Quirks, b.Sheets = b.desktop.Quirks, b.sheets()
	return b.Tree, errors.Join(b.readHead(store, r), b.account(store))
}

func open(store *snapshot.Store, view *snapshot.View) (*load, error) {
	if view == nil || view.Styled == "" {
		return nil, nil
	}
	styled, err := store.Styled(view.Styled)
	if err != nil {
		return nil, err
	}
	if !isWhole(styled) {
		return nil, fmt.Errorf("%s names nodes or styles that it lacks", snapshot.Path(view.Styled))
	}
	l := &load{Styled: styled, view: view, nodes: make([]loaded, len(styled.Nodes))}
	for i := range styled.Nodes {
		l.nodes[i].StyledNode = &styled.Nodes[i]
		if parent := styled.Nodes[i].Parent; i > 0 {
			l.nodes[parent].children = append(l.nodes[parent].children, &l.nodes[i])
		}
	}
	for i := len(l.nodes) - 1; i > 0; i-- {
		n := &l.nodes[i]
		n.lead = cmp.Or(strings.TrimSpace(n.Text), n.Source, n.lead)
		l.nodes[n.Parent].lead = cmp.Or(n.lead, l.nodes[n.Parent].lead)
	}
	return l, nil
}

// isWhole reports whether every index in s leads somewhere.
func isWhole(s *snapshot.Styled) bool {
	within := func(i, length int) bool { return i >= 0 && i < length }
	for i, n := range s.Nodes {
		if !within(n.Style, len(s.Styles)) || (i > 0 && !within(n.Parent, i)) {
			return false
		}
	}
	for i, state := range s.States {
		astray := func(c snapshot.Change) bool { return !within(c.Node, len(s.Nodes)) || !within(c.Style, len(s.Styles)) }
		if !within(state.Trigger, len(s.Nodes)) || !within(state.Within, i+1) || slices.ContainsFunc(state.Changes, astray) {
			return false
		}
	}
	return len(s.Nodes) > 0 && s.Nodes[0].Tag != snapshot.TagText
}

// sheets are the desktop's, and those that only the phone's scripts added.
func (b *builder) sheets() []snapshot.SheetRef {
	sheets := slices.Clone(b.desktop.view.Sheets)
	if b.mobile != nil {
		for _, sheet := range b.mobile.view.Sheets {
			if !slices.Contains(sheets, sheet) {
				sheets = append(sheets, sheet)
			}
		}
	}
	return sheets
}

// intern returns a style's index in the tree.
func (b *builder) intern(style snapshot.Style) int {
	key, _ := jsonfile.Compact(style) // strings and numbers always encode
	number, known := b.styleNumbers[string(key)]
	if !known {
		number = len(b.Styles)
		b.styleNumbers[string(key)], b.Styles = number, append(b.Styles, style)
	}
	return number
}

func boxOf(box []float64, hidden bool) *blueprint.Box {
	if hidden || len(box) != 4 {
		return nil
	}
	round := func(i int) int { return int(math.Round(box[i])) }
	return &blueprint.Box{X: round(0), Y: round(1), Width: round(2), Height: round(3)}
}

// Open is Build for the render with that id.
func Open(store *snapshot.Store, renderID string) (*pagetree.Tree, error) {
	r, err := store.Render(renderID)
	if err != nil {
		return nil, err
	}
	return Build(store, r)
}
