package observe

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// PhonePage says how the server answers a phone.
type PhonePage struct {
	// Asked is true where the page's Vary or Accept-CH made us ask for it as a phone.
	Asked bool `json:"asked"`
	// Differs is true where the phone was sent elsewhere, or got other elements or words.
	Differs bool `json:"differs"`
}

var phonePage = define("phone-page", blueprint.SectionScreens, ofWhole(func(s *Source) (page PhonePage, _ error) {
	if s.render == nil {
		return page, errNothing
	}
	desktop, phone := s.documentOf(snapshot.Desktop), s.documentOf(snapshot.Mobile)
	if page.Asked = desktop != "" && phone != "" && desktop != phone; !page.Asked {
		return page, nil
	}
	var outlines []string
	for _, id := range []string{desktop, phone} {
		answer, err := Open(s.store, id)
		if err != nil {
			return page, err
		}
		outlines = append(outlines, answer.outline())
	}
	page.Differs = outlines[0] != outlines[1]
	return page, nil
}))

// documentOf returns the id of the answer that a view got for the render's own URL, or "".
func (s *Source) documentOf(view string) string {
	address, _, _ := strings.Cut(s.render.URL, "#")
	for _, a := range s.render.Requests {
		if a.Kind == ledger.KindDocument && a.URL == address && slices.Contains(a.Views, view) {
			return a.SnapshotID
		}
	}
	return ""
}

// outline is a response's elements and words. It leaves out what changes with each load: scripts, attributes and figures.
func (s *Source) outline() string {
	root, err := s.dom()
	if s.response.Location() != "" || err != nil {
		return s.response.Location()
	}
	var b strings.Builder
	for n := range root.Descendants() {
		switch {
		case n.Type == html.ElementNode:
			b.WriteString("<" + n.Data)
		case n.Type == html.TextNode && !htmltree.Is(n.Parent, "script"):
			b.WriteString(strings.Join(strings.FieldsFunc(n.Data, func(r rune) bool { return !unicode.IsLetter(r) }), ""))
		}
	}
	return b.String()
}
