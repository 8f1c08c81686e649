// Package report writes index.html: one file with no script, which loads only
// the screenshots beside it.
package report

import (
	"bytes"
	"context"
	"embed"
	"html/template"
	"strings"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/base/version"
	"github.com/extract-system-blueprint/esb/internal/emit/chapter"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// File is the report's name in an output folder.
const File = "index.html"

//go:embed page/*
var files embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"clip": doc.Clip, "number": lang.Number, "bytes": lang.Bytes, "readable": chapter.Readable,
	}).ParseFS(files, "page/*.html"))
})

// Warm parses the templates ahead of the first report.
func Warm() { templates() }

// page is what the templates see.
type page struct {
	*chapter.Book
	outDir string
	writer doc.HTMLWriter
}

// HTML returns the report on book, whose snapshots lie in outDir.
func HTML(ctx context.Context, book *chapter.Book, outDir string) ([]byte, error) {
	p := &page{Book: book, outDir: outDir, writer: doc.HTMLWriter{Pictures: map[string]string{}}}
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
	for _, name := range []string{"base", "summary", "gallery", "diagram", "evidence", "narrow"} {
		sheet, err := files.ReadFile("page/" + name + ".css")
		if err != nil {
			return "", err
		}
		style.Write(sheet)
	}
	return template.CSS(style.String()), nil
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
	ID, Label, Title, Lead, File string
	Blocks                       []doc.Block
}

func (p *page) Parts() []part {
	from := func(place int, anchor string, id lang.ID) part {
		c := p.Chapters[place]
		return part{anchor, p.T(id), c.Title, c.Lead, chapter.Files[place], c.Shared}
	}
	screens, design, build := from(chapter.Frontend, "screens", "report.screens"), from(chapter.Frontend, "design", "report.design"), from(chapter.Overview, "build", "report.build")
	screens.Title, screens.Blocks = screens.Label, nil
	screens.Lead = p.T("report.screens-lead")
	design.Title, design.File = p.T("report.design-tokens"), "tokens.css"
	design.Lead = p.T("report.design-lead")
	build.Title, build.Lead = p.T("report.building-your-own"), p.T("report.build-lead")
	return []part{
		screens, design, from(chapter.Backend, "system", "report.system"), from(chapter.Experience, "experience", "report.experience"),
		from(chapter.Quality, "quality", "report.quality"), from(chapter.Essence, "essence", "report.essence"),
		from(chapter.Coverage, "coverage", "report.coverage"), build,
	}
}
