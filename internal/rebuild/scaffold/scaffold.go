// Package scaffold makes a starter project from a blueprint: Vite, React,
// TypeScript, Tailwind and React Router. It works offline, and the same
// blueprint gives the same bytes.
package scaffold

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/assets"
	"github.com/extract-system-blueprint/esb/internal/rebuild/markup"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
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
	// Lang is that of the project's README and AGENTS.md.
	Lang lang.Lang
}

// Project is a generated project.
type Project struct {
	// Files are by path, with forward slashes.
	Files map[string][]byte
	// Routes are the paths of its pages.
	Routes     []string
	Layouts    int
	Components int
	// FedLists counts the lists that come from the mock API.
	FedLists int
	// NotReproduced says, as the README does, what it leaves out.
	NotReproduced []string
}

// screen is a rendered screen of the blueprint.
type screen struct {
	*blueprint.Screen
	render *snapshot.Render
	tree   *pagetree.Tree
}

// generator is a project in the making.
type generator struct {
	Options
	*Project
	dir       string
	blueprint *blueprint.Blueprint
	screens   []*screen
	// unrendered are the screens that have no tree.
	unrendered []*blueprint.Screen
	site       *markup.Site
	dark       tailwind.Dark
	// standIns counts the pages that were not rendered, and show the page of their template.
	standIns int
	// letters are the characters of all pages, in order, once they are needed.
	letters []rune
}

// Generate makes the project in memory.
func Generate(o Options) (*Project, error) {
	g := &generator{Options: o, Project: &Project{Files: map[string][]byte{}}}
	if err := g.open(); err != nil {
		return nil, err
	}
	trees := make([]*pagetree.Tree, len(g.screens))
	for i, s := range g.screens {
		if trees[i] = s.tree; g.dark == "" {
			g.dark = darkOf(s.render)
		}
	}
	g.site = &markup.Site{Sheet: tailwind.New(g.blueprint.DesignTokens, trees, g.dark), Original: o.Content == Original, Losses: map[markup.Loss]int{}}
	g.site.DarkByClass = g.dark == tailwind.DarkByClass
	if g.site.Sheet.HasFontFiles = g.site.Original; g.site.Original {
		g.site.Assets = assets.New(snapshot.Open(g.dir))
	}
	if err := g.addPages(); err != nil {
		return nil, err
	}
	g.addTables()
	if err := g.addTemplate(); err != nil {
		return nil, err
	}
	g.addStyles()
	g.addGuides()
	return g.Project, nil
}

func darkOf(r *snapshot.Render) tailwind.Dark {
	switch view := r.View(snapshot.Dark); {
	case view == nil:
		return ""
	case view.Theme == nil || view.Theme.By == snapshot.ByPreference:
		return tailwind.DarkByPreference
	}
	return tailwind.DarkByClass
}

func (g *generator) open() error {
	if g.dir = g.Blueprint; filepath.Base(g.dir) == blueprint.File {
		g.dir = filepath.Dir(g.dir)
	}
	g.blueprint = &blueprint.Blueprint{}
	if err := jsonfile.Read(filepath.Join(g.dir, blueprint.File), "", g.blueprint); err != nil {
		return command.Hint(fmt.Errorf("%s is no blueprint: %w", g.dir, err), "give the folder that extract-blueprint wrote")
	}
	if g.Content == Original && !g.blueprint.Site.Overrides.OwnSite {
		return command.Hint(errors.New("--content original copies the site's words, pictures and fonts, and this blueprint was not made with --own-site"),
			"leave --content out for placeholders; if the site is yours, extract it again with --own-site --refresh")
	}
	for i := range g.blueprint.Screens {
		if s := &g.blueprint.Screens[i]; s.Tree != nil {
			g.screens = append(g.screens, &screen{Screen: s})
		} else {
			g.unrendered = append(g.unrendered, s)
		}
	}
	if len(g.screens) == 0 {
		return command.Hint(fmt.Errorf("%s has no rendered screen with a page tree", g.dir), "extract the site again with --refresh, where Chrome or Chromium is installed")
	}
	var work errgroup.Group
	work.SetLimit(runtime.GOMAXPROCS(0))
	store := snapshot.Open(g.dir)
	for _, s := range g.screens {
		work.Go(func() (err error) {
			if s.render, err = store.Render(s.Tree.SnapshotID); err == nil {
				s.tree, err = tree.Build(store, s.render)
			}
			return err
		})
	}
	if err := work.Wait(); err != nil {
		return command.Hint(err, "a scaffold needs the blueprint's snapshots/ whole; extract the site again with --refresh")
	}
	return nil
}
