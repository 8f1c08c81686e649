package tree

import (
	"slices"
	"strings"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// Sighting is a text that the browser's own snapshot of a view shows. That
// snapshot owes nothing to the scripts that read the tree, so it can check them.
type Sighting struct {
	Text string
	Box  []float64
	// Frame is the box of the outermost frame around the text, or nil.
	Frame []float64
}

// Sightings lists the visible texts of a view.
func Sightings(store *snapshot.Store, view *snapshot.View) (seen []Sighting, _ error) {
	layout, err := store.Layout(view.Layout)
	if err != nil {
		return nil, err
	}
	value := func(n *snapshot.Node, property string) string {
		if i := slices.Index(layout.Properties, property); n.Box != nil && n.Style < len(layout.Styles) && i >= 0 && n.Tag[0] != '#' {
			return layout.Styles[n.Style][i]
		}
		return ""
	}
	veiled, frames := make([]bool, len(layout.Nodes)), make([][]float64, len(layout.Nodes))
	for i := 1; i < len(layout.Nodes); i++ {
		n := &layout.Nodes[i]
		if n.Parent < 0 || n.Parent >= i {
			continue
		}
		parent := &layout.Nodes[n.Parent]
		veiled[i], frames[i] = veiled[n.Parent] || value(n, "opacity") == "0" || n.Tag == "textarea" || n.Tag == "input", frames[n.Parent]
		if n.Tag == snapshot.TagDocument && frames[i] == nil {
			frames[i] = parent.Box
		}
		hasArea := len(n.Box) == 4 && n.Box[2] > 1 && n.Box[3] > 1
		if n.Tag == snapshot.TagText && hasArea && !veiled[i] && value(parent, "visibility") != "hidden" && strings.TrimSpace(n.Text) != "" {
			seen = append(seen, Sighting{strings.Join(strings.Fields(n.Text), " "), n.Box, frames[i]})
		}
	}
	return seen, nil
}

// Holdings answers whether a tree holds a text.
type Holdings struct {
	whole map[string]bool
	// joined is all texts, for the pieces of one that the tree keeps as one.
	joined string
}

// TextsOf gathers the texts of a tree.
func TextsOf(t *pagetree.Tree) Holdings {
	h := Holdings{whole: map[string]bool{}}
	var joined strings.Builder
	add := func(text string) {
		if text = squeezed(text); !h.whole[text] {
			h.whole[text] = true
			joined.WriteString(text + "\x00")
		}
	}
	for _, n := range t.Nodes {
		add(n.Text)
		add(n.MobileText)
		for p := n.Picture; p != nil; p = p.Mobile {
			for _, label := range p.Labels {
				add(label.Text)
			}
		}
	}
	h.joined = joined.String()
	return h
}

// Has reports whether the text is there, whatever its white space.
func (h Holdings) Has(text string) bool {
	text = squeezed(text)
	return h.whole[text] || strings.Contains(h.joined, text)
}

func squeezed(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
}

// account gives frames their texts, and lists the visible texts that the tree still lacks.
func (b *builder) account(store *snapshot.Store) error {
	frames := map[blueprint.Box]*pagetree.Node{}
	for _, n := range b.Nodes {
		if n.Is("iframe") && n.Desktop != nil {
			frames[*n.Desktop] = n
		}
	}
	for _, l := range []*load{b.desktop, b.mobile} {
		if l == nil {
			continue
		}
		seen, err := Sightings(store, l.view)
		if err != nil {
			return err
		}
		held := TextsOf(b.Tree)
		for _, s := range seen {
			if box := boxOf(s.Frame, l != b.desktop); box != nil && frames[*box] != nil {
				frames[*box].Picture.Labels = append(frames[*box].Picture.Labels, snapshot.Label{Text: s.Text, Box: s.Box})
			} else if !held.Has(s.Text) {
				b.Missing, held.whole[squeezed(s.Text)] = append(b.Missing, s.Text), true
			}
		}
	}
	return nil
}
