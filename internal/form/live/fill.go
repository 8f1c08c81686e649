package live

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/page"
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
	// Added is set if the run itself planned the field.
	Added bool `json:"added,omitzero"`
	// Skipped says why the field was left alone on purpose.
	Skipped string `json:"skipped,omitzero"`
	Problem string `json:"problem,omitzero"`

	action      *form.Action
	element     *form.Element // in the latest view that had it
	present     bool          // a visitor meets it in the latest view
	finished    bool          // it belongs to an earlier step
	tries       int
	lacksOption bool
}

// maxLooks bounds the filling of one step.
const maxLooks = form.MaxActions

// maxTries is how often a field is entered. A script may overwrite it.
const maxTries = 3

func newField(e *form.Element) *Field {
	return &Field{Index: e.Index, Control: e.Action.Control, Label: form.Shorten(e.Title(), 60), action: e.Action}
}

// text returns the value to fill in, or "" for a click.
func (f *Field) text() string {
	if f.action.Fill == nil {
		return ""
	}
	return vocab.Composed(strings.ReplaceAll(*f.action.Fill, "\r\n", "\n"))
}

// read finds the field in a view and compares what it holds. shown are the elements that a visitor meets.
func (f *Field) read(v *view, shown map[*form.Element]bool) {
	e := v.find(f.action)
	f.present, f.Skipped, f.Problem = shown[e], "", ""
	switch {
	case e == nil && f.element == nil:
		f.Problem = "none of its XPaths matches exactly one control"
		return
	case e == nil && !f.OK:
		f.Skipped = "the form no longer shows it"
		return
	case e == nil:
		return // the form has moved on by itself
	}
	f.element, f.OK, f.Label, f.Got = e, false, form.Shorten(e.Title(), 60), v.state[e].Value
	if f.Problem = f.action.Fault(e); f.Problem != "" {
		return
	}
	if f.Control == form.Click {
		if f.Want, f.Got = "checked", "unchecked"; v.state[e].Checked {
			f.Got = f.Want
		}
	} else if option, found := e.FindOption(f.text()); found {
		f.Want = option
	} else {
		f.Want = f.text()
	}
	switch f.OK = f.holdsValue(); {
	case f.OK:
	case !f.present:
		f.Skipped = cmp.Or(e.Context.Hidden, form.OutOfSight)
	case e.Locked():
		f.Problem = "it is read-only or disabled"
	case f.lacksOption, e.Tag == "select" && !slices.Contains(e.Options, form.Option(f.Want)):
		f.Problem = "it has no such option"
	case e.TooLong(f.Want):
		f.Problem = fmt.Sprintf("the value is longer than its maxlength of %d", e.MaxLength())
	case f.tries >= maxTries:
		f.Problem = "it does not keep the value"
	}
}

// holdsValue allows for a script that changes the width, the script or the punctuation of a short value.
func (f *Field) holdsValue() bool {
	reformatted := f.element.Tag != "select" && vocab.Bare(f.Want) != "" && gist(f.Got) == gist(f.Want)
	sameAddress := !strings.Contains(f.Want, "@") || vocab.Fold(f.Got) == vocab.Fold(f.Want)
	return f.Got == f.Want || (reformatted && sameAddress)
}

func gist(text string) string { return vocab.Katakana(vocab.Bare(text)) }

func (f *Field) pending() bool { return !f.OK && f.Skipped == "" && f.Problem == "" }

func (f *Field) isPostal() bool {
	e := f.element
	return e.IsBox() && (vocab.Fields.Has(e.Title(), "postal") || vocab.Fields.ScanCode(vocab.Words(e.Name())).Has("postal"))
}

// fill enters the fields of the current step, and returns the view from which they were last read back.
func (r *run) fill() (*view, error) {
	chose := false
	for range maxLooks {
		v, err := r.survey(r.actions())
		if err != nil {
			return nil, err
		}
		r.readBack(v)
		if r.planNew(v) {
			continue
		}
		batch := nextBatch(r.current())
		switch {
		case len(batch) > 0:
			chose = chose || !batch[len(batch)-1].element.IsBox()
		case chose && r.holder() == nil:
			// The box for the message may be slow to come, and a frame's timers are not waited for.
			chose = false
			time.Sleep(2 * betweenLooks)
			continue
		default:
			return v, nil
		}
		r.latch.guard(r.telltales(), r.Send && len(r.bans(v, 0)) == 0)
		for _, f := range batch {
			f.tries++
			if err := unlessGone(r.enter(v, f)); err != nil {
				return nil, fmt.Errorf("%s: %w", f.element, err)
			}
		}
		if err := r.tab.Settle(); err != nil {
			return nil, err
		}
	}
	return nil, errors.New("the form keeps changing, and was not filled")
}

func (r *run) readBack(v *view) {
	shown := map[*form.Element]bool{}
	for _, members := range form.Forms(v.Elements) {
		for _, e := range present(members) {
			shown[e] = true
		}
	}
	for _, f := range r.current() {
		f.read(v, shown)
	}
}

// nextBatch returns the fields to enter before the next look. A choice may change
// the form, and a postal code's script overwrites the address, so each ends a batch.
func nextBatch(fields []*Field) []*Field {
	todo := slices.DeleteFunc(fields, func(f *Field) bool { return !f.pending() })
	if postal := slices.DeleteFunc(slices.Clone(todo), func(f *Field) bool { return !f.isPostal() || f.tries > 0 }); len(postal) > 0 {
		return postal
	}
	if at := slices.IndexFunc(todo, func(f *Field) bool { return !f.element.IsBox() }); at >= 0 {
		return todo[:at+1]
	}
	return todo
}

func (s *Session) enter(v *view, f *Field) error {
	if f.element.IsList() {
		return s.choose(v, f)
	}
	control, err := v.hold(v.NodeOf(f.element))
	if err != nil {
		return err
	}
	if f.Control == form.Click {
		return control.Click()
	}
	suggests := page.OpensList(v.NodeOf(f.element)) && f.tries > 1
	if suggests {
		if _, err := operate.Eval[int](control.Frame(), optionsJS, control, "before", ""); err != nil {
			return err
		}
	}
	switch err = control.Type(f.Want); {
	case errors.Is(err, operate.ErrUnfocused):
		err = control.Set(f.Want)
	case err == nil && suggests:
		err = s.takeSuggestion(control, f.Want)
	}
	return cmp.Or(err, control.Leave())
}
