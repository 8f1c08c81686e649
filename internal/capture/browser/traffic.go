package browser

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// The limits of one page, across its views.
const (
	maxAttempts = 2000
	// maxVariants is how many different calls one data URL may get, and how often
	// a live page may repeat one. More is polling, or a list without end.
	maxVariants = 12
	// maxBodies is that for calls which say in their bodies what they ask for, as GraphQL's do.
	maxBodies   = 200
	maxWireTime = 3 * time.Minute
	// pollAfter is the repeat at which a call is reported as polling.
	pollAfter = 4
)

// Traffic is all that one page asked for.
type Traffic struct {
	mu           sync.Mutex
	attempts     map[string]*snapshot.Attempt // by identity
	spellings    map[string]*url.URL          // the first URL of each identity
	variants     map[string]int               // by method and path
	serverErrors map[string]bool              // by path
	wire         time.Duration
	shortfalls   []snapshot.Shortfall
	// schemeOrigins are those whose style sheets go by the preferred colour scheme. It has "" if the server does.
	schemeOrigins map[string]bool
}

// NewTraffic returns the traffic of a page that has asked for nothing yet.
func NewTraffic() *Traffic {
	return &Traffic{attempts: map[string]*snapshot.Attempt{}, spellings: map[string]*url.URL{}, variants: map[string]int{}, serverErrors: map[string]bool{}, schemeOrigins: map[string]bool{}}
}

// graphQLQuery matches a query string that holds an operation.
var graphQLQuery = regexp.MustCompile(`(^|&)(operationName=|query=(query|%7B|\{))|persistedQuery`)

var cacheBuster = regexp.MustCompile(`\b(0\.\d{8,}|\d{13}|\d{10})\b`)

// identity is the same for requests that differ only in a random number or the
// time of day, which pages add to defeat caches.
func identity(req *gate.Request) string {
	u := *req.URL
	u.RawQuery = cacheBuster.ReplaceAllStringFunc(u.RawQuery, func(text string) string {
		n, _ := strconv.ParseFloat(text, 64)
		if len(text) == 13 {
			n /= 1000
		}
		if n < 1 || time.Since(time.Unix(int64(n), 0)).Abs() < time.Hour {
			return ""
		}
		return text
	})
	return snapshot.Key(req.Method, u.String(), req.Body)
}

// admit applies the page's own limits. It respells a request that was made
// before, so that the gate finds the answer in its store.
func (t *Traffic) admit(req *gate.Request, times int, live bool) *authz.Decision {
	t.mu.Lock()
	defer t.mu.Unlock()
	id, data := identity(req), req.Kind == ledger.KindData || req.Kind == ledger.KindBeacon || req.Kind.IsPage()
	endpoint := req.Method + " " + weburl.Origin(req.URL) + req.URL.Path
	polling := func(limit int) *authz.Decision {
		return new(authz.Denied(authz.Repeated, "the page keeps calling %s; calls past the first %d were not sent", endpoint, limit))
	}
	if first := t.spellings[id]; first != nil {
		switch {
		case live && data && times > maxVariants:
			return polling(maxVariants)
		case live:
			return nil
		case data && times == pollAfter:
			t.add(snapshot.StillBusy, "the page polls "+endpoint+"; it was asked once, and later answers were not seen")
		}
		req.URL = first
		return nil
	}
	limit := maxVariants
	if req.Kind == ledger.KindData && (len(req.Body) > 0 || graphQLQuery.MatchString(req.URL.RawQuery)) {
		limit = maxBodies
	}
	switch {
	case len(t.spellings) >= maxAttempts:
		t.add(snapshot.RequestLimit, fmt.Sprintf("the page made more than %d requests; the rest were neither sent nor listed", maxAttempts))
		return new(authz.Denied(snapshot.RequestLimit, "the page made more than %d requests", maxAttempts))
	case t.wire > maxWireTime:
		return new(authz.Denied(snapshot.PageTimeout, "the page's requests had already taken %v", maxWireTime))
	case data && t.variants[endpoint] >= limit:
		return polling(limit)
	}
	t.spellings[id] = req.URL
	t.variants[endpoint]++
	return nil
}

