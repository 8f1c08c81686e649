package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/policy/pace"
)

// slot is the right to send to one origin: its lane in this process, and its
// turn among all processes.
type slot struct {
	*lane
	turn   *pace.Turn
	origin string
	limits authz.Limits
}

func (s *slot) release() {
	s.turn.Release()
	s.leave()
}

// dispatch waits for the origin's slot and sends the request.
func (g *Gate) dispatch(ctx context.Context, req *Request) (*Response, error) {
	for {
		s, err := g.takeSlot(ctx, req)
		if err != nil {
			return nil, err
		}
		resp, comeBack, err := g.useSlot(ctx, s, req)
		s.release()
		if comeBack.IsZero() {
			return resp, err
		}
		if err := pace.SleepUntil(ctx, comeBack); err != nil {
			return nil, err
		}
	}
}

func (g *Gate) takeSlot(ctx context.Context, req *Request) (*slot, error) {
	origin := weburl.Origin(req.URL)
	s := &slot{lane: g.lane(origin), origin: origin, limits: g.Evidence().LimitsFor(origin)}
	if err := s.enter(ctx, req.Kind); err != nil {
		return nil, err
	}
	var err error
	if s.turn, err = pace.Take(ctx, origin); err != nil {
		s.leave()
		return nil, err
	}
	return s, nil
}

// useSlot sends the request, or names a time to come back at.
func (g *Gate) useSlot(ctx context.Context, s *slot, req *Request) (_ *Response, comeBack time.Time, _ error) {
	// Another goroutine or process may have fetched it while this one waited.
	stored, retry, err := g.recall(req)
	if stored != nil || err != nil {
		return stored, comeBack, err
	}
	line := ledger.Line{Event: ledger.Request, Method: req.Method, URL: req.URL.String(), Kind: req.Kind, Retry: retry, Variant: g.repeatReason(req)}
	line.Page = g.countsAsPage(req)
	if err := g.admit(s, req, line.Page); err != nil {
		return nil, comeBack, err
	}
	// A page gives way during its longer pause, which styles and images can use.
	pauses := s.limits.Pauses()
	if wake := s.turn.Due(pauses, req.Kind.IsPage()).Add(-pauses.Request); time.Until(wake) > 0 && wake.After(s.turn.HeldUntil()) {
		return nil, wake, nil
	}
	resp, err := g.exchange(ctx, s, req, line, false)
	if err == nil && resp.tryAgain {
		line.Retry, line.Page = true, false
		resp, err = g.exchange(ctx, s, req, line, true)
	}
	return resp, comeBack, err
}

// countsAsPage reports whether a request shows the run a page that it does not have yet.
func (g *Gate) countsAsPage(req *Request) bool {
	knownPage := req.Hop || req.isForAnotherView() || req.renewsTokens
	return req.Kind == ledger.KindDocument && !knownPage && !req.Send && !g.aside
}

// admit refuses, before any waiting, a request that could not be sent anyway.
func (g *Gate) admit(s *slot, req *Request, page bool) error {
	if s.stopped != nil {
		return g.Refuse(*req, *s.stopped)
	}
	if lost := g.lostSession(req); lost != nil {
		return g.Refuse(*req, *lost)
	}
	if until := s.turn.HeldUntil(); time.Until(until) > maxRetryAfter {
		return g.Refuse(*req, authz.Denied(authz.RateLimited, "%s asked us to stay away until %s", s.origin, until.Format(time.RFC3339)))
	}
	if g.memory.hasEnoughVariants(req) {
		return g.Refuse(*req, authz.Denied(authz.Repeated, "%s was asked for with %d sets of headers already", req.URL.Path, maxVariants))
	}
	budget, err := g.Budget()
	if err != nil {
		return err
	}
	limits := s.limits
	if isDispensable(req.Kind) {
		// Pictures leave a share for the styles, scripts and pages that are found later.
		reserve := limits.MaxRequests/10 + max(0, limits.MaxPages-budget.Spent[s.origin].Pages)
		limits.MaxRequests -= min(reserve, limits.MaxRequests/4)
		limits.MaxBytes -= limits.MaxBytes / 5
	}
	d := budget.Afford(s.origin, limits, page)
	if d.Allowed() {
		return nil
	}
	if budget.Afford(s.origin, s.limits, page).Allowed() {
		d.Detail = "what is left of this run's budget for " + s.origin + " is kept for pages, styles and scripts"
	} else {
		d = budget.Afford(s.origin, s.limits, page)
	}
	return g.Refuse(*req, d)
}

// exchange is one request from the pause before it to the ledger line after it.
func (g *Gate) exchange(ctx context.Context, s *slot, req *Request, line ledger.Line, lastTry bool) (*Response, error) {
	if wait := time.Until(s.turn.HeldUntil()); wait > 0 {
		g.notify(fmt.Sprintf("%s asked us to slow down; waiting %v", s.origin, wait.Round(time.Second)))
	}
	if err := pace.SleepUntil(ctx, s.turn.Due(s.limits.Pauses(), req.Kind.IsPage())); err != nil {
		return nil, err
	}
	var d authz.Decision
	budget, err := authz.UpdateBudget(g.cfg.Files.Budget, func(b *authz.Budget) { d = b.Charge(s.origin, s.limits, line.Page) })
	if err != nil {
		return nil, err
	} else if !d.Allowed() {
		return nil, g.Refuse(*req, d)
	}
	line.Run, line.Sender, line.Terms = budget.Run, strconv.FormatInt(g.opened.UnixNano(), 36), g.Evidence().LedgerTerms(s.origin)
	line.Terms.Live, line.Terms.Send = g.Live(), req.Send
	if err := s.turn.Start(req.Kind.IsPage()); err != nil {
		return nil, err
	}
	if err := g.log(line); err != nil {
		return nil, err
	}
	g.memory.noteSent(req, g.cookiesFor(req.URL))
	resp := g.send(req, allowance{left: s.limits.MaxBytes - budget.Spent[s.origin].Bytes, whole: s.limits.MaxBytes})

	end := ledger.Line{Event: ledger.Response, Method: line.Method, URL: line.URL, Kind: line.Kind, Run: line.Run, At: time.Now(), Status: resp.Status, Bytes: resp.WireSize}
	end.Variant = line.Variant
	err = errors.Join(s.turn.Finish(), g.judge(s, req, resp, lastTry), g.saveEvidence())
	if resp.Failure != nil {
		end.Reason, end.Detail = resp.Failure.Reason, resp.Failure.Detail
	}
	_, charged := authz.UpdateBudget(g.cfg.Files.Budget, func(b *authz.Budget) { b.AddBytes(s.origin, resp.WireSize) })
	if end.Reason == authz.Interrupted {
		return nil, errors.Join(context.Cause(g.run), g.log(end), charged)
	}
	err = errors.Join(err, g.remember(req, resp))
	end.SnapshotID = resp.ID
	return resp, cmp.Or(err, g.log(end), charged)
}
