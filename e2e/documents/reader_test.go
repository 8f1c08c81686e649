package documents_test

import (
	"encoding/xml"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/plugin/mermaid"
)

var chapters = []string{
	"00-overview.md", "01-frontend-facts.md", "02-backend-inference.md", "03-uiux-rationale.md",
	"04-nonfunctional-compliance.md", "05-site-coverage.md", "06-essence.md",
}

// checkChapters holds the Markdown to what every blueprint promises, and returns its diagrams.
func checkChapters(t *testing.T, f folder, notice string) (diagrams []string) {
	t.Helper()
	for _, name := range chapters {
		text := f.read(name)
		if !strings.Contains(text, notice) {
			t.Errorf("%s lacks the notice", name)
		}
		if strings.Contains(text, "%!") || strings.Contains(text, "<script") {
			t.Errorf("%s holds a broken format or raw markup", name)
		}
		columns := 0
		for line := range strings.Lines(text) {
			switch cells := strings.Count(line, "|"); {
			case line[0] != '|':
				columns = 0
			case columns == 0:
				columns = cells
			case cells != columns:
				t.Errorf("%s: a row lost its columns: %s", name, line)
			}
		}
		for _, fence := range mermaid.Fences([]byte(text)) {
			diagrams = append(diagrams, fence.Text)
		}
	}
	if lines := strings.Count(f.read(chapters[0]), "\n"); lines >= 300 {
		t.Errorf("the overview has %d lines", lines)
	}
	if len(diagrams) != 5 {
		t.Errorf("%d diagrams, want 5", len(diagrams))
	}
	f.Must("mermaid-validate", "--docs-dir", "out")
	return diagrams
}

func checkWithMermaid(t *testing.T, diagrams []string) {
	t.Helper()
	for i, verdict := range harness.Mermaid(t, diagrams...) {
		if !verdict.Valid {
			t.Errorf("npm mermaid: %s\n%s", verdict.Error, diagrams[i])
		}
	}
}

type measures struct {
	Overflow, BelowFold int
	Background          string
}

// checkReport opens the report in Chromium, and returns its text.
func checkReport(t *testing.T, f folder) string {
	t.Helper()
	var seen struct {
		Text                                                                 string
		Requests, Active, Links, DeadAnchors, BrokenImages, Spilled, Sources []string
		Dialogs, Diagrams                                                    int
		Desktop, DarkPhone                                                   measures
	}
	node(t, &seen, "open.mjs", harness.Chromium(t), f.Path("out", "index.html"))
	inFolder := func(address string) bool {
		u, err := url.Parse(address)
		if err != nil || u.Scheme != "file" || !strings.HasPrefix(u.Path, f.Path("out")+"/") {
			return false
		}
		_, err = os.Stat(u.Path)
		return err == nil
	}
	for _, request := range seen.Requests {
		if !inFolder(request) {
			t.Errorf("the report requested %s", request)
		}
	}
	for _, link := range seen.Links {
		if !inFolder(link) && !strings.HasPrefix(link, "http://127.0.0.1:") {
			t.Errorf("the report links to %s", link)
		}
	}
	for what, found := range map[string][]string{
		"active content": seen.Active, "dead anchors": seen.DeadAnchors, "broken images": seen.BrokenImages, "text outside its box": seen.Spilled,
	} {
		if len(found) > 0 {
			t.Errorf("%s: %q", what, found)
		}
	}
	if seen.Dialogs > 0 || seen.Diagrams != 5 {
		t.Errorf("%d dialogs and %d diagrams, want 0 and 5", seen.Dialogs, seen.Diagrams)
	}
	if len(seen.Sources) < 2 {
		t.Errorf("a click on an inference showed the sources %q, want a fact and its URL", seen.Sources)
	}
	for _, m := range []measures{seen.Desktop, seen.DarkPhone} {
		if m.Overflow > 0 || m.BelowFold > 0 {
			t.Errorf("the page is too wide, or its answers leave the first screen: %+v", m)
		}
	}
	if seen.Desktop.Background == seen.DarkPhone.Background {
		t.Error("the report has no dark theme")
	}
	return seen.Text
}

func checkOverlays(t *testing.T, f folder) {
	t.Helper()
	overlays, _ := filepath.Glob(f.Path("out", "screens", "*", "layout-overlay.svg"))
	if len(overlays) == 0 {
		t.Error("no screen has an overlay")
	}
	for _, path := range overlays {
		var svg struct {
			Desc   string     `xml:"desc"`
			Marks  []struct{} `xml:"g"`
			Others []struct{} `xml:"script"`
		}
		data, _ := os.ReadFile(path)
		if err := xml.Unmarshal(data, &svg); err != nil || len(svg.Marks) == 0 || len(svg.Others) > 0 || svg.Desc != blueprint.Notice {
			t.Errorf("%s: %v, %+v", path, err, svg)
		}
	}
}
