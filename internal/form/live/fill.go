package live

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// Field is one fill or click, with what was read back.
type Field struct {
	Index   int          `json:"index"`
	Control form.Control `json:"control"`
	Label   string       `json:"label"`
	Want    string       `json:"want"`
	Got     string       `json:"got"`
	OK      bool         `json:"ok"`
	// Skipped says why the field was left alone on purpose.
	Skipped string `json:"skipped,omitzero"`
	Problem string `json:"problem,omitzero"`

	action  *form.Action
	element *form.Element // in the latest view
	xpath   string
}

// rounds is how often a field is tried. A script may overwrite one, or show it only after a choice.
const rounds = 3

// read finds the field in a view and compares what it holds.
func (f *Field) read(v *view) {
	f.element, f.xpath = v.find(f.action)
	f.OK, f.Skipped, f.Problem = false, "", ""
	e := f.element
	if e == nil {
		f.Problem = "none of its XPaths matches exactly one control"
		return
	}
	f.Label, f.Got = form.Shorten(e.Title(), 60), v.state[e].Value
	if f.Problem = f.action.Fault(e); f.Problem != "" {
		return
	}
	if f.Control == form.Click {
		f.Want, f.Got = "checked", map[bool]string{true: "checked", false: "unchecked"}[v.state[e].Checked]
	} else if option, found := e.FindOption(*f.action.Fill); found {
		f.Want = option
	} else {
		f.Want = strings.ReplaceAll(*f.action.Fill, "\r\n", "\n")
	}
	// A script may change the width, the script or the punctuation of a short value.
	f.OK = f.Got == f.Want || e.IsBox() && vocab.Bare(f.Want) != "" && gist(f.Got) == gist(f.Want) && (!strings.Contains(f.Want, "@") || vocab.Fold(f.Got) == vocab.Fold(f.Want))
	switch {
	case f.OK:
	case e.Context.Hidden != "":
		f.Skipped = e.Context.Hidden
	case e.Locked():
		f.Problem = "it is read-only or disabled"
	case e.Tag == "select" && !slices.Contains(e.Options, form.Option(f.Want)):
		f.Problem = "it has no such option"
	case e.TooLong(f.Want):
		f.Problem = fmt.Sprintf("the value is longer than its maxlength of %d", e.MaxLength())
	}
}

func gist(text string) string { return vocab.Katakana(vocab.Bare(text)) }

func (f *Field) pending() bool { return !f.OK && f.Skipped == "" && f.Problem == "" }

func (f *Field) isPostal() bool {
	e := f.element
	return vocab.Fields.Has(e.Title(), "postal") || vocab.Fields.ScanCode(vocab.Words(e.Attr("name"))).Has("postal")
}

// fill enters the fields, and returns the view from which they were last read back.
func (s *Session) fill(fields []*Field, xpaths []string) (*view, error) {
	for round := 0; ; round++ {
		v, err := s.look(xpaths...)
		if err != nil {
			return nil, err
		}
		for _, f := range fields {
			f.read(v)
		}
		todo := slices.DeleteFunc(slices.Clone(fields), func(f *Field) bool { return !f.pending() })
		if len(todo) == 0 || round > rounds {
			for _, f := range todo {
				f.Problem = "it does not keep the value"
			}
			return v, nil
		}
		// The postal code has a round of its own, since its script overwrites the address.
		if postal := slices.DeleteFunc(slices.Clone(todo), func(f *Field) bool { return !f.isPostal() }); round == 0 && len(postal) > 0 {
			todo = postal
		}
		for _, f := range todo {
			if err := s.enter(f); err != nil {
				return nil, fmt.Errorf("%s: %w", f.element, err)
			}
		}
		if err := s.tab.Settle(); err != nil {
			return nil, err
		}
	}
}

func (s *Session) enter(f *Field) error {
	if f.Control == form.Click {
		return s.click(f.xpath)
	}
	focus, err := s.touch(f.xpath, "focus", "")
	switch {
	case err != nil:
		return err
	case !focus.Done || f.element.Tag == "select":
		_, err = s.touch(f.xpath, "set", f.Want)
	case f.Want == "":
		err = s.tab.Press(browser.Backspace)
	default:
		err = s.tab.Type(f.Want)
	}
	_, leaveErr := s.touch(f.xpath, "leave", "")
	return cmp.Or(err, leaveErr)
}
