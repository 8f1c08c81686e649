package page

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

const (
	maxInstructions    = 10
	maxMentions        = 500 // texts that are looked at
	longestInstruction = 400 // bytes
)

// findInstructions returns the sentences that tell how to write in all of the
// form, such as 英数字は半角で. One in a field's own row is that field's hint.
func (p *Page) findInstructions() (found []string) {
	mentions := slices.DeleteFunc(slices.Clone(p.texts), func(t *html.Node) bool { return !vocab.Mentions("instruction-word", t.Data) })
	for _, t := range mentions[:min(len(mentions), maxMentions)] {
		if p.isGone(t) || p.inRow(t) {
			continue
		}
		apart := len(p.forms) > 0 && htmltree.Closest(t, "form") == nil
		for sentence := range strings.SplitAfterSeq(p.lineOf(t), "。") {
			// Among the fields, a sentence that names no subject speaks of the nearest.
			general := (apart || vocab.Match("has-subject", sentence)) && len(sentence) <= longestInstruction
			if sentence = strings.TrimSpace(sentence); general && vocab.Mentions("instruction-word", sentence) && !slices.Contains(found, sentence) {
				found = append(found, sentence)
			}
		}
	}
	return found[:min(len(found), maxInstructions)]
}

// inRow reports whether a text stands with some of a form's fields, and not with all.
func (p *Page) inRow(t *html.Node) bool {
	around := t.Parent
	for around.Parent != nil && p.fields[around] == 0 {
		around = around.Parent
	}
	whole := htmltree.Closest(around, "form")
	if whole == nil && htmltree.First(around, "form") == nil {
		whole = p.Root
	}
	return whole != nil && around.Data != "form" && p.fields[around] < min(p.fields[whole], rowSize)
}

// lineOf returns the text of the line that t is part of, with the words that are set in bold or in colour.
func (p *Page) lineOf(t *html.Node) string {
	inLine := func(n *html.Node) bool {
		return n != nil && inline(n) && p.controls[n] == 0 && n.Type != html.DocumentNode
	}
	first := t
	for inLine(first.Parent) {
		first = first.Parent
	}
	for range maxSiblings {
		if inLine(first.PrevSibling) {
			first = first.PrevSibling
		}
	}
	var b strings.Builder
	for n := first; inLine(n) && b.Len() < 8*maxText; n = n.NextSibling {
		if n.Type == html.TextNode {
			b.WriteString(n.Data)
		} else if p.look(n) != form.Gone {
			b.WriteString(p.text(n))
		}
	}
	return normalize(strings.ToValidUTF8(b.String()[:min(b.Len(), 8*maxText)], ""))
}
