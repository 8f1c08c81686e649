// Package operate reads what a browser tab shows, and works it as a user would:
// it names controls, reads forms, and finds, clicks and types into elements, in
// frames and open shadow roots too.
package operate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/stage"
)

// The limits of one page.
const (
	SnapshotLines = 80
	MaxControls   = 5000
	// pictureHeight is three screens. A taller picture is slow to take, and too small to read once scaled.
	pictureHeight = 2700
)

// Screen is a page at one moment. It holds secrets, so it is never written as it is.
type Screen struct {
	URL     string `json:"url"`
	Title   string `json:"title"`
	Heading string `json:"heading"`
	Text    string `json:"text"`
	Outline []Node `json:"outline"`
	// Count is the number of interactive elements, of which Controls are the first.
	Count    int       `json:"count"`
	Controls []Control `json:"controls"`
	// Leads are the frames and the hidden links.
	Leads []Control `json:"leads"`
	// Clickable are the elements with no role that look as if they take a click.
	Clickable []Control `json:"clickable"`
	// Choices are the options of an open picker that is no select.
	Choices []Control `json:"choices"`
	Forms   []Form    `json:"forms"`
	// Problems are the texts that are marked up as errors or alerts.
	Problems []string `json:"problems"`
	// Errors are those of them that are marked up as nothing milder.
	Errors []string `json:"errors"`
	// Headings are all that the accessibility tree has.
	Headings []Control `json:"headings"`
	Dialogs  []Dialog  `json:"dialogs"`
	// Shape is the set of tags and classes that the page's template uses.
	Shape []string `json:"shape"`
}

// Control is a link, a button or a field.
type Control struct {
	// Handle names the very element, for Held, and Owner the form element around it.
	Handle     string            `json:"handle"`
	Owner      string            `json:"owner"`
	Role       string            `json:"role"`
	Name       string            `json:"name"`
	Selector   string            `json:"selector"`
	Tag        string            `json:"tag"`
	Type       string            `json:"type"`
	Attributes map[string]string `json:"attributes"`
	// Hints are its classes, handlers and icons, as name=value words.
	Hints string `json:"hints"`
	// Region is the dialog or the kind of navigation that holds it, if any.
	Region string `json:"region"`
	// Menu is the caption of the submenu that holds a link, if any.
	Menu string `json:"menu"`
	URL  string `json:"url"`
	// Row is the text of the table row or list item around a link or a button.
	Row    string `json:"row"`
	Hidden bool   `json:"hidden"`
	// Boxed says that it takes up room on the screen.
	Boxed    bool `json:"boxed"`
	Disabled bool `json:"disabled"`
	InForm   bool `json:"in_form"`

	// Marks are the selectors that name it alone by what it is, not by where it stands.
	Marks []string `json:"marks"`
	// Scopes are what holds it, nearest first: "role=" and a landmark or dialog, or a mark.
	Scopes []string `json:"scopes"`
	// RowKind is the role of its Row, or ".card".
	RowKind string `json:"row_kind"`
	// Parts are its separate texts, if it has several.
	Parts []string `json:"parts"`

	// Label is a field's name, or else the text beside it.
	Label    string `json:"label"`
	Value    string `json:"value"`
	Checked  bool   `json:"checked"`
	Required bool   `json:"required"`
	Problem  string `json:"problem"`
	// Notices are those of the screen's Problems that stand beside the field.
	Notices []string `json:"notices"`
	Options []Option `json:"options"`
}

// Option is one choice of a select.
type Option struct {
	Value    string `json:"value"`
	Label    string `json:"label"`
	Selected bool   `json:"selected"`
	Disabled bool   `json:"disabled"`
}

// Form is a form element or, if Loose, fields that work as one without it.
type Form struct {
	Handle   string `json:"handle"`
	Selector string `json:"selector"`
	Action   string `json:"action"`
	Method   string `json:"method"`
	Loose    bool   `json:"loose"`
	Hidden   bool   `json:"hidden"`
	Heading  string `json:"heading"`
	Hints    string `json:"hints"`
	// Dialog is the text of the dialog around it.
	Dialog  string    `json:"dialog"`
	Fields  []Control `json:"fields"`
	Buttons []Control `json:"buttons"`
}

// Dialog is an open HTML dialog.
type Dialog struct {
	Selector string `json:"selector"`
	Text     string `json:"text"`
	Alert    bool   `json:"alert"`
}

// Key is what a field is called: its name attribute, or else its label.
func (c *Control) Key() string { return cmp.Or(c.Attributes["name"], c.Name, c.Label) }

// Words is all that describes a field, in lower case.
func (c *Control) Words() string {
	a := c.Attributes
	return strings.ToLower(strings.Join([]string{a["name"], c.Label, a["placeholder"], a["autocomplete"]}, " "))
}

// Editable reports whether a user can change the field.
func (c *Control) Editable() bool {
	_, readOnly := c.Attributes["readonly"]
	return !c.Hidden && !c.Disabled && !readOnly
}

// TakesText reports whether the field is one that a user types words into.
func (c *Control) TakesText() bool {
	return slices.Contains([]string{"text", "textarea", "richtext", "email", "url", "tel", "search", "password"}, c.Type)
}

// Ticks reports whether the field is a checkbox or a radio button.
func (c *Control) Ticks() bool { return c.Type == "checkbox" || c.Type == "radio" }

// Picks reports whether the field opens a list of options that is no select.
func (c *Control) Picks() bool {
	return c.Type == "picker" || (c.Role == "combobox" && c.Tag == "input")
}

// Submits reports whether a click on it sends the form element around it.
func (c *Control) Submits() bool { return c.Owner != "" && (c.Type == "submit" || c.Type == "image") }

// Alike reports whether nothing but their places tells two controls apart.
func (c *Control) Alike(other *Control) bool {
	return c.Role == other.Role && c.Name == other.Name && c.Type == other.Type && c.Key() == other.Key() &&
		c.URL == other.URL && c.Row == other.Row && c.Value == other.Value && c.InForm == other.InForm
}

// Navigational reports whether the control is part of the frame that pages share.
func (c *Control) Navigational() bool { return c.Region != "" && c.Region != "dialog" }

// Editable returns the fields that a user can change.
func (f *Form) Editable() []Control {
	return slices.DeleteFunc(slices.Clone(f.Fields), func(c Control) bool { return !c.Editable() })
}

// Links returns all that leads to another address.
func (s *Screen) Links() []Control {
	return slices.DeleteFunc(slices.Concat(s.Controls, s.Leads), func(c Control) bool { return c.URL == "" || c.Tag == "button" || c.Tag == "input" })
}

var inspectJS = withKit("inspect", "controls", "forms", "outline")

// Read describes what the tab shows now. No selector holds one of secrets.
func Read(tab *browser.Tab, secrets []string) (*Screen, error) {
	return Eval[*Screen](Top(tab), inspectJS, map[string]int{"lines": SnapshotLines, "controls": MaxControls}, secrets)
}

// Picture returns a PNG of the top of the page, without the elements that show one of secrets.
func Picture(tab *browser.Tab, secrets []string) ([]byte, error) {
	if len(secrets) > 0 {
		if _, err := browser.Eval[any](tab, source("conceal"), secrets); err != nil {
			return nil, err
		}
		defer func() { _, _ = browser.Eval[any](tab, source("conceal"), []string{}) }()
	}
	return stage.ScreenshotTop(tab, pictureHeight)
}
