package tree

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// usualTablet is where a page is taken to switch to its phone form, if none of its rules says.
const usualTablet = 768

// join makes one tree of the loads. Scripts may build another page for a phone.
func (b *builder) join() {
	root := source{desktop: &b.desktop.nodes[0]}
	b.Fonts, b.DesktopHeight = b.desktop.Fonts, b.desktop.view.Height
	if b.mobile != nil {
		b.MobileHeight = b.mobile.view.Height
		root.mobile, b.MobileWidth, b.PhoneBelow = &b.mobile.nodes[0], b.mobile.Width, b.phoneBelow()
		for _, face := range b.mobile.Fonts {
			if !slices.ContainsFunc(b.Fonts, func(f snapshot.FontFace) bool { return reflect.DeepEqual(f, face) }) {
				b.Fonts = append(b.Fonts, face)
			}
		}
	}
	// A page lists its faces in the order in which they loaded.
	slices.SortStableFunc(b.Fonts, func(x, y snapshot.FontFace) int { return cmp.Compare(fmt.Sprint(x), fmt.Sprint(y)) })
	if b.dark != nil {
		root.dark = &b.dark.nodes[0]
	}
	b.add(root, nil)
}

// phoneBelow guesses where scripts switch, from where the page's rules do.
func (b *builder) phoneBelow() int {
	if slices.Contains(pagetree.Edges(b.desktop.Styles...), usualTablet+1) && b.mobile.Width < usualTablet {
		return usualTablet + 1 // "max-width: 768px" counts a tablet among the phones
	}
	best := b.menuButtonBelow()
	if best > 0 {
		return best
	}
	off := func(width int) int { return max(width-usualTablet, usualTablet-width) }
	for _, edge := range pagetree.Edges(b.desktop.Styles...) {
		if edge > b.mobile.Width && edge <= b.desktop.Width && off(edge) < min(off(best), usualTablet/2) {
			best = edge
		}
	}
	return cmp.Or(best, max(usualTablet, b.mobile.Width+1))
}

// menuButtonBelow is the width from which the first control that only a phone shows is hidden, or 0.
func (b *builder) menuButtonBelow() int {
	const widest = 1100
	for _, opened := range b.mobile.States {
		for at := opened.Trigger; at > 0 && opened.Within == 0; at = b.mobile.Nodes[at].Parent {
			style := b.mobile.Styles[b.mobile.Nodes[at].Style]
			for _, edge := range pagetree.Edges(style) {
				if edge > b.mobile.Width && edge <= min(widest, b.desktop.Width) && pagetree.Value(style, edge, "display") == "none" {
					return edge
				}
			}
		}
	}
	return 0
}

func (b *builder) add(s source, up *pagetree.Node) {
	first := cmp.Or(s.desktop, s.mobile)
	n := &pagetree.Node{ID: len(b.Nodes), Parent: -1, Tag: first.Tag, Text: first.Text, Attrs: first.Attrs, Inline: first.Inline, Up: up}
	n.Shadow, n.Added = first.Shadow, first.OpenedBy > 0
	if b.Nodes, b.sources[n] = append(b.Nodes, n), &s; up != nil {
		n.Parent, up.Children = up.ID, append(up.Children, n)
	}
	var desktop, mobile, dark []*loaded
	if s.desktop != nil {
		s.desktop.node, n.Desktop, desktop = n, boxOf(s.desktop.Box, s.desktop.Hidden || s.desktop.OpenedBy > 0), s.desktop.children
	}
	if s.mobile != nil {
		s.mobile.node, n.Mobile, mobile = n, boxOf(s.mobile.Box, s.mobile.Hidden || s.mobile.OpenedBy > 0), s.mobile.children
		if n.Mobile != nil && s.mobile.Text != n.Text {
			n.MobileText = s.mobile.Text
		}
		n.MobileAttrs = phoneAttrs(n.Attrs, s.mobile.Attrs)
	}
	if s.dark != nil {
		dark = s.dark.children
	}
	if !n.IsText() {
		n.Style = b.joinedStyle(n, s)
	}
	darkOf := map[int]*loaded{}
	for _, p := range pairs(desktop, dark) {
		if p.A >= 0 && p.B >= 0 {
			darkOf[p.A] = dark[p.B]
		}
	}
	for _, p := range pairs(desktop, mobile) {
		child := source{dark: darkOf[p.A]}
		if p.A >= 0 {
			child.desktop = desktop[p.A]
		}
		if p.B >= 0 {
			child.mobile = mobile[p.B]
		}
		if child.desktop != nil || strings.TrimSpace(child.mobile.Text) != "" || child.mobile.Tag != snapshot.TagText || s.desktop == nil {
			b.add(child, n)
		}
	}
}

func phoneAttrs(wide, narrow map[string]string) (differing map[string]string) {
	for _, name := range []string{"class", "style"} {
		if wide[name] != narrow[name] {
			if differing == nil {
				differing = map[string]string{}
			}
			differing[name] = narrow[name]
		}
	}
	return differing
}

// pairs finds each node of one load among those of another.
func pairs(a, b []*loaded) []Pair {
	same := func(x, y *loaded) bool {
		return x.Tag == y.Tag && x.Attrs["class"] == y.Attrs["class"] && x.OpenedBy+y.OpenedBy == 0
	}
	if len(b) == 0 || slices.EqualFunc(a, b, same) {
		all := make([]Pair, len(a))
		for i := range a {
			all[i] = Pair{i, min(i, len(b)-1)}
		}
		return all
	}
	return Align(len(a), len(b), func(i, j int) float64 { return kinship(a[i], b[j]) })
}

