package render

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domsnapshot"
	"github.com/chromedp/chromedp"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// The DOM's node types that a layout keeps.
const (
	elementNode  = 1
	textNode     = 3
	documentNode = 9
)

const maxAttributeBytes = 2048

// flattener turns Chromium's column-wise DOM snapshot into a Layout.
type flattener struct {
	source  domsnapshot.CaptureSnapshotResult
	layout  snapshot.Layout
	styles  map[string]int
	backend []cdp.BackendNodeID // parallel to layout.Nodes
}

func flatten(t *browser.Tab) (*flattener, error) {
	f := &flattener{styles: map[string]int{}, layout: snapshot.Layout{Properties: snapshot.StyleProperties}}
	err := t.Do(func(ctx context.Context) (err error) {
		f.source, err = chromedp.Call(ctx, domsnapshot.CaptureSnapshot, domsnapshot.CaptureSnapshotParams{ComputedStyles: snapshot.StyleProperties})
		return err
	})
	if err == nil && len(f.source.Documents) > 0 {
		f.addDocument(f.source.Documents[0], -1, 0, 0)
	}
	return f, err
}

func (f *flattener) text(i int64) string {
	if i < 0 {
		return ""
	}
	return f.source.Strings[i]
}

func indexed[T any](at []int64, value func(i int) T) map[int]T {
	m := make(map[int]T, len(at))
	for i, node := range slices.Backward(at) { // a node's first entry wins
		m[int(node)] = value(i)
	}
	return m
}

// addDocument appends a document under parent; dx and dy are its frame's place on the page.
func (f *flattener) addDocument(doc *domsnapshot.DocumentSnapshot, parent int, dx, dy float64) {
	nodes := doc.Nodes
	yes := func(int) bool { return true }
	boxes := indexed(doc.Layout.NodeIndex, func(i int) int { return i })
	shadow, pseudo := indexed(nodes.ShadowRootType.Index, yes), indexed(nodes.PseudoType.Index, yes)
	clickable := indexed(nodes.IsClickable.Index, yes)
	frames := indexed(nodes.ContentDocumentIndex.Index, func(i int) int64 { return nodes.ContentDocumentIndex.Value[i] })

	const dropped = -2
	placed := make([]int, len(nodes.NodeType))
	for i := range nodes.NodeType {
		placed[i] = dropped
		n := snapshot.Node{Parent: parent, Shadow: shadow[i], Clickable: clickable[i]}
		if p := nodes.ParentIndex[i]; p >= 0 {
			n.Parent = placed[p]
		}
		if n.Parent == dropped || pseudo[i] || !f.describe(&n, doc, i) {
			continue
		}
		if at, ok := boxes[i]; ok {
			b := doc.Layout.Bounds[at]
			n.Box = []float64{tenths(b[0] + dx), tenths(b[1] + dy), tenths(b[2]), tenths(b[3])}
			if nodes.NodeType[i] == elementNode {
				n.Style = f.style(doc.Layout.Styles[at])
			}
		}
		if n.Shadow && n.Parent >= 0 && !f.layout.Nodes[n.Parent].Shadow && f.layout.Nodes[n.Parent].Tag != "slot" {
			f.layout.Nodes[n.Parent].Host = true
		}
		// The flat tree does not mark a host inside another shadow tree; a custom element there is one.
		if n.Shadow && n.Parent >= 0 && strings.Contains(f.layout.Nodes[n.Parent].Tag, "-") {
			f.layout.Nodes[n.Parent].Host = true
		}
		placed[i] = len(f.layout.Nodes)
		f.layout.Nodes, f.backend = append(f.layout.Nodes, n), append(f.backend, nodes.BackendNodeID[i])
		if child, ok := frames[i]; ok && n.Box != nil {
			f.addDocument(f.source.Documents[child], placed[i], n.Box[0], n.Box[1])
		}
	}
}

// describe fills in what a node is, and reports whether a layout keeps it.
func (f *flattener) describe(n *snapshot.Node, doc *domsnapshot.DocumentSnapshot, i int) bool {
	nodes := doc.Nodes
	switch nodes.NodeType[i] {
	case documentNode:
		n.Tag, n.Text = snapshot.TagDocument, f.text(int64(doc.DocumentURL))
	case textNode:
		n.Tag, n.Text = snapshot.TagText, f.text(int64(nodes.NodeValue[i]))
		if strings.TrimSpace(n.Text) == "" {
			n.Text = " "
		}
	case elementNode:
		n.Tag = strings.ToLower(f.text(int64(nodes.NodeName[i])))
		for pair := range slices.Chunk(nodes.Attributes[i], 2) {
			if n.Attrs == nil {
				n.Attrs = map[string]string{}
			}
			value := f.text(pair[1])
			n.Attrs[f.text(pair[0])] = strings.ToValidUTF8(value[:min(len(value), maxAttributeBytes)], "")
		}
		if kind := strings.ToLower(n.Attrs["type"]); kind == "hidden" || kind == "password" {
			delete(n.Attrs, "value")
		}
		return n.Tag != "script" && n.Tag != "style" && n.Tag != "noscript"
	default:
		return false
	}
	return true
}

func tenths(v float64) float64 { return math.Round(v*10) / 10 }

func (f *flattener) style(columns domsnapshot.ArrayOfStrings) int {
	row := make([]string, len(snapshot.StyleProperties))
	for i, value := range columns {
		text := f.text(value)
		row[i] = text[:min(len(text), maxAttributeBytes)] // a background can be a data: URL
	}
	key := strings.Join(row, "\x00")
	at, ok := f.styles[key]
	if !ok {
		at = len(f.layout.Styles)
		f.styles[key], f.layout.Styles = at, append(f.layout.Styles, row)
	}
	return at
}

// axTree is the little that is needed of Accessibility.getFullAXTree, whose
// full answer takes several times as long to decode.
type axTree struct {
	Nodes []struct {
		Ignored bool              `json:"ignored"`
		Role    axValue           `json:"role"`
		Name    axValue           `json:"name"`
		Node    cdp.BackendNodeID `json:"backendDOMNodeId"`
	} `json:"nodes"`
}

type axValue struct {
	Value string `json:"value"`
}

// addRoles copies each element's role and name from the accessibility tree.
func addRoles(t *browser.Tab, f *flattener) error {
	elements := make(map[cdp.BackendNodeID]*snapshot.Node, len(f.backend))
	for i, id := range f.backend {
		if n := &f.layout.Nodes[i]; n.Tag[0] != '#' {
			elements[id] = n
		}
	}
	command := cdp.Command[accessibility.GetFullAXTreeParams, axTree]{Method: accessibility.GetFullAXTree.Method}
	return t.Do(func(ctx context.Context) error {
		for i, doc := range f.source.Documents {
			tree, err := chromedp.Call(ctx, command, accessibility.GetFullAXTreeParams{FrameID: cdp.FrameID(f.text(int64(doc.FrameID)))})
			if err != nil && i == 0 { // a frame may have gone since the snapshot
				return err
			}
			for _, ax := range tree.Nodes {
				if n := elements[ax.Node]; n != nil && !ax.Ignored && ax.Role.Value != "generic" && ax.Role.Value != "none" {
					n.Role, n.Name = ax.Role.Value, strings.TrimSpace(ax.Name.Value)
				}
			}
		}
		return nil
	})
}