func (t *Traffic) record(view string, req *gate.Request, resp *gate.Response, err error) {
	if err == nil && resp.MadeUpFor != nil {
		err = resp.MadeUpFor
	}
	refusal, refused := gate.AsRefusal(err)
	if err != nil && (!refused || refusal.Reason == authz.NotStored) {
		return // the tab closed, or we caused the request ourselves
	}
	schemeOrigin, heeds := "", false
	if err == nil {
		schemeOrigin, heeds = heedsScheme(req, resp)
	}
	a := snapshot.Attempt{Method: req.Method, URL: req.URL.String(), Kind: req.Kind}
	if len(req.Body) > 0 {
		a.ContentType, a.BodyShape = BodyShape(req.Header.Get("Content-Type"), req.Body)
	}
	// A script may ask for a page's own URL, and a phone may get another answer than a desktop.
	id := fmt.Sprint(identity(req), req.Kind == ledger.KindData)
	if err == nil {
		id += resp.Variant
	}
	if refused && (req.Method != http.MethodGet || refusal.Reason == authz.Repeated) {
		// One entry stands for a beacon that is sent with new values each time.
		id = fmt.Sprint(req.Method, weburl.Origin(req.URL), req.URL.Path, string(a.BodyShape))
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	if heeds {
		t.schemeOrigins[schemeOrigin] = true
	}
	if err == nil && resp.Status >= http.StatusInternalServerError && req.Kind != ledger.KindBeacon {
		t.addServerError(req, resp.Status)
	}
	if known := t.attempts[id]; refused && known != nil && known.SnapshotID != "" && !slices.Contains(known.Views, view) {
		id += view // another view got its own answer
	}
	if t.attempts[id] == nil {
		if len(t.attempts) > maxAttempts {
			return
		}
		t.attempts[id] = &a
	}
	known := t.attempts[id]
	if view != "" && !slices.Contains(known.Views, view) {
		known.Views = append(known.Views, view)
	}
	if err == nil {
		known.SnapshotID, known.Refused = resp.ID, nil
		if resp.Fresh {
			t.wire += time.Duration(resp.DurationMS * float64(time.Millisecond))
		}
	} else if known.SnapshotID == "" {
		known.Refused = shortfall(refusal)
	}
}

func heedsScheme(req *gate.Request, resp *gate.Response) (origin string, heeds bool) {
	if strings.Contains(strings.ToLower(resp.Header.Get("Accept-Ch")), "color-scheme") {
		return "", true
	}
	return weburl.Origin(req.URL), req.Kind == ledger.KindStylesheet && bytes.Contains(resp.Content, []byte("prefers-color-scheme"))
}

// addServerError names the first few calls that failed: a page may show their lack, or an error of its own.
func (t *Traffic) addServerError(req *gate.Request, status int) {
	const most = 5
	if t.serverErrors[req.URL.Path] = true; len(t.serverErrors) <= most {
		t.add(snapshot.ServerError, fmt.Sprintf("the server answered %s %s with %d %s", req.Method, req.URL.Path, status, http.StatusText(status)))
	}
}

// FallShort notes what the page lacks in all its tabs.
func (t *Traffic) FallShort(reason, format string, args ...any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.add(reason, fmt.Sprintf(format, args...))
}

func (t *Traffic) add(reason, detail string) {
	if s := (snapshot.Shortfall{Reason: reason, Detail: detail}); !slices.Contains(t.shortfalls, s) {
		t.shortfalls = append(t.shortfalls, s)
	}
}

// Attempts returns the requests, each once, by URL.
func (t *Traffic) Attempts() []snapshot.Attempt {
	t.mu.Lock()
	defer t.mu.Unlock()
	var attempts []snapshot.Attempt
	for a := range maps.Values(t.attempts) {
		attempts = append(attempts, *a)
	}
	slices.SortFunc(attempts, func(a, b snapshot.Attempt) int {
		return cmp.Or(cmp.Compare(a.URL, b.URL), cmp.Compare(a.Method, b.Method), bytes.Compare(a.BodyShape, b.BodyShape),
			cmp.Compare(a.Kind, b.Kind), slices.Compare(a.Views, b.Views))
	})
	return attempts
}

// Shortfalls returns what was noted with FallShort, and where the page's own limits were reached.
func (t *Traffic) Shortfalls() []snapshot.Shortfall {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.shortfalls)
}

// HeedsScheme reports whether the server, or a style sheet that a page of this origin cannot read, goes by the colour scheme that the visitor prefers.
func (t *Traffic) HeedsScheme(page string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.schemeOrigins) > 1 || (len(t.schemeOrigins) == 1 && !t.schemeOrigins[page])
}
