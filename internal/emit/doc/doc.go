// Package doc is a small model of a document that is written both as Markdown
// and as HTML. Markup comes only from the model's structure, so no string,
// wherever it came from, can be anything but text.
package doc

import (
	"strings"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/emit/diagram"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

type spanKind int

const (
	plain spanKind = iota
	strong
	muted
	code
	link
	ref
	badge
	color
	more
)

type span struct {
	kind spanKind
	text string
	// target is a link's path or a reference's record.
	target string
	// tone is a class of the report's stylesheet.
	tone string
	// rest is what the report unfolds in place of a count.
	rest Text
}

// Text is a run of inline content.
type Text []span

func one(s span) Text {
	if s.text = Clean(s.text); s.text == "" {
		return nil
	}
	return Text{s}
}

// Plain is ordinary text. Like the other constructors, it makes an empty Text of an empty string.
func Plain(text string) Text { return one(span{kind: plain, text: text}) }

// Strong is emphasised text.
func Strong(text string) Text { return one(span{kind: strong, text: text}) }

// Muted is a remark beside the main text.
func Muted(text string) Text { return one(span{kind: muted, text: text}) }

// Code is a name, a URL or a value to be taken literally.
func Code(text string) Text { return one(span{kind: code, text: text}) }

// Link leads to a file of the output folder, by a path with forward slashes.
func Link(text, path string) Text { return one(span{kind: link, text: text, target: path}) }

// Hash is a digest of our own, which Code would mask as a token.
func Hash(digits string) Text { return Text{{kind: code, text: digits}} }

// Ref cites a record: a badge that names its id in Markdown, and links to it in HTML.
func Ref(label, tone, id string) Text {
	return one(span{kind: ref, text: label, target: id, tone: tone})
}

// Badge is a short status.
func Badge(text, tone string) Text { return one(span{kind: badge, text: text, tone: tone}) }

// Color is a hexadecimal colour, with a swatch in HTML.
func Color(hex string) Text { return one(span{kind: color, text: hex}) }

// More counts what a list leaves out. The report unfolds it into rest.
func More(count string, rest Text) Text { return one(span{kind: more, text: count, rest: rest}) }

// Join puts sep between the parts that are not empty.
func Join(sep string, parts ...Text) Text {
	var all Text
	for _, part := range parts {
		if len(all) > 0 && len(part) > 0 {
			all = append(all, span{text: sep})
		}
		all = append(all, part...)
	}
	return all
}

// Words joins parts with spaces.
func Words(parts ...Text) Text { return Join(" ", parts...) }

// Clean masks what documents must not show, and makes s one line without
// control characters or those that reverse the direction of text.
func Clean(s string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(s, "\ufffd"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	})
	return blueprint.Mask(strings.Join(words, " "))
}

// Clip is Clean, cut to at most limit characters.
func Clip(s string, limit int) string {
	runes := []rune(Clean(s))
	if len(runes) > limit {
		runes = append(runes[:limit-1], '…')
	}
	return string(runes)
}

// Block is a part of a document: one of the types below.
type Block interface {
	markdown(*strings.Builder)
	html(*HTMLWriter)
}

// Heading opens a section. Level 1 is a chapter's title.
type Heading struct {
	Level int
	Text  string
}

// Paragraph is running text.
type Paragraph struct{ Text Text }

// Note is a remark that is set apart.
type Note struct{ Text Text }

// List is a list of items, numbered if Ordered.
type List struct {
	Ordered bool
	Items   []Text
}

// Table has as many columns as Head. A column that is empty in every row is left out.
type Table struct {
	Head []string
	Rows [][]Text
}

// Row appends a row.
func (t *Table) Row(cells ...Text) { t.Rows = append(t.Rows, cells) }

func (t Table) columns() []int {
	var used []int
	for i := range t.Head {
		for _, row := range t.Rows {
			if len(row[i]) > 0 {
				used = append(used, i)
				break
			}
		}
	}
	return used
}

// Fold is a section of detail: a heading in Markdown, and closed at first in HTML.
type Fold struct {
	Heading
	Blocks []Block
}

// Rest is what a capped table leaves out: a Pointer to it in Markdown, and in HTML a fold that holds it.
type Rest struct {
	Pointer Paragraph
	Label   string
	Blocks  []Block
}

// Command is lines for a shell, each a list of words that are quoted already. The words "."
// and "../NAME" are paths from the output folder, which the report makes absolute.
type Command struct{ Lines [][]string }

// Figure is a diagram: Mermaid in Markdown, a picture in HTML.
type Figure struct{ Diagram *diagram.Diagram }

// Image is a picture in the output folder.
type Image struct{ Alt, Path string }
