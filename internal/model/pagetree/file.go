package pagetree

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// Encode returns the bytes of tree.json. Each node and each style has a line, so that grep finds them.
func (t *Tree) Encode() ([]byte, error) {
	head := *t
	head.Nodes, head.Styles = nil, nil
	data, err := jsonfile.Compact(&head)
	if err != nil {
		return nil, err
	}
	out := bytes.NewBuffer(bytes.TrimSuffix(data, []byte(`"nodes":[],"styles":[]}`)))
	err = errors.Join(writeLines(out, "\n\"nodes\":[", t.Nodes, "],"), writeLines(out, "\n\"styles\":[", t.Styles, "]}\n"))
	return out.Bytes(), err
}

func writeLines[T any](out *bytes.Buffer, opening string, items []T, closing string) error {
	out.WriteString(opening)
	for i, item := range items {
		line, err := jsonfile.Compact(item)
		if err != nil {
			return err
		}
		if i > 0 {
			out.WriteByte(',')
		}
		out.WriteByte('\n')
		out.Write(line)
	}
	out.WriteString(closing)
	return nil
}

// Decode reads the bytes of a tree.json.
func Decode(data []byte) (*Tree, error) {
	t := &Tree{}
	if err := jsonfile.Decode(data, "", t); err != nil {
		return nil, err
	}
	if len(t.Nodes) == 0 {
		return nil, errors.New("it has no nodes")
	}
	for i, n := range t.Nodes {
		if n == nil || n.ID != i || n.Parent >= i || (i > 0 && n.Parent < 0) || n.Style < 0 || n.Style >= len(t.Styles) {
			return nil, fmt.Errorf("node %d is out of place", i)
		}
		if i > 0 {
			n.Up = t.Nodes[n.Parent]
			n.Up.Children = append(n.Up.Children, n)
		}
	}
	return t, nil
}

// StyleOf returns a node's style.
func (t *Tree) StyleOf(n *Node) snapshot.Style { return t.Styles[n.Style] }

// Value is one of a node's declarations at rest on a desktop, or "".
func (t *Tree) Value(n *Node, property string) string {
	return Value(t.Styles[n.Style], t.DesktopWidth, property)
}
