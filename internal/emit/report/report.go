// Package report writes index.html: one file that loads only the screenshots beside it.
// Its one script adds search, panels and copying; all can be read without it.
package report

import (
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"strings"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/base/version"
	"github.com/extract-system-blueprint/esb/internal/emit/chapter"
	"github.com/extract-system-blueprint/esb/internal/emit/designmd"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/emit/graphql"
	"github.com/extract-system-blueprint/esb/internal/emit/openapi"
	"github.com/extract-system-blueprint/esb/internal/emit/proof"
	"github.com/extract-system-blueprint/esb/internal/emit/theme"
	"github.com/extract-system-blueprint/esb/internal/emit/tokens"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// File is the report's name in an output folder.
const File = "index.html"

//go:embed page/*
var files embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"clip": doc.Clip, "number": lang.Number, "bytes": lang.Bytes, "readable": chapter.Readable, "round": tokens.Round,
	}).ParseFS(files, "page/*.html"))
})

// Warm parses the templates ahead of the first report.
func Warm() { templates() }

// page is what the templates see.
type page struct {
	*chapter.Book
	outDir   string
	writer   doc.HTMLWriter
	finder   *proof.Finder
	apiFiles []string
	// sought holds, for an inference about a token, the value to show among its facts.
	sought map[string]string
	// values holds the values of the facts that tokens cite, as their panels show them.
	values map[string]string
}

// HTML returns the report on book, whose snapshots lie in outDir. It links to the API's exports that are among the files written with it.
func HTML(ctx context.Context, book *chapter.Book, outDir string, written map[string][]byte) ([]byte, error) {
	p := &page{
		Book: book, outDir: outDir, finder: proof.NewFinder(outDir), sought: map[string]string{}, values: map[string]string{},
		writer: doc.HTMLWriter{Pictures: map[string]string{}, ScrollHint: book.T("report.scroll-hint")},
	}
	for _, name := range []string{openapi.File, graphql.File} {
		if written[name] != nil && len(book.API.Endpoints) > 0 {
			p.apiFiles = append(p.apiFiles, name)
		}
	}
	for _, c := range book.Chapters {
		for _, block := range c.Shared {
			if figure, ok := block.(doc.Figure); ok {
				picture, err := figure.Diagram.SVG(ctx)
				if err != nil {
					return nil, err
				}
				p.writer.Pictures[figure.Diagram.Slug] = picture
			}
		}
	}
	var out bytes.Buffer
	err := templates().ExecuteTemplate(&out, "index.html", p)
	return out.Bytes(), err
}

func (p *page) Style() (template.CSS, error) {
	var style strings.Builder
	for _, name := range []string{"base", "controls", "summary", "gallery", "diagram", "evidence", "search", "narrow"} {
		sheet, err := files.ReadFile("page/" + name + ".css")
		if err != nil {
			return "", err
		}
		style.Write(sheet)
	}
	return template.CSS(style.String()), nil
}

//go:embed page/report.js
var script string

func (p *page) Script() template.JS { return template.JS(script) }

// ScriptHash is how the page's policy names the one script that may run.
func (p *page) ScriptHash() string {
	sum := sha256.Sum256([]byte(script))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

func (p *page) Generator() string { return version.Product + " " + version.Number }

func (p *page) Disclaimer() string { return p.T("notice.reference-only") }

func (p *page) Blocks(blocks []doc.Block) template.HTML { return p.writer.Blocks(blocks) }

func (p *page) Inline(text doc.Text) template.HTML { return p.writer.Inline(text) }

// Cite returns the link to the record that states an item, or "".
func (p *page) Cite(refs blueprint.Refs) string {
	if len(refs) == 0 || p.Record(refs[0]) == nil {
		return ""
	}
	return p.writer.Cite(refs[0])
}

// part is a section of the report.
type part struct {
	ID, Label, Title, Lead string
	Files                  []string
	Blocks                 []doc.Block
}

func (p *page) Parts() []part {
	from := func(place int, anchor string, id lang.ID) part {
		c := p.Chapters[place]
		return part{anchor, p.T(id), c.Title, c.Lead, []string{chapter.Files[place]}, c.Shared}
	}
	screens, design, build := from(chapter.Frontend, "screens", "report.screens"), from(chapter.Frontend, "design", "report.design"), from(chapter.Overview, "build", "report.build")
	screens.Title, screens.Blocks = screens.Label, nil
	screens.Lead = p.T("report.screens-lead")
	design.Title, design.Files = p.T("report.design-tokens"), []string{tokens.CSSFile, tokens.JSONFile, theme.File, designmd.File}
	design.Lead = p.T("report.design-lead")
	build.Title, build.Lead = p.T("report.building-your-own"), p.T("report.build-lead")
	system := from(chapter.Backend, "system", "report.system")
	system.Files = append(system.Files, p.apiFiles...)
	return []part{
		screens, design, system, from(chapter.Experience, "experience", "report.experience"),
		from(chapter.Quality, "quality", "report.quality"), from(chapter.Essence, "essence", "report.essence"),
		from(chapter.Coverage, "coverage", "report.coverage"), build,
		{"records", p.T("report.records"), p.T("report.records"), p.T("report.records-lead"), []string{blueprint.File}, nil},
	}
}
