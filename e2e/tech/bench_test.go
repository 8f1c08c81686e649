package tech_test

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/analyze/tech"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

var site = &url.URL{Scheme: "https", Host: "example.com"}

func BenchmarkBundleSignals(b *testing.B) {
	body, err := os.ReadFile(filepath.Join(harness.NodeModules(b), "mermaid", "dist", "mermaid.min.js"))
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(body)))
	for b.Loop() {
		tech.FromResponse(site, &snapshot.Response{URL: site.String(), Kind: ledger.KindScript, Status: http.StatusOK}, body)
	}
}

func BenchmarkIdentifyCrawl(b *testing.B) {
	var signals []tech.Signal
	for page := range 5000 {
		signals = append(signals, tech.Signal{Kind: tech.Header, Key: "server", Value: "nginx/1.22.1"},
			tech.Signal{Kind: tech.URL, Value: fmt.Sprintf("%s/_next/static/%d.js", site, page)})
	}
	for b.Loop() {
		tech.Identify(signals)
	}
}

func BenchmarkPageSignals(b *testing.B) {
	card := `<li class="card shadow-sm" data-id="7"><a href="/a"><img src="/a.png" alt=""><b class="title">Text</b></a></li>`
	doc, err := html.Parse(strings.NewReader(`<script src="/_next/static/a.js"></script>` + strings.Repeat(card, 500)))
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		tech.Identify(tech.FromDocument(doc, site))
	}
}
