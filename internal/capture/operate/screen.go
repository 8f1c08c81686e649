// Package operate reads what a browser tab shows, and works it as a user would:
// it names controls, reads forms, and finds, clicks and types into elements, in
// frames and open shadow roots too.
package operate

import (
	"cmp"
	"embed"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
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
	Dialogs  []Dialog `json:"dialogs"`
	// Shape is the set of tags and classes that the page's template uses.
	Shape []string `json:"shape"`
}

// Control is a link, a button or a field.
type Control struct {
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
	URL    string `json:"url"`
	// Row is the text of the table row or list item around a link or a button.
	Row      string `json:"row"`
	Hidden   bool   `json:"hidden"`
	Disabled bool   `json:"disabled"`
	InForm   bool   `json:"in_form"`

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

//go:embed js/*.js
var scripts embed.FS

// source is a script's function expression.
func source(name string) string {
	text, err := scripts.ReadFile("js/" + name + ".js")
	if err != nil {
		panic(err) // the names are constants
	}
	return expression(string(text))
}

// expression is a file's function without the semicolon that may end it.
func expression(function string) string { return strings.TrimSuffix(strings.TrimSpace(function), ";") }

// withKit is the first script with the shared ones, then the others, as its leading arguments.
func withKit(first string, others ...string) string {
	args := []string{"(() => { const shield = " + source("shield") + "(), roles = " + source("roles") + "(shield); " +
		"return {shield, roles, names: " + source("names") + "(roles, shield), selectors: " + source("selectors") + "(shield)}; })()"}
	for _, name := range others {
		args = append(args, source(name))
	}
	return source(first) + ".bind(null, " + strings.Join(args, ", ") + ")"
}

var inspectJS = withKit("inspect", "controls", "forms", "outline")

// Read describes what the tab shows now. No selector holds one of secrets.
func Read(tab *browser.Tab, secrets []string) (*Screen, error) {
	return browser.Eval[*Screen](tab, inspectJS, map[string]int{"lines": SnapshotLines, "controls": MaxControls}, secrets)
}

// Picture returns a PNG of the top of the page, without the elements that show one of secrets.
func Picture(tab *browser.Tab, secrets []string) ([]byte, error) {
	if len(secrets) > 0 {
		if _, err := browser.Eval[any](tab, source("conceal"), secrets); err != nil {
			return nil, err
		}
		defer func() { _, _ = browser.Eval[any](tab, source("conceal"), []string{}) }()
	}
	return tab.ScreenshotTop(pictureHeight)
}
