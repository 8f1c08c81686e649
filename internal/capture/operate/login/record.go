package login

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// record is what a login by password showed. A crawl begins after it, and so never sees the form or its request.
type record struct {
	render snapshot.Render
	html   string
	// kept is what the browser held before the login.
	kept   *State
	writes []pilot.Call
}

// noteForm keeps the login page before anything is typed. A nil record keeps nothing.
func (r *record) noteForm(tab *browser.Tab, address string) (err error) {
	if r == nil || r.kept != nil {
		return nil
	}
	r.render = snapshot.Render{FinalURL: address, CapturedAt: time.Now().UTC()}
	if r.html, err = browser.Eval[string](tab, "(() => document.documentElement.outerHTML)"); err != nil {
		return err
	}
	r.kept, err = Save(tab)
	return err
}

// noteOutcome adds what sending the form posted, and the names of the cookies and storage items that changed.
func (r *record) noteOutcome(tab *browser.Tab, writes []pilot.Call) error {
	if r == nil {
		return nil
	}
	r.writes = writes
	for _, a := range tab.Attempts() {
		if r.answerTo(a) != nil {
			r.render.Requests = append(r.render.Requests, a)
		}
	}
	now, err := Save(tab)
	if err != nil {
		return err
	}
	for _, c := range now.Cookies {
		if !slices.ContainsFunc(r.kept.Cookies, func(old Cookie) bool { return old.Name == c.Name && old.Value == c.Value }) {
			r.render.CookieNames = append(r.render.CookieNames, c.Name)
		}
	}
	before := slices.Concat(r.kept.Origins[0].Items, r.kept.Origins[0].SessionItems)
	for _, item := range slices.Concat(now.Origins[0].Items, now.Origins[0].SessionItems) {
		if !slices.Contains(before, item) {
			r.render.StorageKeys = append(r.render.StorageKeys, item.Name)
		}
	}
	slices.Sort(r.render.CookieNames)
	slices.Sort(r.render.StorageKeys)
	return nil
}

// Store keeps a login by password as a render with no views, and returns its id. It is "" for a saved session.
// The store must scrub with the vault that Obtain was given.
func (h *Held) Store(store *snapshot.Store) (id string, err error) {
	r := h.session.record
	if r.kept == nil {
		return "", nil
	}
	if r.render.DOM, err = store.PutBody([]byte(r.html)); err != nil {
		return "", err
	}
	for i, a := range r.render.Requests {
		if answer := r.answerTo(a); answer != nil {
			if r.render.Requests[i].SnapshotID, err = storeShape(store, answer); err != nil {
				return "", err
			}
		}
	}
	// The page's own address is left to a render of it as a screen.
	r.render.URL = weburl.Origin(h.Entry) + "/#logging-in"
	err = store.PutRender(&r.render)
	return r.render.ID, err
}

// answerTo returns the answer to an attempt that the login posted, or nil.
func (r *record) answerTo(a snapshot.Attempt) *gate.Response {
	for _, w := range r.writes {
		if a.Method == http.MethodPost && w.Method == a.Method && w.URL.String() == a.URL {
			return w.Answer
		}
	}
	return nil
}

// storeShape keeps an answer's status, the names of its cookies and its JSON with every value emptied,
// so that no token is kept whatever it is called.
func storeShape(store *snapshot.Store, answer *gate.Response) (id string, err error) {
	kept := &snapshot.Response{
		Method: answer.Method, URL: answer.URL, Kind: answer.Kind, CapturedAt: answer.CapturedAt, Status: answer.Status, Header: http.Header{},
	}
	for _, name := range []string{"Content-Type", "Set-Cookie"} {
		for _, value := range answer.Header.Values(name) {
			kept.Header.Add(name, value)
		}
	}
	if strings.HasSuffix(answer.MediaType(), "json") {
		_, shape := browser.BodyShape("application/json", answer.Content)
		if kept.Body, err = store.PutBody(shape); err != nil {
			return "", err
		}
	}
	err = store.PutResponse(snapshot.Key("LOGIN", answer.URL, nil), kept)
	return kept.ID, err
}
