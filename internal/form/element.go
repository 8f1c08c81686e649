// Package form defines the element objects and actions that form-actions reads
// and prints. Its subpackages extract, plan, check and run them.
package form

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// Element is one control of a page. Every key but context is the specification's.
type Element struct {
	Index          int            `json:"index"`
	Tag            string         `json:"tag"`
	Type           string         `json:"type"`
	Attributes     Attributes     `json:"attributes"`
	TextCandidates TextCandidates `json:"text_candidates"`
	NearbyText     []Nearby       `json:"nearby_text"`
	GroupName      string         `json:"group_name"`
	WrappedByLabel bool           `json:"wrapped_by_label"`
	TextStructure  TextStructure  `json:"text_structure"`
	Options        []Option       `json:"options,omitzero"`
	Context        *Context       `json:"context,omitzero"`
	Action         *Action        `json:"action,omitzero"`

	source  []byte   // the object as it was read, which is printed back whole
	guessed *Context // what Around made of an element without a context
}

// TextCandidates are the texts that the element itself may show.
type TextCandidates struct {
	InnerText   string `json:"inner_text"`
	Value       string `json:"value"`
	Placeholder string `json:"placeholder"`
	AriaLabel   string `json:"aria_label"`
	Title       string `json:"title"`
	Alt         string `json:"alt"`
}

// Nearby is a text close to the element.
type Nearby struct {
	Source string `json:"source"`
	Text   string `json:"text"`
}

// The sources of nearby text.
const (
	FromLabel   = "label"
	FromParent  = "parent"
	FromSibling = "sibling"
)

// TextStructure says where the element's text lies, and so whether text() finds it.
type TextStructure struct {
	HasDirectText       bool     `json:"has_direct_text"`
	HasDescendantText   bool     `json:"has_descendant_text"`
	DescendantsWithText []string `json:"descendants_with_text"`
	TextSource          string   `json:"text_source"`
}

// Context is what the page shows and the specification's keys cannot say. With
// it, a plan made from elements equals one made from their page.
type Context struct {
	// Form counts the page's forms from 1; 0 is outside any.
	Form int `json:"form"`
	// Label is the text that the markup ties to the element.
	Label string `json:"label,omitzero"`
	// Before holds the texts between the previous control and this one, the nearest first.
	Before []string `json:"before,omitzero"`
	// Headings stand over this control and earlier ones, the nearest first.
	Headings []string `json:"headings,omitzero"`
	After    string   `json:"after,omitzero"`
	// Marked is set if a class marks the field as required.
	Marked bool `json:"marked_required,omitzero"`
	// Hidden says why a visitor would not meet the element.
	Hidden string `json:"hidden,omitzero"`
	// FormHidden is set if the whole form is out of sight, as in a closed dialog.
	FormHidden bool `json:"form_hidden,omitzero"`
	// Unavailable lists the options that are disabled or have an empty value.
	Unavailable []string `json:"unavailable_options,omitzero"`
	// Default is the option that a select sends if it is left alone. Preselected says
	// that the page chose it on purpose; otherwise it is merely the first.
	Default     string `json:"default_option,omitzero"`
	Preselected bool   `json:"preselected,omitzero"`
	// Name is that under which a drawn control's value is sent.
	Name string `json:"name,omitzero"`
	// Instructions are the page's sentences on how to write in all of the form.
	Instructions []string `json:"instructions,omitzero"`
	Place
	// Locators are XPaths that match the element, or its label, and nothing else.
	Locators []string `json:"locators"`
}

// OutOfSight is the reason in Context.Hidden that a choice or a later step may lift.
const OutOfSight = "it is out of sight"

// Place says where an element's XPaths are read, if not in the page's own document.
type Place struct {
	// Frame holds an XPath for each iframe on the way, the outermost first.
	Frame []string `json:"frame,omitzero"`
	// Shadow is set inside an open shadow root, whose content the XPaths take for its host's.
	Shadow bool `json:"shadow,omitzero"`
}

// DrawnList is the type of a list that a script draws.
const DrawnList = "combobox"

// Control is the kind of an action.
type Control string

// The controls.
const (
	Fill  Control = "fill"
	Click Control = "click"
	Send  Control = "send"
)

// Action is what to do with an element.
type Action struct {
	Control Control  `json:"control"`
	Fill    *string  `json:"fill,omitzero"`
	XPath   []string `json:"xpath"`
	Place
}

