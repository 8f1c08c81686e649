package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/base/colour"
	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/rebuild/assets"
	"github.com/extract-system-blueprint/esb/internal/rebuild/content"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
)

// source is a blueprint's folder, read.
type source struct {
	blueprint *blueprint.Blueprint
	manifest  coverage.Manifest
	store     *snapshot.Store
	// replayed holds the renders that were made anew for a folder of an older format, in replayDir.
	replayed  *snapshot.Store
	replayDir string
	site      *dom.Site
	renders   []*snapshot.Render
	// unbuilt counts the captured pages that have no tree, and no template with one.
	unbuilt int
}

func open(ctx context.Context, o Options) (*source, error) {
	dir := o.Blueprint
	if filepath.Base(dir) == blueprint.File {
		dir = filepath.Dir(dir)
	}
	s := &source{blueprint: &blueprint.Blueprint{}, store: snapshot.Open(dir), site: &dom.Site{}}
	if err := jsonfile.Read(filepath.Join(dir, blueprint.File), "", s.blueprint); err != nil {
		return nil, command.Hint(fmt.Errorf("%s is no blueprint: %w", dir, err), "give the folder that extract-blueprint wrote")
	}
	if o.Content == Original && !s.blueprint.Site.Overrides.OwnSite {
		return nil, command.Hint(errors.New("--content original copies the site's words, pictures and fonts, and this blueprint was not made with --own-site"),
			"leave --content out for placeholders; if the site is yours, extract it again with --own-site --refresh")
	}
	s.blueprint.API.Endpoints = slices.DeleteFunc(s.blueprint.API.Endpoints, isFormPlugins)
	err := jsonfile.Read(filepath.Join(dir, coverage.File), "", &s.manifest)
	if err == nil {
		err = s.readPages(ctx, o.BrowserBin)
	}
	if _, hasHint := errors.AsType[*command.Error](err); hasHint {
		s.close()
		return nil, err
	} else if err != nil {
		s.close()
		return nil, command.Hint(err, "a scaffold needs the blueprint's folder whole; extract the site again with --refresh")
	} else if len(s.site.Pages) == 0 {
		s.close()
		return nil, command.Hint(fmt.Errorf("%s has no rendered screen with a page tree", dir), "extract the site again with --refresh, where Chrome or Chromium is installed")
	}
	return s, nil
}

// isFormPlugins tells a call of a form's old script. The project's own inbox does that job.
func isFormPlugins(e blueprint.Endpoint) bool { return strings.Contains(e.Path, "/contact-form-7/") }

func (s *source) close() {
	if s.replayDir != "" {
		_ = os.RemoveAll(s.replayDir) // it is among the system's temporary files
	}
}

// sheet reads a stored style sheet.
func (s *source) sheet(ref snapshot.SheetRef) (*snapshot.Sheet, error) {
	sheet, err := s.store.Sheet(ref.Hash)
	if err != nil && s.replayed != nil {
		sheet, err = s.replayed.Sheet(ref.Hash)
	}
	if err != nil || ref.URL == "" || !slices.ContainsFunc(sheet.Rules, lacksValues) {
		return sheet, err
	}
	stored, err := s.store.Get(ref.URL)
	if err != nil || stored == nil || !stored.OK() {
		return sheet, err
	}
	base, err := url.Parse(ref.URL)
	if err != nil {
		return nil, err
	}
	text, err := s.store.Body(stored.Body)
	restoreShorthands(sheet, string(text), base)
	return sheet, err
}

func inParallel(count int, work func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range count {
		group.Go(func() error { return work(i) })
	}
	return group.Wait()
}

// readPages makes a document of each captured page: of its tree if it was rendered, and else of its stored HTML.
func (s *source) readPages(ctx context.Context, browserBin string) error {
	captured := s.manifest.Extracted
	const largeSite, thriftyPercent = 200, 30
	if len(captured) > largeSite { // its pages may take a gigabyte, and the collector would leave room for as much again
		debug.SetGCPercent(thriftyPercent)
	}
	renders, stores := make([]*snapshot.Render, len(captured)), slices.Repeat([]*snapshot.Store{s.store}, len(captured))
	for i, page := range captured {
		if page.RenderID == "" {
			continue
		}
		render, err := s.store.Render(page.RenderID)
		if err != nil {
			return err
		}
		if s.renders = append(s.renders, render); render.View(snapshot.Desktop) != nil {
			renders[i] = render
		}
	}
	if err := s.replayOlder(ctx, browserBin, renders, stores); err != nil {
		return err
	}
	pages := make([]*dom.Page, len(captured))
	err := inParallel(len(captured), func(i int) (err error) {
		if renders[i] != nil {
			pages[i], err = rendered(stores[i], renders[i], captured[i].URL)
		}
		if pages[i] != nil {
			pages[i].HTML = s.hashOf(captured[i])
		}
		return err
	})
	if err != nil {
		return err
	}
	seen, templates := slices.Clone(pages), map[string]func() (*dom.Node, error){}
	for i, page := range captured {
		if pages[i] != nil {
			templates[page.URL] = sync.OnceValues(func() (*dom.Node, error) { root, _, err := s.stored(page); return root, err })
		}
	}
	err = inParallel(len(captured), func(i int) (err error) {
		at := slices.IndexFunc(captured, func(p coverage.Page) bool { return p.URL == captured[i].Representative })
		if pages[i] == nil && at >= 0 && seen[at] != nil {
			pages[i], err = s.grafted(captured[i], seen[at], templates[captured[at].URL])
		}
		return err
	})
	s.site.Pages = slices.DeleteFunc(pages, func(p *dom.Page) bool { return p == nil })
	s.unbuilt = len(captured) - len(s.site.Pages)
	return err
}

