package form

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// longestHeading is how many characters a parent's text may have and still be
// about one row, not the whole form.
const longestHeading = 60

// Around returns the element's context, or what can be made of nearby_text and
// the attributes when another extractor wrote the element.
func (e *Element) Around() Context {
	if e.Context != nil {
		return *e.Context
	}
	if e.guessed == nil {
		e.guessed = new(e.guessContext())
	}
	return *e.guessed
}

func (e *Element) guessContext() Context {
	var c Context
	for _, near := range e.NearbyText {
		text := strings.TrimSpace(near.Text)
		if e.IsList() && len(e.Options) > 0 && e.Options[0] != "" {
			text, _, _ = strings.Cut(text, string(e.Options[0]))
		}
		switch {
		case text == "" || text == c.Label || slices.Contains(c.Before, text):
		case near.Source == FromLabel && c.Label == "":
			c.Label = text
		case near.Source == FromSibling && slices.ContainsFunc(slices.Concat(c.Before, c.Headings), func(s string) bool { return strings.Contains(s, text) }):
		case near.Source != FromParent:
			c.Before = append(c.Before, text)
		case utf8.RuneCountInString(text) <= longestHeading:
			c.Headings = append(c.Headings, text)
		}
	}
	if e.IsChoice() && c.Label == "" && len(c.Before) > 0 {
		c.After, c.Before = c.Before[0], c.Before[1:]
	}
	if e.Tag == "select" && len(e.Options) > 0 && !e.Has("multiple") {
		c.Default = string(e.Options[0])
	}
	if e.IsBox() {
		style := StyleLook(e.Attr("style"))
		for class := range strings.FieldsSeq(strings.ToLower(e.Attr("class"))) {
			style = max(style, ClassLook(class))
		}
		if style != Shown || e.Has("hidden") {
			c.Hidden = OutOfSight
		}
	}
	c.Hidden = cmp.Or(c.Hidden, e.TrapSign(c))
	return c
}

// TrapSign says what, in the element's own attributes and label, marks it as a
// honeypot: a field that only a program would fill.
func (e *Element) TrapSign(c Context) string {
	if e.IsButton() {
		return ""
	}
	own := c.Label
	if own == "" && len(c.Before) > 0 {
		own = c.Before[0]
	}
	switch {
	case e.IsBox() && strings.TrimSpace(e.Attr("tabindex")) == "-1":
		return "it has tabindex=-1"
	case e.IsBox() && strings.EqualFold(e.Attr("aria-hidden"), "true"):
		return "it is aria-hidden"
	case slices.ContainsFunc([]string{"name", "id", "class"}, func(a string) bool { return vocab.Match("trap-name", vocab.Words(e.Attr(a))) }):
		return "it is named as a honeypot"
	case e.IsBox() && (asksForNothing(own) || asksForNothing(e.Attr("placeholder")) || asksForNothing(e.TextCandidates.AriaLabel)):
		return "its label says to leave it empty"
	}
	return ""
}

// asksForNothing tells "leave this empty" from a condition such as
// 個人の方は空欄のまま or カード番号は入力しないで.
func asksForNothing(label string) bool {
	folded := vocab.Fold(label)
	if !vocab.Match("trap-label", folded) {
		return false
	}
	return !vocab.Japanese(folded) || !vocab.Match("topic-particle", folded) || vocab.Match("this-box", folded)
}

// Caption returns the words on a button, or beside a radio button or checkbox.
func (e *Element) Caption() string {
	t := e.TextCandidates
	if e.IsButton() {
		if e.Tag == "input" && e.Type != "image" {
			return cmp.Or(t.Value, e.Attr("value"), t.InnerText, t.AriaLabel, t.Title)
		}
		return cmp.Or(t.InnerText, t.Alt, t.AriaLabel, t.Title, t.Value)
	}
	c := e.Around()
	return cmp.Or(c.Label, t.InnerText, c.After, t.AriaLabel, t.Value, e.Attr("value"))
}

// Title returns the text by which a visitor would name the field.
func (e *Element) Title() string {
	if e.IsButton() {
		return e.Caption()
	}
	c := e.Around()
	texts := slices.Concat([]string{c.Label}, c.Before, c.Headings, []string{e.TextCandidates.AriaLabel, e.TextCandidates.Placeholder})
	if e.IsChoice() {
		texts[0] = e.Caption()
	}
	for _, text := range texts {
		if folded := vocab.Fold(text); strings.ContainsFunc(vocab.Without("required-word", folded), unicode.IsLetter) {
			return text
		}
	}
	return cmp.Or(e.Name(), e.Attr("id"))
}

