package scaffold

import (
	"bytes"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// storedPage answers a visit to url with the DOM of an earlier render, in which no script may run.
// The files that it names come from the gate.
type storedPage struct {
	url  *url.URL
	html []byte
	gate *gate.Gate
}

// Answer makes a storedPage a gate.Recording.
func (p *storedPage) Answer(req *gate.Request) (*gate.Response, error) {
	if req.Kind != ledger.KindDocument || req.URL.String() != weburl.Resource(p.url).String() {
		return p.gate.Replay(*req)
	}
	header := http.Header{"Content-Type": {"text/html; charset=utf-8"}, "Content-Security-Policy": {"script-src 'none'"}}
	resp := &snapshot.Response{Method: req.Method, URL: req.URL.String(), Kind: req.Kind, Status: http.StatusOK, Header: header}
	return &gate.Response{Response: resp, Content: p.html}, nil
}

// storedDOM returns a render's DOM as HTML, with what scripts had set and HTML does not hold.
func storedDOM(store *snapshot.Store, old *snapshot.Render) ([]byte, error) {
	text, err := store.Body(old.DOM)
	if err != nil {
		return nil, err
	}
	root, err := html.Parse(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	for n := range root.Descendants() { // the marks of that capture would pass for the next one's
		n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return strings.HasPrefix(a.Key, "data-esb-") })
	}
	if old.InlineCSS != "" {
		css, err := store.Body(old.InlineCSS)
		if err != nil {
			return nil, err
		}
		restoreRules(root, string(css))
	}
	if hash := old.View(snapshot.Desktop).Styled; hash != "" {
		styled, err := store.Styled(hash)
		if err != nil {
			return nil, err
		}
		restoreValues(root, styled)
	}
	var out bytes.Buffer
	err = html.Render(&out, root)
	return out.Bytes(), err
}

// restoreRules fills the style element that CSS-in-JS leaves empty, since it inserts its rules by script.
func restoreRules(root *html.Node, css string) {
	styles := htmltree.All(root, "style")
	if i := slices.IndexFunc(styles, func(style *html.Node) bool { return style.FirstChild == nil }); i >= 0 {
		styles[i].AppendChild(&html.Node{Type: html.TextNode, Data: strings.ReplaceAll(css, "</", `<\/`)})
	}
}

// restoreValues gives fields what they held and charts their data. Elements of one tag, id and name are paired in order.
func restoreValues(root *html.Node, styled *snapshot.Styled) {
	type key struct{ tag, id, name string }
	held := map[key][]map[string]string{}
	for _, n := range styled.Nodes {
		if k := (key{n.Tag, n.Attrs["id"], n.Attrs["name"]}); n.OpenedBy == 0 {
			held[k] = append(held[k], n.Attrs)
		}
	}
	for _, n := range htmltree.All(root, "input", "textarea", "canvas") {
		k := key{n.Data, htmltree.Attr(n, "id"), htmltree.Attr(n, "name")}
		if len(held[k]) == 0 || htmltree.Keyword(n, "type") == "hidden" {
			continue
		}
		attrs := held[k][0]
		held[k] = held[k][1:]
		if n.Data == "textarea" && n.FirstChild == nil {
			n.AppendChild(&html.Node{Type: html.TextNode, Data: attrs["value"]})
			continue
		}
		for _, name := range []string{"value", "checked", "data-esb-chart"} {
			if value, has := attrs[name]; has && !htmltree.Has(n, name) {
				n.Attr = append(n.Attr, html.Attribute{Key: name, Val: value})
			}
		}
	}
}
