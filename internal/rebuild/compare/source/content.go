package source

import (
	"bytes"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/content"
)

// Served is the content of a page as the server sent it.
func (s *Source) Served(page *coverage.Page) (*content.Page, error) {
	answer, err := s.Store.Response(page.SnapshotID)
	if err != nil {
		return nil, s.Damaged(err)
	}
	return s.content(page.URL, answer.Body, answer.ParseHTML)
}

// Seen is the content of a page as the browser left it, less the texts that no view shows, which it also returns.
func (s *Source) Seen(r *snapshot.Render) (seen *content.Page, hidden []string, err error) {
	seen, err = s.content(r.URL, r.DOM, func(dom []byte) (*html.Node, error) { return html.Parse(bytes.NewReader(dom)) })
	if err != nil {
		return nil, nil, err
	}
	hidden = seen.Texts
	for _, view := range r.Views {
		layout, err := s.Store.Layout(view.Layout)
		if err != nil {
			return nil, nil, s.Damaged(err)
		}
		// Each view may show the same texts again.
		if rest := content.Without(seen.Texts, content.Shown(layout)); view.Name != snapshot.Dark {
			hidden = content.Without(hidden, content.Without(hidden, rest))
		}
	}
	seen.Texts = content.Without(seen.Texts, hidden)
	return seen, hidden, nil
}

func (s *Source) content(address, hash string, parse func([]byte) (*html.Node, error)) (*content.Page, error) {
	at, err := weburl.Absolute(address)
	if err != nil {
		return nil, s.Damaged(err)
	}
	var body []byte
	if hash != "" {
		if body, err = s.Store.Body(hash); err != nil {
			return nil, s.Damaged(err)
		}
	}
	root, err := parse(body)
	if err != nil { // it is nested too deeply to be read
		root = &html.Node{}
	}
	return content.Read(root, at), nil
}
