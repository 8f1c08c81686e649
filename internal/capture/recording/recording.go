// Package recording reads a visit that the user recorded as a HAR, puts its
// answers into the store, and answers a browser's requests from them.
//
// The file is read twice, as a stream. The first reading finds the site and learns
// the secrets, so that the second writes none.
package recording

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// Recording is a HAR file that has been read once.
type Recording struct {
	// Site is the first page of the site, or the root of its origin where no page was recorded.
	Site *url.URL
	// At is when the recording began.
	At    time.Time
	Vault *secret.Vault
	// HasPlainPassword is true where a password is also a word of the site, and so is not masked.
	HasPlainPassword bool

	path string
	// inFile has an item for each entry, nil for one that is of no use. inTime has the others, oldest first.
	inFile, inTime []*exchange
	framed         map[string]bool
	session        session
	// shell is the last whole page of the site. It answers for the routes of its own router.
	shell *exchange
	// triedLogin is true once Candidates has offered the login's route.
	triedLogin bool
	answers
}

// exchange is a recorded request with the outcome, less the bodies.
type exchange struct {
	method string
	url    *url.URL
	kind   ledger.Kind
	at     time.Time
	// tab and frame are the writer's names for where it was made, and referer is the page's own.
	tab, frame string
	referer    *url.URL
	// page is the address that the browser showed when the request was made, or nil.
	page *url.URL

	bodyType  string
	bodyShape jsonfile.Raw
	keys      keys

	// token is what its Authorization header carried.
	token string
	// isLogin is true where a password was answered with a token, and loggedIn where a user's token was sent.
	isLogin, loggedIn bool

	status   int
	location string
	isHTML   bool
	// isWhole is true for HTML that is a document, and no fragment.
	isWhole bool
	// lacking says why the answer's body is not in the file.
	lacking string

	// stored is nil until Store has run, and for what is not kept. refused then says why.
	stored  *snapshot.Response
	refused *snapshot.Shortfall
	// unscrubbed is the body, where the store's lacks a secret that the page's scripts may need.
	unscrubbed []byte
}

// Read reads the HAR at path. The site is target's origin or, where that is nil, the first page's.
func Read(ctx context.Context, path string, target *url.URL) (*Recording, error) {
	r := &Recording{Vault: &secret.Vault{}, path: path, framed: map[string]bool{}, session: newSession()}
	err := readFile(ctx, path, func(e *entry) error {
		x := r.survey(e)
		if r.inFile = append(r.inFile, x); x != nil {
			r.inTime = append(r.inTime, x)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(r.inTime) == 0 {
		return nil, command.Hint(fmt.Errorf("%s holds no request to a web site", path), "%s", HowToRecord)
	}
	r.sortByTime()
	r.findFrames()
	if r.Site = r.findSite(target); r.Site == nil {
		return nil, command.Hint(fmt.Errorf("%s holds no page or call of %s", path, originOr(target, "any site")),
			"give no URL, or one on the origin that was recorded; it begins with %s", weburl.Origin(r.inTime[0].url))
	}
	r.placeOnPages()
	r.settleSession()
	return r, nil
}

// Release frees the requests, which take much memory. The recording answers none afterwards.
func (r *Recording) Release() { r.inFile, r.inTime, r.answers = nil, nil, answers{} }

func originOr(u *url.URL, otherwise string) string {
	if u == nil {
		return otherwise
	}
	return weburl.Origin(u)
}

// survey notes what an entry is, and learns its secrets.
func (r *Recording) survey(e *entry) *exchange {
	request, dir := e.requestHeader(), filepath.Dir(r.path)
	x := &exchange{
		method: strings.ToUpper(cmp.Or(e.Request.Method, http.MethodGet)), kind: e.kind(request), at: e.startedAt(),
		tab: e.Page, frame: e.Frame, status: max(0, e.Response.Status),
	}
	isPreflight := x.method == http.MethodOptions && (request.Get("Access-Control-Request-Method") != "" || e.Type == "preflight")
	if x.url = addressOf(e.Request.URL); x.url == nil || isPreflight {
		return nil
	}
	x.referer, _ = weburl.Absolute(request.Get("Referer")) // most requests of a strict site have none
	sent := e.requestBody(dir)
	if x.keys = keysOf(x.method, x.url, sent); len(sent) > 0 {
		x.bodyType, x.bodyShape = browser.BodyShape(request.Get("Content-Type"), sent)
	}
	var body []byte
	if body, x.lacking = e.responseBody(dir); x.status == http.StatusNotModified && x.lacking == "" {
		x.status = http.StatusOK // the writer has put in the body from the browser's cache
	}
	answer := &snapshot.Response{Status: x.status, Header: e.responseHeader(body)}
	x.location, x.isHTML = answer.Location(), answer.IsHTML(body)
	if x.isHTML {
		x.isWhole = wholeDocument.Match(body[:min(len(body), 1024)])
		r.noteFrames(x.url, body)
	}
	if !x.kind.IsPage() && x.kind != ledger.KindData { // a library's source is full of the word token
		body = nil
	}
	r.learnSecrets(e, x, request, sent, answer.Header, body)
	return x
}

// addressOf is nil for data:, blob: and an extension's own files.
func addressOf(text string) *url.URL {
	plain, isSocket := strings.CutPrefix(text, "ws")
	if isSocket {
		text = "http" + plain
	}
	u, err := weburl.Absolute(text)
	if err != nil {
		return nil
	}
	if u = weburl.Resource(u); isSocket {
		u.Scheme = strings.Replace(u.Scheme, "http", "ws", 1)
	}
	return u
}

// sortByTime gives an entry with no time that of the one before it.
func (r *Recording) sortByTime() {
	first := slices.IndexFunc(r.inTime, func(x *exchange) bool { return !x.at.IsZero() })
	last := time.Now().UTC()
	if first >= 0 {
		last = r.inTime[first].at
	}
	for _, x := range r.inTime {
		x.at = cmp.Or(x.at, last)
		last = x.at
	}
	slices.SortStableFunc(r.inTime, func(a, b *exchange) int { return a.at.Compare(b.at) })
	r.At = r.inTime[0].at.Truncate(time.Second)
}