// kinship is how likely two nodes of different loads are the same one.
func kinship(a, b *loaded) float64 {
	if a.Tag != b.Tag || a.OpenedBy+b.OpenedBy > 0 {
		return 0
	}
	if a.Tag == snapshot.TagText && (strings.TrimSpace(a.Text) == "") != (strings.TrimSpace(b.Text) == "") {
		return 0
	}
	classes := strings.Fields(a.Attrs["class"])
	shared := slices.ContainsFunc(strings.Fields(b.Attrs["class"]), func(c string) bool { return slices.Contains(classes, c) })
	sameID := a.Attrs["id"] != "" && a.Attrs["id"] == b.Attrs["id"]
	if len(classes) > 0 && b.Attrs["class"] != "" && !shared && !sameID {
		return 0
	}
	score := 1.0
	if a.lead != "" && a.lead == b.lead {
		score += 2 // outweighs the classes, by which a slider marks other slides at each width
	}
	for _, agrees := range []bool{sameID, a.Attrs["class"] == b.Attrs["class"], a.Attrs["href"] == b.Attrs["href"], a.lead == b.lead, len(a.children) == len(b.children)} {
		if agrees {
			score++
		}
	}
	return score
}

var notDisplayed = snapshot.Style{{Declarations: map[string]string{"display": "none"}}}

// joinedStyle takes the narrow widths from the phone's load and the others from the desktop's.
func (b *builder) joinedStyle(n *pagetree.Node, s source) int {
	const absent, notCompared = -1, -2
	key := [3]int{absent, absent, absent}
	var styles [3]snapshot.Style
	for i, from := range []*loaded{s.desktop, s.mobile, s.dark} {
		if from != nil {
			key[i], styles[i] = from.Style, []*load{b.desktop, b.mobile, b.dark}[i].Styles[from.Style]
		}
	}
	// Under a node that one load lacks, or that a press added, there is nothing to join.
	alone := n.Up != nil && (b.sources[n.Up].desktop == nil || b.sources[n.Up].mobile == nil)
	if alone || cmp.Or(s.desktop, s.mobile).OpenedBy > 0 || b.mobile == nil {
		key[slices.Index(key[:2], absent)] = notCompared
	}
	if i := slices.Index(key[:2], absent); i >= 0 {
		n.Absent = []string{snapshot.Desktop, snapshot.Mobile}[i]
	}
	if number, known := b.joined[key]; known {
		return number
	}
	wide, narrow := styles[0], styles[1]
	style := slices.Clone(wide)
	switch {
	case key[0] == notCompared:
		style = narrow
	case key[1] == notCompared || reflect.DeepEqual(wide, narrow):
	case key[0] == absent:
		style = b.splice(narrow, slices.Concat(narrow, notDisplayed))
	case key[1] == absent:
		style = b.splice(slices.Concat(wide, notDisplayed), wide)
	default:
		style = b.splice(narrow, wide)
	}
	if s.dark != nil {
		style = append(style, b.darkBlocks(wide, styles[2])...)
	}
	b.joined[key] = b.intern(style)
	return b.joined[key]
}

// splice is the narrow style at a phone's widths, and the wide one at the others.
func (b *builder) splice(narrow, wide snapshot.Style) (style snapshot.Style) {
	phone := snapshot.Block{BelowWidth: b.PhoneBelow}
	if zoomedOut := b.MobileWidth >= usualTablet; zoomedOut {
		// Every phone lays such a page out at one width, and a narrower window is a desktop's.
		phone = snapshot.Block{MinWidth: b.MobileWidth, BelowWidth: b.MobileWidth + 1}
	}
	edges := pagetree.Edges(narrow, wide, snapshot.Style{phone})
	for _, origin := range []string{snapshot.FromBrowser, "", snapshot.FromAnimation} {
		other := func(b snapshot.Block) bool { return b.Origin != origin }
		onPhone, elsewhere := slices.DeleteFunc(slices.Clone(narrow), other), slices.DeleteFunc(slices.Clone(wide), other)
		for _, pseudo := range pagetree.Pseudos(narrow, wide) {
			steps := make([]map[string]string, len(edges))
			for i, width := range edges {
				from := elsewhere
				if pagetree.HoldsAt(phone, width) {
					from = onPhone
				}
				steps[i] = pagetree.At(from, width, pseudo)
			}
			style = append(style, pagetree.Blocks(snapshot.Block{Pseudo: pseudo, Origin: origin}, edges, steps)...)
		}
	}
	return append(style, slices.DeleteFunc(slices.Clone(wide), pagetree.Resting)...)
}

// darkBlocks is what the dark theme changes on a desktop. A theme paints, and may swap an icon.
func (b *builder) darkBlocks(light, dark snapshot.Style) (blocks []snapshot.Block) {
	themed := func(name string) bool {
		return strings.HasSuffix(name, "color") || slices.Contains([]string{"display", "fill", "stroke", "box-shadow", "background-image", "filter"}, name)
	}
	add := func(like snapshot.Block, before, after map[string]string) {
		like.Theme, like.Declarations = "dark", maps.Clone(after)
		maps.DeleteFunc(like.Declarations, func(name, value string) bool { return !themed(name) || before[name] == value })
		if len(like.Declarations) > 0 {
			blocks = append(blocks, like)
		}
	}
	for _, pseudo := range pagetree.Pseudos(dark) {
		add(snapshot.Block{Pseudo: pseudo}, pagetree.At(light, b.DesktopWidth, pseudo), pagetree.At(dark, b.DesktopWidth, pseudo))
	}
	for _, block := range dark {
		if i := slices.IndexFunc(light, func(l snapshot.Block) bool { return l.State == block.State && l.Pseudo == block.Pseudo }); block.State != "" && i >= 0 {
			add(block, light[i].Declarations, block.Declarations)
		}
	}
	return blocks
}
