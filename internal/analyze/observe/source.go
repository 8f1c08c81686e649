// Package observe turns stored snapshots into facts. A fact's value is
// a pure function, its method, of one snapshot and a locator, so re-checking a
// fact is running that function again.
package observe

import (
	"bytes"
	"cmp"
	"errors"
	"net/url"
	"sync"
	"time"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/analyze/tech"
	"github.com/extract-system-blueprint/esb/internal/base/contain"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// errNothing is what a method returns where the snapshot has nothing of its kind.
var errNothing = errors.New("the snapshot holds nothing there")

// Source is one Response or Render, with what has been parsed of it so far.
type Source struct {
	store      *snapshot.Store
	id         string
	url        *url.URL
	capturedAt time.Time
	response   *snapshot.Response // one of these two is set
	render     *snapshot.Render

	body func() ([]byte, error)
	// thinJSON is the body, less the items of its long lists that add nothing to its shape.
	thinJSON func() ([]byte, error)
	dom      func() (*html.Node, error)
	tree     func() (*pagetree.Tree, error)
	signals  []tech.Signal    // nil until they are looked for
	pages    map[string]*page // by view
	// failure is the first error, other than errNothing, of the facts that were taken.
	failure error
	// fault is the first panic of a method. It costs the page a gap, and not the run.
	fault error
}

// Open reads the Response or Render with that id. A Source serves one goroutine.
func Open(store *snapshot.Store, id string) (s *Source, err error) {
	s = &Source{store: store, id: id, pages: map[string]*page{}}
	var address, hash string
	if snapshot.IsRender(id) {
		if s.render, err = store.Render(id); err != nil {
			return nil, err
		}
		address, hash, s.capturedAt = s.render.URL, s.render.DOM, s.render.CapturedAt
	} else {
		if s.response, err = store.Response(id); err != nil {
			return nil, err
		}
		address, hash, s.capturedAt = s.response.URL, s.response.Body, s.response.CapturedAt
	}
	s.body = sync.OnceValues(func() ([]byte, error) { return s.stored(hash) })
	s.thinJSON = sync.OnceValues(func() ([]byte, error) {
		body, err := s.body()
		return shape.Thin(body), err
	})
	s.dom, s.tree = sync.OnceValues(s.parse), sync.OnceValues(s.buildTree)
	s.url, err = weburl.Absolute(address)
	return s, err
}

func (s *Source) note(err error) {
	if s.failure == nil && !errors.Is(err, errNothing) {
		s.failure = err
	}
}

// try runs work on the source, and notes its panic.
func (s *Source) try(work func()) { s.fault = cmp.Or(s.fault, contain.Panic(work)) }

func (s *Source) stored(hash string) ([]byte, error) {
	if hash == "" {
		return nil, nil
	}
	return s.store.Body(hash)
}

// parse returns a response's HTML, or a render's DOM.
func (s *Source) parse() (root *html.Node, err error) {
	body, err := s.body()
	switch {
	case err != nil:
		return nil, err
	case s.render != nil && s.render.DOM != "":
		root, err = html.Parse(bytes.NewReader(body))
	case s.response != nil && s.response.IsHTML(body):
		root, err = s.response.ParseHTML(body)
	}
	if root == nil || err != nil { // no page, or one nested past the parser's limit
		return nil, errNothing
	}
	return root, nil
}

// page returns a render's desktop view, or else the HTML: a response's, or that of a login, which has no views.
func (s *Source) page() (*page, error) {
	if s.render != nil && len(s.render.Views) > 0 {
		return s.view(snapshot.Desktop)
	}
	if s.pages[""] == nil {
		root, err := s.dom()
		if err != nil {
			return nil, err
		}
		at := s.url
		if s.render != nil {
			if at, err = weburl.Absolute(s.render.FinalURL); err != nil {
				return nil, errNothing
			}
		}
		s.pages[""] = newPage(root, at)
	}
	return s.pages[""], nil
}

// view returns one view of a render.
func (s *Source) view(name string) (*page, error) {
	if s.render == nil || s.render.View(name) == nil {
		return nil, errNothing
	}
	if s.pages[name] == nil {
		view := s.render.View(name)
		layout, err := s.store.Layout(view.Layout)
		if err != nil {
			return nil, err
		}
		if len(layout.Nodes) == 0 {
			return nil, errNothing
		}
		s.pages[name] = newRenderedPage(layout, view, s.url)
	}
	return s.pages[name], nil
}