// Fault says why the action cannot be done to e, or returns "".
func (a *Action) Fault(e *Element) string {
	switch {
	case a.Control != Fill && a.Control != Click && a.Control != Send:
		return "control is " + strconv.Quote(string(a.Control)) + "; it must be fill, click or send"
	case (a.Control == Fill) != (a.Fill != nil):
		return `"fill" goes with control fill, and with no other`
	case a.Control == Fill && !e.IsBox() && !e.IsList():
		return "only a text box, a textarea or a select can be filled"
	case a.Control == Click && !e.IsChoice():
		return "only a radio button or a checkbox can be clicked"
	case a.Control == Send && (!e.IsButton() || e.Type == "reset" || e.SendScore() == 0 && vocab.Buttons.Has(e.Caption(), "back", "aside")):
		return "it is not a button that sends the form"
	}
	return ""
}

// Attr returns an attribute's value, or "".
func (e *Element) Attr(name string) string { return e.Attributes[name] }

// Has reports whether the element has the attribute.
func (e *Element) Has(name string) bool {
	_, ok := e.Attributes[name]
	return ok
}

// IsChoice reports whether the element is a radio button or a checkbox.
func (e *Element) IsChoice() bool {
	return (e.Type == "radio" || e.Type == "checkbox") && (e.Tag == "input" || strings.EqualFold(e.Attr("role"), e.Type))
}

// IsList reports whether the element is a select, or a list that a script draws.
func (e *Element) IsList() bool { return e.Tag == "select" || e.Type == DrawnList }

// Ticked reports whether the markup has the radio button or checkbox chosen.
func (e *Element) Ticked() bool { return e.Has("checked") || e.Attr("aria-checked") == "true" }

// Name returns the name under which the element's value is sent.
func (e *Element) Name() string {
	if e.Context != nil && e.Context.Name != "" {
		return e.Context.Name
	}
	return e.Attr("name")
}

// IsButton reports whether the element is pressed, not filled in or ticked.
func (e *Element) IsButton() bool {
	if e.Tag == "input" {
		return slices.Contains([]string{"submit", "button", "image", "reset"}, e.Type)
	}
	return e.Tag != "textarea" && !e.IsList() && !e.IsChoice()
}

// IsBox reports whether the element takes typed text.
func (e *Element) IsBox() bool {
	return e.Tag == "textarea" || e.Tag == "input" && !e.IsChoice() && !e.IsButton() &&
		!slices.Contains([]string{"hidden", "file", "range", "color", DrawnList}, e.Type)
}

// Locked reports whether a visitor cannot type into the element.
func (e *Element) Locked() bool {
	drawnDisabled := e.Attr("aria-disabled") == "true" && !e.IsButton()
	return e.Has("disabled") || drawnDisabled || (e.Has("readonly") && e.IsBox())
}

// MaxLength returns the element's maxlength, or 0.
func (e *Element) MaxLength() int {
	n, _ := strconv.Atoi(strings.TrimSpace(e.Attr("maxlength")))
	return max(n, 0)
}

// Length counts text as maxlength does, in UTF-16 units.
func Length(text string) int { return len(utf16.Encode([]rune(text))) }

// TooLong reports whether text exceeds the element's maxlength.
func (e *Element) TooLong(text string) bool { return e.MaxLength() > 0 && Length(text) > e.MaxLength() }

// Strings returns every string that the element's XPaths may use.
func (e *Element) Strings() []string {
	c := e.TextCandidates
	all := []string{c.InnerText, c.Value, c.Placeholder, c.AriaLabel, c.Title, c.Alt}
	for _, value := range e.Attributes {
		all = append(all, value)
	}
	for _, near := range e.NearbyText {
		all = append(all, near.Text)
	}
	return all
}

// FindOption returns the option that text names, exactly or in another width.
func (e *Element) FindOption(text string) (string, bool) {
	if slices.Contains(e.Options, Option(text)) {
		return text, true
	}
	folded := vocab.Fold(text)
	for _, o := range e.Options {
		if vocab.Fold(string(o)) == folded {
			return string(o), true
		}
	}
	return "", false
}

// Shorten cuts text to n characters, on one line, for a message.
func Shorten(text string, n int) string {
	text = strings.Join(strings.Fields(text), " ")
	if utf8.RuneCountInString(text) > n {
		return string([]rune(text)[:n]) + "…"
	}
	return text
}
