package documents_test

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/emit/diagram"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/plugin/mermaid"
)

const awkward = "<script>alert(1)</script> \"q' | `t` ] --> ../"

func awkwardSite(w http.ResponseWriter, r *http.Request) {
	if strings.HasPrefix(r.URL.Path, "/api/") {
		w.Header().Set("Content-Type", "application/json")
		row := map[string]any{"id": 1, awkward: "x", "a|b": true, "pk": 2, "1st": 3, "```": 4, "名前": "x", "<img src=x onerror=alert(1)>": map[string]any{"id": 2, "%%{init}%%": 1}}
		_ = json.NewEncoder(w).Encode(map[string]any{awkward: []any{row, row}})
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Server", awkward)
	fmt.Fprintf(w, `<!doctype html><title>%[1]s</title><meta name="description" content="%[1]s"><meta name="generator" content="%[1]s">
<style>:root{--x:url(http://127.0.0.1:1/x)}body{font-family:"a\22\3c/style>{b}",serif;color:#123}</style>
<nav aria-label="%[1]s"><a href="/%[2]s">%[1]s</a> <a href="/">end</a> <a href="javascript:alert(1)">run</a></nav>
<main><h1>%[1]s</h1><p>Write to hanako@example.co.jp or call 03-1234-5678 about %[1]s, which is all that this page has to say.</p>
<form method="post" action="/send%[2]s"><label>%[1]s<input name="%[1]s" pattern="a|b"></label><input name="b"><button>%[1]s</button></form>
<table><tr><th>%[1]s<th>b<tr><td>1<td>2<tr><td>3<td>4</table></main>
<script>fetch("/api/%[2]s?%[2]s=1")</script>`, html.EscapeString(awkward), url.QueryEscape(strings.TrimSuffix(awkward, "../")))
}

func TestASitesTextStaysText(t *testing.T) {
	t.Parallel()
	harness.Chromium(t)
	f := extract(t, http.HandlerFunc(awkwardSite))
	diagrams := checkChapters(t, f, blueprint.Notice)
	if !strings.Contains(strings.Join(diagrams, ""), "#60;script#62;") {
		t.Error("the site's text did not reach the diagrams")
	}
	text := checkReport(t, f)
	if !strings.Contains(text, awkward) {
		t.Error("the report does not show the title as it is")
	}
	for _, name := range append([]string{"index.html", "network.har"}, chapters...) {
		if content := f.read(name); strings.Contains(content, "hanako") || strings.Contains(content, "1234-5678") {
			t.Errorf("%s shows an e-mail address or a phone number", name)
		}
	}
	checkOverlays(t, f)
	checkExports(t, f)
	checkWithMermaid(t, append(diagrams, awkwardDiagrams(t)...))
}

// awkwardDiagrams are of each form, with seeded labels made of Mermaid's own syntax.
func awkwardDiagrams(t *testing.T) (sources []string) {
	pieces := append(strings.Fields("\" ' ` ``` | ] [ ( ) { } --> -.-> ->> ; : # #35; %% %%{ & < > <br> </b> \\ ~ * _ @ $$ ¶ß ﬂ° end subgraph direction TB LR "+
		"style classDef accTitle: title wrap: participant loop PK fk UK 1 0 u to 名前 ー 😀 é /[id] a:1 b:"), " ", " ", "\n", "\u3000", "\u2028", "\xff", "")
	labels := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 4), func(parts []string) string { return strings.Join(parts, "") })
	for seed := range 90 {
		l := rapid.SliceOfN(labels, 8, 8).Example(seed)
		d := diagram.Diagram{
			Slug: "sample", Form: diagram.Form(seed % 3), Edges: []diagram.Edge{{From: 0, To: 1, Label: l[0], Dashed: seed%2 == 0, Both: seed%5 == 0, Refused: seed%4 == 0}},
			Nodes: []diagram.Node{{Title: l[1], Note: l[2], Group: l[3]}, {Title: l[4], Fields: []diagram.Field{{Name: l[5], Type: l[6]}, {Name: l[7], Type: l[0], Key: "FK"}}}},
		}
		if _, err := mermaid.Check(d.Mermaid()); err != nil {
			t.Errorf("our own parser: %v\n%s", err, d.Mermaid())
		}
		sources = append(sources, d.Mermaid())
	}
	return sources
}
