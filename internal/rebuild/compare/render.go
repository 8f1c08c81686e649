package compare

import (
	"context"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/camera"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/controls"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
)

// sides is a page in two tabs. A side has no Visit where its page could not be shown.
type sides struct {
	original, rebuild *controls.Side
	// failure is why the rebuild could not.
	failure error
}

// visitBoth loads the original and the rebuild side by side.
func (s *scoring) visitBoth(p *page, size browser.Size, phone bool) (*sides, error) {
	if _, err := s.camera.Browser(); err != nil {
		return nil, err
	}
	original, err := s.camera.Replay(s.Blueprint, p.URL)
	if err != nil {
		return nil, err
	}
	side := func(subject camera.Subject) *controls.Side {
		return &controls.Side{Load: func() (*camera.Visit, error) { return s.camera.Visit(subject, size, phone) }}
	}
	both := &sides{original: side(original), rebuild: side(s.subject(p))}
	var loading sync.WaitGroup
	// With no replay, less is compared, and that is listed.
	loading.Go(func() { both.original.Visit, _ = both.original.Load() })
	both.rebuild.Visit, both.failure = both.rebuild.Load()
	loading.Wait()
	if s.ctx.Err() != nil {
		both.close()
		return nil, context.Cause(s.ctx)
	}
	return both, nil
}

func (b *sides) close() {
	b.original.Close()
	b.rebuild.Close()
}

func (p *page) desktopSize() browser.Size {
	if !p.isScreen() {
		return browser.DesktopSize
	}
	desktop := p.screen.Render.View(snapshot.Desktop)
	return browser.Size{Width: desktop.Width, Height: desktop.Height}
}

// render reads what a browser makes of the rebuilt page, and then presses a screen's controls.
func (s *scoring) render(p *page) error {
	both, err := s.visitBoth(p, p.desktopSize(), false)
	if err != nil {
		return err
	}
	defer both.close()
	p.rendered = true
	var read *camera.Reading
	if both.failure == nil {
		read, both.failure = both.rebuild.Visit.Read()
	}
	if both.failure != nil {
		p.fail(propertyRender, "a page", both.failure.Error())
		return nil
	}
	if original := both.original.Visit; original != nil {
		p.replayed, _ = original.Read() // without it, nothing is excused
		p.originalRequests = append(p.originalRequests, original.Missing()...)
	}
	p.rebuilt, p.errors, p.requests = read.Page, read.Errors, append(p.requests, both.rebuild.Visit.Attempts()...)
	p.checkArrival(read.URL)
	if p.fault != nil || !p.isScreen() || !s.asks(finding.Controls) {
		return nil
	}
	return s.pressControls(p, both)
}
