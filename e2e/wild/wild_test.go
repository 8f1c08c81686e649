package main

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/extract-system-blueprint/esb/internal/rebuild/compare"
)

func TestFigures(t *testing.T) {
	card := "type CardProps = {\n  title: string;\n  otherTitle?: string;\n};\n" +
		strings.Repeat(`<div className="flex gap-2 p-4 text-[13px]">`, 6) + `<p className="grid" title="Not classes">`
	got, err := measure(fstest.MapFS{
		"src/Card.tsx":                 {Data: []byte(card)},
		"src/components/ui/Button.tsx": {Data: []byte(`<ExtraButton className="flex" />`)},
		"src/theme.css":                {Data: []byte(strings.Repeat(" ", 2000))},
		"dist/Other.tsx":               {Data: []byte(`<OtherCard />`)},
	})
	want := figures{
		files: 3, cssKB: 2, classesPerElement: 25.0 / 7, repeatedClasses: 24.0 / 25, offScaleClasses: 6.0 / 25,
		elementsPerFile: 7, mostProps: 2, fillerNames: 2, markupKB: got.markupKB, squeeze: got.squeeze,
	}
	if err != nil || *got != want || got.squeeze < 2 {
		t.Errorf("got %+v and %v, want %+v", *got, err, want)
	}
}

func TestTheEntryIsTheTopmostIndex(t *testing.T) {
	for want, names := range map[string][]string{
		"/":          {"a.html", "index.html", "docs/index.html"},
		"/docs/":     {"404.html", "docs/index.html", "docs/a/index.html"},
		"/index.htm": {"index.htm"},
		"/all.html":  {"all.html"},
		"":           {"notes.txt"},
	} {
		files := fstest.MapFS{}
		for _, name := range names {
			files[name] = &fstest.MapFile{}
		}
		if got := topmostPage(files); got != want {
			t.Errorf("%v: got %q, want %q", names, got, want)
		}
	}
}

func TestTheTableKeepsAFailedSite(t *testing.T) {
	var out strings.Builder
	err := printTable(&out, []row{
		{name: "a", scored: &compare.Scored{Score: 90}}, {name: "b", scored: &compare.Scored{Score: 80}}, {name: "c", failure: errors.New("npm")},
	})
	want := "site captured score working first difference a 0 90.0 0/0 b 0 80.0 0/0 c - - - FAILED npm median 0 85.0 -"
	if got := strings.Join(strings.Fields(out.String()), " "); got != want || err != nil {
		t.Errorf("got %s and %v", got, err)
	}
}