// String names the element in a message.
func (e *Element) String() string { return e.describe(e.Title()) }

func (e *Element) describe(title string) string {
	text := fmt.Sprintf("#%d %s", e.Index, cmp.Or(e.Type, e.Tag))
	if title != "" {
		text += ` "` + Shorten(title, 40) + `"`
	}
	if name := e.Name(); name != "" {
		text += " (name=" + Shorten(name, 40) + ")"
	}
	return text
}

// Required reports whether an attribute, a class or a mark in the label says
// that the field must be answered.
func (e *Element) Required() bool {
	c := e.Around()
	if e.Has("required") || strings.EqualFold(e.Attr("aria-required"), "true") || e.Has("data-formrun-required") || vocab.Match("required-word", e.Attr("name")) {
		return true
	}
	texts := slices.Concat([]string{c.Label}, c.Before[:min(len(c.Before), 2)], []string{e.Attr("placeholder")})
	if c.Label == "" && len(c.Before) == 0 && e.Context == nil {
		texts = append(texts, c.Headings...)
	}
	if utf8.RuneCountInString(c.After) <= 4 && !e.IsChoice() {
		texts = append(texts, c.After)
	}
	marked := c.Marked || MarksRequired(e.Attr("class"))
	for _, text := range texts {
		switch folded := vocab.Fold(text); {
		case vocab.Match("legend", folded), vocab.Match("note", folded) && !vocab.Match("required-word", folded):
		case vocab.Match("optional", folded):
			return false
		case vocab.Match("required", folded):
			marked = true
		}
	}
	return marked
}

// MarksRequired reports whether a class attribute marks a required field.
func MarksRequired(class string) bool {
	words := vocab.Words(class)
	return vocab.Match("required-class", words) && !vocab.Match("optional-class", words)
}

// IsCaptcha reports whether the element asks for proof of being human.
func (e *Element) IsCaptcha() bool {
	if !e.IsBox() || e.Around().Hidden != "" {
		return false
	}
	title := vocab.Fold(e.Title())
	return vocab.Fields.Scan(title).Has("captcha") || vocab.Match("riddle", title) ||
		vocab.Fields.ScanCode(vocab.Words(e.Attr("name")+" "+e.Attr("id"))).Has("captcha")
}

// IsNewsletter reports whether ticking the element would subscribe to something.
func (e *Element) IsNewsletter() bool {
	return e.IsChoice() && (vocab.Choices.Has(e.Caption(), "newsletter") ||
		vocab.Choices.ScanCode(vocab.Words(e.Attr("name"))).Has("newsletter"))
}

// LeadsOn reports whether the element is a button to a form's next step, as 次へ is and 確認画面へ進む is not.
func (e *Element) LeadsOn() bool {
	caption := vocab.Fold(e.Caption())
	return e.SendScore() > 0 && vocab.Match("next-step", caption) && !vocab.Match("last-step", caption)
}

// SendScore says how surely pressing the element sends its form, or leads to
// the confirmation page. It is 0 for one that does something else.
func (e *Element) SendScore() int {
	if !e.IsButton() || e.Type == "reset" {
		return 0
	}
	said := vocab.Buttons.Scan(vocab.Fold(e.Caption()))
	src := e.Attr("src")
	coded := vocab.Buttons.ScanCode(vocab.Words(strings.Join([]string{e.Attr("name"), e.Attr("id"), e.Attr("class"), src[strings.LastIndex(src, "/")+1:]}, " ")))
	score := 0
	switch {
	case said.Has("back"), said.Has("aside") && (!said.Has("send", "confirm") || !vocab.Choices.Has(e.Caption(), "consent")):
		return 0
	case said.Has("send"):
		score = 6
	case said.Has("confirm"):
		score = 5
	case coded.Has("back", "aside") && !said.Has("maybe"):
		return 0
	case coded.Has("send", "confirm"):
		score = 3
	case said.Has("maybe"):
		score = 1
	}
	if e.Type == "submit" || e.Type == "image" || e.Tag == "button" && e.Type == "" {
		score += 3
	}
	return score
}
