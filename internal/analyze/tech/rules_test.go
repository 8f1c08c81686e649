package tech

import (
	"fmt"
	"html"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// stage puts what a pattern describes where a site would have it, and reads it back through the exported API.
func stage(t *testing.T, p *pattern) []Signal {
	text := strings.NewReplacer("{v?}", " 7.8.9", "{v}", "7.8.9", "{id}", "ab", "{slug}", "my_", "{n}", "12", "{hex}", "0a1b2c3d", "{end}", "", "*", "-").Replace(p.text)
	switch p.kind {
	case Global:
		return FromRender(&snapshot.Render{Globals: map[string]string{p.text: ""}})
	case Generator:
		return page(t, `<meta name="Generator" content="`+html.EscapeString(text)+`">`)
	case Header:
		name, value, _ := strings.Cut(text, ":")
		return headers(site.String(), name, strings.TrimSpace(value))
	case Banner:
		return asset(site.String(), ledger.KindScript, "x();/*!\n * "+text+"\n */y()")
	case Script:
		return page(t, "<script>x();"+text+";y()</script>")
	case Style:
		return asset(site.String(), ledger.KindStylesheet, "a{}"+text+" b{}")
	case Service:
		return page(t, `<script src="https://`+placeOf(t, p.text)+`"></script>`)
	case Package:
		return page(t, `<script src="https://esm.sh/`+p.text+`@7.8.9"></script>`)
	case URL:
		if strings.HasPrefix(text, ".") {
			text = "//cdn" + text
		}
		return page(t, `<script src="`+text+`"></script>`)
	case DOM:
		return page(t, element(text))
	case Cookie:
		return FromRender(&snapshot.Render{CookieNames: []string{text}})
	case Storage:
		return FromRender(&snapshot.Render{StorageKeys: []string{text}})
	case Comment:
		return page(t, "<!-- "+text+" -->")
	default:
		words := strings.Fields(text)
		return page(t, fmt.Sprintf("<p>%s %s <a>%s</a> %s.", words[0], words[1], words[2], words[3]))
	}
}

func element(marker string) string {
	switch marker[0] {
	case '<':
		return marker
	case '#':
		return `<div id="` + marker[1:] + `">`
	case '.':
		return `<div class="x ` + marker[1:] + `">`
	default:
		name, value, _ := strings.Cut(marker[1:len(marker)-1], "=")
		return `<div ` + name + `="` + value + `">`
	}
}

func placeOf(t *testing.T, service string) string {
	data, err := os.ReadFile("../../policy/thirdparty/services.txt")
	_, rest, ok := strings.Cut(string(data), "\n"+service+": ")
	if err != nil || !ok {
		t.Fatalf("package thirdparty has no service %q: %v", service, err)
	}
	return strings.Fields(rest)[0]
}

func withImplied(name string) []string {
	names := []string{name}
	for _, implied := range rules().byName[name].implies {
		names = append(names, withImplied(implied)...)
	}
	return names
}

func TestEveryPatternIsFoundAndNamesOnlyItsRule(t *testing.T) {
	if n := len(rules().byName); n < 150 {
		t.Fatalf("%d technologies, want at least 150", n)
	}
	for name, r := range rules().byName {
		t.Run(name, func(t *testing.T) {
			for _, other := range slices.Concat(r.implies, r.excludes) {
				if rules().byName[other] == nil {
					t.Fatalf("%q has no rule", other)
				}
			}
			var all []Signal
			for _, p := range r.patterns {
				signals := stage(t, p)
				all = append(all, signals...)
				checkPattern(t, p, signals)
			}
			if !slices.ContainsFunc(Identify(all), func(got Technology) bool { return got.Name == name && got.ImpliedBy == "" }) {
				t.Errorf("all its patterns together do not name it: %v", all)
			}
		})
	}
}

func checkPattern(t *testing.T, p *pattern, signals []Signal) {
	seen := sightings(signals)[p.rule]
	i := slices.IndexFunc(seen, func(s sighting) bool { return s.pattern == p })
	if i < 0 {
		t.Errorf("%s %s: not found in %v", p.kind, p.text, signals)
		return
	}
	if strings.Contains(p.text, "{v") && seen[i].version != "7.8.9" {
		t.Errorf("%s %s: version %q", p.kind, p.text, seen[i].version)
	}
	for _, got := range Identify(signals) {
		if !slices.Contains(withImplied(p.rule.name), got.Name) && p.weight == names {
			t.Errorf("%s %s: also names %s", p.kind, p.text, got.Name)
		}
	}
}

func TestBadRulesAreRefusedWithTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"dom .card":                     `a.txt:1: "dom .card" stands before`,
		"[A] gadget":                    "a.txt:1: write [Name]",
		"[A] cms\n[A] cms":              "a.txt:2: A has a rule already",
		"[A] cms\r\n\r\nselector .card": `a.txt:3: "selector" is none of`,
		"[A] cms\ndom .a*":              `a.txt:2: ".a*" needs 4 fixed bytes`,
		"[A] cms\ndom":                  `a.txt:2: "" needs 4 fixed bytes`,
	} {
		_, err := readTable(fstest.MapFS{"rules/a.txt": {Data: []byte(text)}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func BenchmarkReadRules(b *testing.B) {
	for b.Loop() {
		if _, err := readTable(ruleFiles); err != nil {
			b.Fatal(err)
		}
	}
}
