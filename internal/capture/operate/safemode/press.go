package safemode

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
)

// Press is an element that is about to be pressed.
type Press struct {
	// Judged is the control as Screen showed it when it was chosen, and Now as it is.
	Judged *operate.Control
	Screen *operate.Screen
	Now    *operate.Sight
	// Permitted is the form that was judged as a whole, or nil.
	Permitted *operate.Form
	// ByKey says that Enter or a script sends the form, through its first button.
	ByKey bool
	// Own is a text of the run's own record, which is no label wherever it stands.
	Own string
}

const otherForm = "it would send a form that safe mode has not allowed"

var figures = regexp.MustCompile(`\d+`)

// Objection says why the element must not be pressed, or is "".
func (p Press) Objection() string {
	now := p.Now.Control
	if figures.ReplaceAllString(now.Name, "") != figures.ReplaceAllString(p.Judged.Name, "") && !p.ByKey {
		return `it has come to say "` + now.Name + `"`
	}
	if p.Own != "" && strings.Contains(now.Name, p.Own) {
		now.Name = ""
	}
	if reason := Button(&now); reason != "" && !p.ByKey {
		return reason
	}
	switch f := p.Now.Form; {
	case f != nil && (p.ByKey || now.Submits()):
		return p.sending(f)
	case p.Permitted == nil && intent.FormButtons(p.Screen)[now.Handle] && !intent.LogsIn(&now) && !p.opensOwn():
		return otherForm
	}
	return ""
}

// opensOwn reports whether it is a button in the row of the run's own record.
func (p Press) opensOwn() bool {
	return p.Own != "" && strings.Contains(p.Now.Control.Name+p.Now.Control.Row, p.Own)
}

// sending judges the form element that the press would send.
func (p Press) sending(f *operate.Form) string {
	c := &p.Now.Control
	onlyLeads := f.Method == http.MethodGet && len(f.Editable()) == 0 && (intent.LogsIn(c) || intent.Opens(c))
	if !onlyLeads && (p.Permitted == nil || !SameTarget(p.Permitted, f)) {
		return otherForm
	}
	if first := slices.IndexFunc(f.Buttons, func(b operate.Control) bool { return b.Submits() }); first >= 0 && p.ByKey {
		if reason := Button(&f.Buttons[first]); reason != "" {
			return reason
		}
	}
	return cmp.Or(markup(f.Hints), fields(f), address(f.Action))
}

// SameTarget reports whether two forms ask the same thing of the same record.
func SameTarget(f, g *operate.Form) bool { return target(f) == target(g) }

func target(f *operate.Form) string {
	parts := []string{f.Method, Destination(f)}
	for _, c := range f.Fields {
		if name := c.Attributes["name"]; c.Type == "hidden" && (actionKey.MatchString(name) || recordField.MatchString(name)) {
			parts = append(parts, name+"="+c.Value)
		}
	}
	return strings.Join(parts, "\n")
}

// Destination is the path that a form element sends to.
func Destination(f *operate.Form) string {
	u, err := weburl.Absolute(f.Action)
	if err != nil {
		return ""
	}
	return u.Path
}
