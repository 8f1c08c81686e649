// Package diagram holds one model of a diagram and writes it both as Mermaid
// and as an SVG picture. Any string may be a label: it stays text in both.
package diagram

import (
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
)

// Form is the type of a diagram.
type Form int

// The forms.
const (
	Flow     Form = iota // boxes and arrows, left to right
	Sequence             // nodes are participants, and edges are messages in order
	Entities             // nodes have fields
)

// Class says how well a node is known, and picks its colours.
type Class string

// The classes. The zero Class is neutral.
const (
	Fact      Class = "fact"
	Inference Class = "inference"
	Gap       Class = "gap"
)

// Diagram is a small graph.
type Diagram struct {
	Slug  string
	Title string
	Form  Form
	Nodes []Node
	Edges []Edge
}

// Node is a box, a participant or an entity.
type Node struct {
	Title string
	// Note is a smaller second text.
	Note  string
	Class Class
	// Group is the title of a frame around all nodes that share it.
	Group  string
	Fields []Field
}

// Field is a row of an entity. Key is "PK", "FK" or empty.
type Field struct{ Name, Type, Key string }

// Edge joins two nodes, by index.
type Edge struct {
	From, To int
	Label    string
	// Dashed marks what was concluded or refused, and in a Sequence a reply.
	Dashed bool
	// Both adds an arrow back.
	Both bool
	// Refused ends a message with a cross.
	Refused bool
	// FromMany and ToMany are the cardinalities between entities.
	FromMany, ToMany bool
}

// Add appends a node and returns its index.
func (d *Diagram) Add(n Node) int {
	d.Nodes = append(d.Nodes, n)
	return len(d.Nodes) - 1
}

// Join appends an edge.
func (d *Diagram) Join(e Edge) { d.Edges = append(d.Edges, e) }

// groups returns the groups' titles in order of first use.
func (d *Diagram) groups() []string {
	var titles []string
	seen := map[string]bool{"": true}
	for _, n := range d.Nodes {
		if !seen[n.Group] {
			seen[n.Group] = true
			titles = append(titles, n.Group)
		}
	}
	return titles
}

// Widths in columns, of which a CJK character takes two.
const (
	labelColumns   = 30
	messageColumns = 56
	fieldColumns   = 26
	maxLines       = 3
)

// The default condition follows the locale, and the same input must give the same bytes.
var columns = &runewidth.Condition{StrictEmojiNeutral: true}

// clip makes s one line of at most width columns.
func clip(s string, width int) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(s, "\ufffd"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\ufeff'
	})
	return columns.Truncate(strings.Join(words, " "), width, "…")
}

// wrap breaks s into a few lines. A name that has no place to break is cut short, as a whole line.
func wrap(s string) []string {
	var lines []string
	for s = clip(s, maxLines*labelColumns); s != ""; {
		line := columns.Truncate(s, labelColumns, "")
		if len(lines) == maxLines-1 || line == "" || line == s {
			return append(lines, clip(s, labelColumns))
		}
		at := lastBreak(s, len(line))
		if at == 0 {
			return append(lines, clip(s, labelColumns))
		}
		at = len(s) - len(strings.TrimLeft(s[at:], "。、」）")) // these never start a line
		lines, s = append(lines, strings.TrimSpace(s[:at])), strings.TrimSpace(s[at:])
	}
	return lines
}

// lastBreak is the last place up to limit at which a line may end, or 0. After a space or a slash
// is best; then after other punctuation, between the words of OrderItem, or beside a CJK character.
func lastBreak(s string, limit int) int {
	best, fair, before := 0, 0, rune(0)
	for at, r := range s {
		switch {
		case at > limit:
		case at > 1 && (before == ' ' || r == ' ' || before == '/'):
			best = at
		case at > 1 && strings.ContainsRune("-_.?&=:,", before), unicode.IsLower(before) && unicode.IsUpper(r), columns.RuneWidth(before) == 2 || at > 0 && columns.RuneWidth(r) == 2:
			fair = at
		}
		before = r
	}
	if best > limit/3 {
		return best
	}
	return max(best, fair)
}

// textWidth estimates the width in pixels of s at a font size, on the generous
// side: the reader's font is not known.
func textWidth(s string, size float64) float64 {
	ems := 0.0
	for _, r := range s {
		switch {
		case strings.ContainsRune(" ijlft.,:;'|!()[]/", r):
			ems += 0.38
		case strings.ContainsRune("mwMW@%…→", r), columns.RuneWidth(r) == 2:
			ems++
		case unicode.IsUpper(r):
			ems += 0.74
		default:
			ems += 0.62 * float64(columns.RuneWidth(r))
		}
	}
	return ems * size
}
