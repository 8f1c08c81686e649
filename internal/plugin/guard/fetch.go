package guard

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/terminal"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/plugin/guard/effects"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/policy/pace"
)

// maxWait is the longest that a tool call is held back for a pause.
const maxWait = 5 * time.Second

// admit lets one request through if the evidence allows it. By then it is
// charged and in the ledger, and its pause is over.
func (r *run) admit(ctx context.Context, f effects.Fetch) *effects.Objection {
	u, err := target(f.URL)
	if err != nil {
		return &effects.Objection{Reason: "the URL cannot be allowed: " + err.Error(), Instead: "give a whole http or https URL with no credentials"}
	}
	origin := weburl.Origin(u)
	evidence, err := r.evidenceFor(origin)
	if err != nil {
		return &effects.Objection{Reason: "there is no usable evidence: " + err.Error(), Instead: classifyFirst(u)}
	}
	line := ledger.Line{Event: ledger.Request, Method: f.Method, URL: u.String(), Kind: ledger.KindAgent}
	d := decideAsServed(evidence, u)
	if d.Allowed() {
		if d, err = r.spend(ctx, evidence, u, line); err != nil {
			return &effects.Objection{Reason: "the request could not be charged: " + err.Error(), Instead: "mend that, then try again"}
		}
	}
	if d.Allowed() {
		return nil
	}
	// What the agent tries elsewhere is none of this site's ledger's business.
	if d.Reason != authz.OtherOrigin {
		line.Event, line.Reason, line.Detail = ledger.Refused, d.Reason, d.Detail
		_ = ledger.Append(filepath.Join(r.state, ledger.File), line) // the call is blocked either way
	}
	return &effects.Objection{Reason: fmt.Sprintf("%s: %s (%s)", u, d.Detail, d.Reason), Instead: alternative(d, u)}
}

func target(raw string) (*url.URL, error) {
	_, rest, _ := strings.Cut(raw, "//")
	if authority := rest[:strings.IndexAny(rest+"/", "/?#")]; strings.ContainsAny(authority, `@\`) {
		return nil, errors.New("it holds a user name or password")
	}
	u, err := weburl.Absolute(raw)
	if err != nil {
		return nil, err
	}
	return weburl.Resource(u), nil
}

// decideAsServed also judges the path that a server makes of /a/%2e%2e//b.
func decideAsServed(e *authz.Evidence, u *url.URL) authz.Decision {
	now := time.Now()
	if d := e.Decide(u, now); !d.Allowed() {
		return d
	}
	served := *u
	if served.Path, served.RawPath = path.Clean(u.Path), ""; served.Path != "/" && (strings.HasSuffix(u.Path, "/") || strings.HasSuffix(u.Path, "/.")) {
		served.Path += "/"
	}
	return e.Decide(&served, now)
}

// evidenceFor prefers authz.json, then any other evidence in the state folder that covers origin.
func (r *run) evidenceFor(origin string) (*authz.Evidence, error) {
	covers := func(e *authz.Evidence) bool { return e.InScope(origin) || e.Find(origin) != nil }
	main, err := authz.ReadEvidence(filepath.Join(r.state, authz.EvidenceFile))
	if err == nil && covers(main) || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return main, err
	}
	entries, _ := os.ReadDir(r.state) // err already says what is missing
	for _, entry := range entries {
		if name := entry.Name(); filepath.Ext(name) == ".json" && name != authz.EvidenceFile && name != authz.BudgetFile {
			if e, err := authz.ReadEvidence(filepath.Join(r.state, name)); err == nil && covers(e) {
				return e, nil
			}
		}
	}
	return main, err
}

// spend waits out the origin's pause, charges the request and logs it.
func (r *run) spend(ctx context.Context, e *authz.Evidence, u *url.URL, line ledger.Line) (d authz.Decision, err error) {
	origin, page := weburl.Origin(u), mayBePage(u)
	limits, budgetFile := e.LimitsFor(origin), filepath.Join(r.state, authz.BudgetFile)
	if budget, err := authz.ReadBudget(budgetFile); err == nil && !budget.Afford(origin, limits, false).Allowed() {
		return budget.Afford(origin, limits, false), nil
	}
	latest := time.Now().Add(maxWait)
	waiting, cancel := context.WithDeadline(ctx, latest)
	defer cancel()
	turn, err := pace.Take(waiting, origin)
	if errors.Is(err, context.DeadlineExceeded) {
		return authz.Denied(authz.RateLimited, "another process is sending to this origin; retry in %v", maxWait), nil
	} else if err != nil {
		return d, err
	}
	defer turn.Release()
	due := turn.Due(limits.Pauses(), page)
	if due.After(latest) {
		return authz.Denied(authz.RateLimited, "the origin's pause is not over; retry in %.0f s, at %s",
			math.Ceil(time.Until(due).Seconds()), due.Add(time.Second).Format(time.RFC3339)), nil
	}
	if err := pace.SleepUntil(ctx, due); err != nil {
		return d, err
	}
	budget, err := authz.UpdateBudget(budgetFile, func(b *authz.Budget) { d = b.Charge(origin, limits, false) })
	if err != nil || !d.Allowed() {
		return d, err
	}
	line.Run, line.Terms = budget.Run, e.LedgerTerms(origin)
	if err := errors.Join(turn.Start(page), ledger.Append(filepath.Join(r.state, ledger.File), line)); err != nil {
		return d, err
	}
	// The hook is gone before the request ends, so the next pause counts from here.
	return d, turn.Finish()
}

var assetEndings = []string{".css", ".js", ".mjs", ".json", ".xml", ".txt", ".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".woff", ".woff2"}

// mayBePage says whether the longer pause, between page documents, applies.
func mayBePage(u *url.URL) bool {
	return !slices.Contains(assetEndings, strings.ToLower(path.Ext(u.Path)))
}

func classifyFirst(u *url.URL) string {
	return fmt.Sprintf("if the user wants this site examined, classify it first: %s --url %s", issuer(), terminal.Quote(weburl.Origin(u)))
}

func alternative(d authz.Decision, u *url.URL) string {
	switch d.Reason {
	case authz.OtherOrigin, authz.EvidenceExpired, authz.RobotsUnknown:
		return classifyFirst(u)
	case authz.RateLimited:
		return "send the same request at that time"
	}
	return "work from what is stored, and record the rest as an observation gap; only the user can loosen the policy"
}