// hashOf is that of a page's HTML, or "" for a route that a script made.
func (s *source) hashOf(captured coverage.Page) string {
	if response, err := s.store.Response(captured.SnapshotID); err == nil {
		return response.Body
	}
	return ""
}

func rendered(store *snapshot.Store, render *snapshot.Render, address string) (*dom.Page, error) {
	t, err := tree.Build(store, render)
	if errors.Is(err, tree.ErrNone) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	u, err := url.Parse(cmp.Or(render.URL, address))
	if err != nil {
		return nil, err
	}
	return &dom.Page{URL: u, Title: t.Title, Head: t.Head, Root: dom.FromTree(t, u), Tree: t, Render: render}, nil
}

func (s *source) stored(captured coverage.Page) (*dom.Node, *dom.Page, error) {
	response, err := s.store.Response(captured.SnapshotID)
	if err != nil {
		return nil, nil, err
	}
	body, err := s.store.Body(response.Body)
	if err != nil {
		return nil, nil, err
	}
	document, err := response.ParseHTML(body)
	if err != nil {
		return nil, nil, err
	}
	u, err := url.Parse(response.URL)
	if err != nil {
		return nil, nil, err
	}
	title := captured.Title
	if element := htmltree.First(document, "title"); element != nil && element.FirstChild != nil && !htmltree.Is(element.Parent, "svg") {
		title = strings.Trim(dom.Collapse(element.FirstChild.Data), " ") // with its wide spaces, as a browser has it
	}
	return dom.FromHTML(document, u), &dom.Page{URL: u, Title: title, HTML: response.Body, Head: tree.Head(document, u), Grafted: true}, nil
}

func (s *source) grafted(captured coverage.Page, template *dom.Page, templateStored func() (*dom.Node, error)) (*dom.Page, error) {
	own, page, err := s.stored(captured)
	if err != nil {
		return nil, err
	}
	stored, err := templateStored()
	if err != nil {
		return nil, err
	}
	page.Root, page.Tree, page.Render = dom.Graft(own, stored, template.Root), template.Tree, template.Render
	page.DropForeignPanels()
	return page, nil
}

// plan decides what the site's API means, from the blueprint and the answers that the pages got.
func (s *source) plan(original bool) (*plan.Plan, error) {
	o := plan.Options{Original: original}
	for _, render := range s.renders {
		parts, err := api.Answered(s.store, render)
		if err != nil {
			return nil, err
		}
		for _, part := range parts {
			o.Calls = append(o.Calls, plan.Call{Part: part, Page: render.URL})
		}
	}
	return plan.New(s.blueprint, o), nil
}

func (s *source) isPrivate() bool { return s.blueprint.Site.Overrides.Login != "" }

// language is that of what the project says to the site's visitors.
func (s *source) language() lang.Lang {
	language, _ := lang.Parse(s.blueprint.Site.Language)
	return cmp.Or(language, lang.English)
}

// roles are the colours of the light theme that the blueprint knows by role.
func (s *source) roles() map[string]colour.Colour {
	roles := map[string]colour.Colour{}
	for _, entry := range s.blueprint.DesignTokens.Palette {
		if c, ok := colour.Parse(entry.CanonicalHex8); ok && entry.Theme == blueprint.Light && entry.Role != blueprint.NoRole {
			roles[strings.Replace(entry.Role, "text", "foreground", 1)] = c.Opaque()
		}
	}
	return roles
}

func (s *source) contentOptions(original bool, nouns []string) content.Options {
	origin := s.blueprint.Site.Origin
	o := content.Options{Original: original, Nouns: nouns, Origin: origin, Redirects: map[string]string{}, Missing: map[string]bool{}, Shelf: assets.New(s.store, origin, s.renders)}
	for _, entry := range s.manifest.Excluded {
		if entry.Reason == coverage.Redirects {
			o.Redirects[entry.URL] = entry.Detail
		}
		o.Missing[entry.URL] = entry.Reason == coverage.HTTPError
	}
	bundles := sync.OnceValue(s.bundles)
	o.Wording.InBundle = func(text string) bool {
		return slices.ContainsFunc(bundles(), func(script []byte) bool {
			return bytes.Contains(script, []byte(`"`+text+`"`)) || bytes.Contains(script, []byte("'"+text+"'"))
		})
	}
	return o
}

// bundles are the static script files that the pages loaded. One that a server writes for each user is none.
func (s *source) bundles() (scripts [][]byte) {
	seen := map[string]bool{}
	for _, render := range s.renders {
		for _, a := range render.Requests {
			file, _, _ := strings.Cut(a.URL, "?")
			if a.Kind != ledger.KindScript || seen[file] || !strings.HasSuffix(file, "js") {
				continue
			}
			seen[file] = true
			const smallestBundle = 20_000 // bytes; a file of settings or data is smaller
			if response, err := s.store.Response(a.SnapshotID); err == nil && response.Size >= smallestBundle && !strings.Contains(response.Header.Get("Cache-Control"), "private") {
				body, _ := s.store.Body(response.Body) // one that is damaged proves nothing
				scripts = append(scripts, body)
			}
		}
	}
	return scripts
}
