// Package scaffold makes a project from a blueprint, offline. The same blueprint gives the same bytes.
//
// It is a compiler. Each pass takes the site and returns another: content gives it addresses and
// words, behave finds its widgets, style compiles its rules, fold finds its structure, and react prints it.
package scaffold

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/rebuild/behave"
	"github.com/extract-system-blueprint/esb/internal/rebuild/client"
	"github.com/extract-system-blueprint/esb/internal/rebuild/content"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/fold"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/react"
	"github.com/extract-system-blueprint/esb/internal/rebuild/server"
	"github.com/extract-system-blueprint/esb/internal/rebuild/style"
	"github.com/extract-system-blueprint/esb/internal/rebuild/wire"
)

// Content says whose words and pictures a project has.
type Content string

// The kinds of content.
const (
	Placeholder Content = "placeholder"
	Original    Content = "original"
)

// Options say what to make.
type Options struct {
	// Blueprint is the blueprint's folder, or its blueprint.json.
	Blueprint string
	Content   Content
	Framework react.Framework
	// Lang is that of the project's README and AGENTS.md.
	Lang lang.Lang
	// BrowserBin is the browser that replays a blueprint from before the rules were recorded, or "" to find one.
	BrowserBin string
}

// Project is a generated project.
type Project struct {
	// Files are by path, with forward slashes.
	Files map[string][]byte
	// Routes are the paths of its pages.
	Routes     []string
	HasServer  bool
	Layouts    int
	Components int
	// Collections counts the entries of each collection.
	Collections map[string]int
	// NamedRules counts the rules of layer.css, and NamedOnce those of them that style one place.
	NamedRules, NamedOnce int
	// NotReproduced says, as the README does, what it leaves out.
	NotReproduced []string
}

// Generate makes the project in memory.
func Generate(ctx context.Context, o Options) (*Project, error) {
	o.Framework = cmp.Or(o.Framework, react.Vite)
	src, err := open(ctx, o)
	if err != nil {
		return nil, err
	}
	defer src.close()
	isPlaceholder := o.Content != Original
	backend, err := src.plan(!isPlaceholder)
	if err != nil {
		return nil, err
	}
	site := src.site
	src.site = nil // a large site is not held twice
	site, filled := content.Fill(site, src.contentOptions(!isPlaceholder, backend.Nouns()))
	theme := behave.ThemeOf(site)
	site, translations := behave.MarkLanguages(site)
	site, wiring := wire.Mark(behave.Mark(site, filled.Rewrite), backend, filled)
	site = filled.HideData(behave.Prune(site))
	if !filled.Routes.ByHash {
		site = filled.Collect(site)
	}
	site, sheets, err := style.Compile(site, style.Options{
		Sheet: src.sheet, Rewrite: filled.Rewrite, Rename: filled.Rename, Roles: src.roles(), DarkByClass: theme.ByClass, OnlyCommon: isPlaceholder,
		Own: map[string]bool{dom.RevealClass: true, dom.SceneClass: true},
	})
	if err != nil {
		return nil, err
	}
	site = wiring.Bind(behave.Place(site))
	folded, err := fold.Fold(site, fold.Options{OnlyCommon: isPlaceholder, Reserved: append(react.Reserved(), iconsOf(site)...), IsNamed: sheets.IsNamed})
	if err != nil {
		return nil, err
	}
	in := react.Input{
		Project: folded, Framework: o.Framework, Sheets: sheets, Routes: filled.Routes, Facts: filled.Facts, Theme: theme, Translations: translations, Messages: messagesIn(src.language()),
		Private: src.isPrivate() && !isPlaceholder, OnlyCommon: isPlaceholder,
		Backend: backend, Files: client.Files(src.blueprint.API, backend), Login: wiring.LoginPath(), RecordPages: wiring.RecordPages,
	}
	in.PictureWidths = filled.Widths()
	routes := pathsOf(site, wiring.RecordPages)
	maps.Copy(in.Files, server.Files(backend, slices.Concat(routes, filled.Routes.Stubs)))
	for name := range filled.Shelf.Files {
		in.HasPhotos = in.HasPhotos || slices.Contains([]string{".jpg", ".jpeg", ".png"}, strings.ToLower(path.Ext(name)))
	}
	p := &Project{
		Files: react.Print(in), Routes: routes, HasServer: backend.HasServer(), Layouts: len(folded.Layouts), Components: len(folded.Components), Collections: map[string]int{},
		NamedRules: len(sheets.Named), NamedOnce: sheets.NamedOnce,
	}
	for name, data := range filled.Shelf.Files {
		p.Files["public"+name] = data
	}
	(&guide{Options: o, Project: p, source: src, site: site, in: in}).write()
	return p, nil
}

func pathsOf(site *dom.Site, recordPages []string) (paths []string) {
	for _, page := range site.Pages {
		paths = append(paths, page.Path)
	}
	return append(paths, recordPages...)
}

func iconsOf(site *dom.Site) (names []string) {
	for _, page := range site.Pages {
		for n := range page.Root.All() {
			if n.Icon != "" && !slices.Contains(names, n.Icon) {
				names = append(names, n.Icon)
			}
		}
	}
	return names
}

// messagesIn gives what the project itself says to a visitor, in the site's language.
func messagesIn(l lang.Lang) (messages [][2]string) {
	for id := range strings.FieldsSeq(messageIDs) {
		messages = append(messages, [2]string{naming.Camel(strings.ReplaceAll(id, "-", " ")), visitor.Say(id).In(l)})
	}
	return messages
}

const visitor lang.Table = "visitor"

const messageIDs = "not-found not-built go-home sending sent refused failed loading empty more search new-record save delete really-delete log-in log-out email password wrong-login"
