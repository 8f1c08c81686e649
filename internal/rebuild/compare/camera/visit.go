package camera

import (
	_ "embed"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/stage"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/content"
)

var (
	//go:embed errors.js
	errorsJS string
	//go:embed read.js
	readJS string
)

const askForErrors = "esb-errors"

// Visit is a page in a tab of its own, as a visitor finds it. Once the page has arrived the
// tab is sealed: it cannot be left, and sends nothing but requests for code, styles and fonts.
type Visit struct {
	*browser.Tab
	Phone   bool
	subject Subject
	sealed  atomic.Bool
}

// Visit loads a page. A phone has a touch screen and no mouse.
func (c *Camera) Visit(s Subject, size browser.Size, phone bool) (*Visit, error) {
	b, err := c.Browser()
	if err != nil {
		return nil, err
	}
	v := &Visit{subject: s, Phone: phone}
	opts := browser.TabOptions{Size: size, Mobile: phone, Replay: s.Replayed, Review: v.review, Steady: true, Traffic: browser.NewTraffic()}
	if v.Tab, err = b.Open(s.Gate, opts); err != nil {
		return nil, err
	}
	if err = v.BeforeEachPage(errorsJS, askForErrors); err == nil {
		err = v.arrive()
	}
	if err != nil {
		v.Close()
		return nil, err
	}
	return v, nil
}

func (v *Visit) arrive() error {
	v.sealed.Store(false)
	defer v.sealed.Store(true)
	if err := v.Navigate(v.subject.URL); err != nil {
		return err
	}
	return stage.Uncover(v.Tab)
}

func (v *Visit) review(req *gate.Request) *authz.Decision {
	isPage := req.Kind == ledger.KindDocument
	switch {
	case isPage && v.sealed.Load(), isPage && lexicon.ChangesState(req.URL) && *req.URL != *weburl.Resource(v.subject.URL):
		return new(authz.Denied(authz.NotNeeded, "the page may not be left"))
	case v.sealed.Load():
		// A dialog's code may be loaded on demand.
		isCode := slices.Contains([]ledger.Kind{ledger.KindScript, ledger.KindStylesheet, ledger.KindFont}, req.Kind) && weburl.IsFile(req.URL)
		req.StoredOnly = req.Method != http.MethodGet || !isCode
	}
	return nil
}

// Reading is what a visited page holds.
type Reading struct {
	// URL is where the page's scripts left the address bar.
	URL *url.URL
	*content.Page
	// Errors are those that its scripts left uncaught.
	Errors []string
}

// Read returns the page as it is now.
func (v *Visit) Read() (*Reading, error) {
	read, err := browser.Eval[struct {
		URL    string   `json:"url"`
		HTML   string   `json:"html"`
		Errors []string `json:"errors"`
	}](v.Tab, readJS, askForErrors)
	if err != nil {
		return nil, err
	}
	at, err := weburl.Absolute(read.URL)
	if err != nil { // it is one of the browser's own error pages
		at = v.subject.URL
	}
	root, err := html.Parse(strings.NewReader(read.HTML))
	if err != nil {
		return nil, err
	}
	return &Reading{URL: at, Page: content.Read(root, at), Errors: read.Errors}, nil
}
