package live

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/page"
)

// maxLists is how many drawn lists are opened in one look.
const maxLists = 30

// survey is look, after each drawn list in a form was opened once to read its options.
func (s *Session) survey(actions []*form.Action) (*view, error) {
	v, err := s.look(actions)
	if err != nil {
		return nil, err
	}
	var closed []*form.Element
	for _, members := range form.Forms(v.Elements) {
		// A list on its own is a search box or a language switch.
		if form.SendButton(members) != nil || len(form.Questions(members)) > 2 {
			closed = append(closed, slices.DeleteFunc(members, func(e *form.Element) bool { return !v.hidesOptions(e) })...)
		}
	}
	if len(closed) == 0 {
		return v, nil
	}
	for _, e := range closed[:min(len(closed), maxLists)] {
		err := s.withList(v, e, func(l *openList) error { return l.tell("keep") })
		if err := unlessGone(err); err != nil {
			return nil, err
		}
	}
	return s.look(actions)
}

// hidesOptions reports whether the element has to be opened to tell what it offers.
func (v *view) hidesOptions(e *form.Element) bool {
	mayBeList := e.Type == form.DrawnList || (e.IsBox() && e.Name() == "" && page.OpensList(v.NodeOf(e)))
	// A list that was empty may depend on another, which has been answered since.
	known := v.state[e].Opened && (len(e.Options) > 0 || e.IsBox())
	return mayBeList && inSight(e) && !e.Locked() && !known
}

// chosenIn returns the option that a closed list shows, or "" for its prompt. typed is the value of its input.
func (v *view) chosenIn(e *form.Element, typed string) string {
	d := v.Drawn(e)
	if d.Carrier != nil && v.nodes[d.Carrier].Value == "" {
		return ""
	}
	shown := cmp.Or(typed, v.DocumentOf(e).Shows(d))
	if len(e.Options) == 0 && d.Carrier == nil && typed == "" && v.nodes[d.Handle].Opened {
		return ""
	}
	// The face may also show a button to clear it.
	chosen := ""
	for _, o := range e.Options {
		if option := string(o); gist(option) == gist(shown) {
			return option
		} else if len(option) > len(chosen) && strings.HasPrefix(shown, option+" ") {
			chosen = option
		}
	}
	// An option that a search found is not among those that were read.
	if chosen == "" && (d.Carrier != nil || typed != "" || len(e.Options) == 0) {
		return shown
	}
	return chosen
}

// openList is a drawn list, or a box with suggestions, while its options show.
type openList struct {
	tab      *browser.Tab
	handle   *operate.Element
	searches bool // typing narrows it
}

// withList opens a list, uses it and closes it again.
func (s *Session) withList(v *view, e *form.Element, use func(*openList) error) error {
	handle := v.NodeOf(e)
	face := handle
	if d := v.Drawn(e); d != nil {
		handle, face = d.Handle, d.Face
	}
	l := &openList{tab: s.tab, searches: handle.Data == "input" && !htmltree.Has(handle, "readonly")}
	var err error
	if l.handle, err = v.hold(handle); err != nil {
		return err
	}
	if err := l.open(v, face); err != nil {
		return err
	}
	return cmp.Or(use(l), l.close())
}

func (l *openList) tell(verb string) error {
	_, err := operate.Eval[int](l.handle.Frame(), optionsJS, l.handle, verb, "")
	return err
}

// How long a list may take to open, or to fade out.
const (
	listLooks        = 5
	betweenListLooks = 100 * time.Millisecond
)

// await waits a little for the list's options to show or to go, and reports whether they did.
func (l *openList) await(open bool) (bool, error) {
	for range listLooks {
		if err := l.tab.Settle(); err != nil {
			return false, err
		}
		count, err := operate.Eval[int](l.handle.Frame(), optionsJS, l.handle, "count", "")
		if err != nil || (count > 0) == open {
			return err == nil, err
		}
		time.Sleep(betweenListLooks)
	}
	return false, nil
}

func (l *openList) open(v *view, face *html.Node) error {
	target, err := v.hold(face)
	if err != nil {
		return err
	}
	if err := cmp.Or(l.tell("before"), target.Click()); err != nil {
		return err
	}
	// Some lists open to the keyboard alone.
	if opened, err := l.await(true); opened || err != nil || !l.searches || l.handle.Focus() != nil {
		return err
	}
	if err := l.tab.Press(browser.ArrowDown); err != nil {
		return err
	}
	_, err = l.await(true)
	return err
}

// close tries Escape last, since that may also close a dialog around the form.
func (l *openList) close() error {
	if err := l.handle.Leave(); err != nil {
		return err
	}
	if closed, err := l.await(false); closed || err != nil {
		return err
	}
	if err := l.tab.Press(browser.Escape); err != nil {
		return err
	}
	_, err := l.await(false)
	return cmp.Or(err, l.handle.Leave())
}

var errNoOption = errors.New("the list shows no such option")

// pick clicks the option, and searches for it if a long list leaves it out.
func (l *openList) pick(text string) error {
	option, err := l.handle.Frame().Hold(optionsJS, l.handle, "find", text)
	if errors.Is(err, operate.ErrGone) && l.searches && l.handle.Type(text) == nil {
		if _, err := l.await(true); err != nil {
			return err
		}
		if option, err = l.handle.Frame().Hold(optionsJS, l.handle, "find", text); err != nil {
			_ = l.handle.Type("") // what was searched for is no answer
		}
	}
	if errors.Is(err, operate.ErrGone) {
		return errNoOption
	}
	if err != nil {
		return err
	}
	return option.Click()
}

// choose answers a list as a visitor does. A select whose replacement cannot be worked is set directly.
func (s *Session) choose(v *view, f *Field) error {
	e := f.element
	native := e.Tag == "select"
	if d := v.Drawn(e); d != nil && d.Handle != nil && (!native || f.tries == 1) {
		err := s.withList(v, e, func(l *openList) error { return l.pick(f.Want) })
		if f.lacksOption = errors.Is(err, errNoOption) && !native; !errors.Is(err, errNoOption) {
			return err
		}
	}
	if !native {
		return nil
	}
	list, err := v.hold(v.NodeOf(e))
	if err != nil {
		return err
	}
	_ = list.Focus() // a hidden select takes none
	return cmp.Or(list.Choose(f.Want), list.Leave())
}

// takeSuggestion clicks the suggestion that is the typed text. Some boxes keep nothing else.
func (s *Session) takeSuggestion(box *operate.Element, text string) error {
	l := &openList{tab: s.tab, handle: box}
	if _, err := l.await(true); err != nil {
		return err
	}
	if err := l.pick(text); !errors.Is(err, errNoOption) {
		return err
	}
	return nil
}
