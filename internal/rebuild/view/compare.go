package view

import (
	"crypto/sha256"
	"io"
	"slices"
	"strings"
)

// Loading is the attribute that says when a picture loads. It changes nothing that is shown, so like pictures follow the most of them.
const Loading = "loading"

// ShowSame reports whether two templates that hold only data give the same page. The order of
// classes and attributes does not count, nor do spaces between elements.
func ShowSame(a, b []*Node) bool {
	sum := func(nodes []*Node) string {
		hash := sha256.New()
		writeShown(hash, nodes)
		return string(hash.Sum(nil))
	}
	return sum(a) == sum(b)
}

func writeShown(out io.Writer, nodes []*Node) {
	for _, n := range nodes {
		if n.Kind == Text {
			if !n.IsSpace() {
				_, _ = io.WriteString(out, n.Value.Text) // a hash takes everything
			}
			continue
		}
		var attrs []string
		for _, a := range n.Attrs {
			if a.Name == "class" {
				a.Value.Text = strings.Join(slices.Sorted(strings.FieldsSeq(a.Value.Text)), " ")
			}
			if a.Name != Loading {
				attrs = append(attrs, a.Name+"="+a.Value.Key())
			}
		}
		slices.Sort(attrs)
		_, _ = io.WriteString(out, "\x01"+n.Tag+strings.Join(attrs, "\x02"))
		writeShown(out, n.Children)
		_, _ = io.WriteString(out, "\x03")
	}
}
