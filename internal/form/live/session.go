// Package live opens a form in Chromium, behind the gate, to read its elements
// or to carry out a plan.
package live

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/stage"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/page"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// Session is one page in one tab.
type Session struct {
	dir     string
	gate    *gate.Gate
	browser *browser.Browser
	tab     *browser.Tab
	latch   latch
}

// Open loads --url on the terms of the command's flags, and keeps the records in dir.
func Open(c *cli.Context, dir string) (*Session, error) {
	target, err := visit.Target(c.String("url"))
	if err != nil {
		return nil, err
	}
	terms, err := visit.Terms(c)
	if err != nil {
		return nil, err
	}
	terms.Overrides.Send = c.Bool("send")
	binary, err := browser.Find(c.String("browser-bin"))
	if err != nil {
		return nil, err
	}
	s := &Session{dir: dir}
	files := gate.FilesIn(dir)
	// Each command is a run of its own, also in a folder that is used again.
	if earlier, err := authz.ReadBudget(files.Budget); err == nil && len(earlier.Spent) > 0 {
		if _, err := authz.UpdateBudget(files.Budget, (*authz.Budget).NewRun); err != nil {
			return nil, err
		}
	}
	if s.gate, err = visit.Open(c, target, gate.Config{Evidence: *authz.Issue(target, terms, time.Now()), Files: files}); err != nil {
		return nil, err
	}
	s.gate.GoLive()
	s.latch.gate = s.gate
	if s.browser, err = browser.Launch(c.Context, binary); err == nil {
		err = s.load(target)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Session) load(target *url.URL) (err error) {
	s.tab, err = s.browser.Open(s.gate, browser.TabOptions{Review: s.latch.review, Observe: s.latch.observe, Confirm: s.latch.confirm})
	if err != nil {
		return err
	}
	if err := s.tab.Navigate(target); err != nil {
		return visit.Explain(err, s.gate.Evidence())
	}
	if status := s.tab.Document().Status; status >= 400 {
		return command.Hint(fmt.Errorf("%s answered with status %d", target, status), "check that the page opens in a browser")
	}
	if _, err := stage.HideConsent(s.tab); err != nil {
		return err
	}
	if err := s.scrollToForm(); err != nil {
		return err
	}
	return s.awaitFrames()
}

// awaitFrames gives a frame a moment to draw its form, since the tab settles without a frame's timers.
func (s *Session) awaitFrames() error {
	if _, err := operate.Find(s.tab, "iframe"); err != nil {
		return unlessGone(err)
	}
	for range looks / 2 {
		v, err := s.look(nil)
		if err != nil || len(v.Documents()) == 1 || slices.ContainsFunc(v.Elements, func(e *form.Element) bool { return e.Tag == "textarea" }) {
			return err
		}
		time.Sleep(betweenLooks)
	}
	return s.tab.Settle()
}

// scrollToForm shows what waits for scrolling: a lazy frame, and rows that would be taken for honeypots.
func (s *Session) scrollToForm() error {
	for _, path := range []string{"iframe[loading=lazy], iframe[data-src]", "textarea"} {
		e, err := operate.Find(s.tab, path)
		if err == nil {
			err = cmp.Or(e.Show(), s.tab.Settle())
		}
		if err := unlessGone(err); err != nil {
			return err
		}
	}
	return nil
}

// unlessGone drops the error for an element that the page has taken away. The next look shows what is there now.
func unlessGone(err error) error {
	if errors.Is(err, operate.ErrGone) {
		return nil
	}
	return err
}

// Close ends the browser and the gate.
func (s *Session) Close() {
	if s.tab != nil {
		s.tab.Close()
	}
	if s.browser != nil {
		s.browser.Close()
	}
	s.gate.Close()
}

// Page returns the page as it is rendered now, with the options of its drawn lists.
func (s *Session) Page() (*page.Page, error) {
	s.latch.shut()
	v, err := s.survey(nil)
	if err != nil {
		return nil, err
	}
	return v.Page, nil
}

func (s *Session) screenshot(name string) (string, error) {
	png, err := stage.Screenshot(s.tab)
	if err != nil {
		return "", err
	}
	path := filepath.Join(s.dir, name)
	return path, textfile.Write(path, png)
}
