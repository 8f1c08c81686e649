package scaffold

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/jinzhu/inflection"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/rebuild/component"
	"github.com/extract-system-blueprint/esb/internal/rebuild/markup"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// The longest that a component's file may be.
const (
	MaxLines = 250
	MaxBytes = 20_000
)

// budgets are the estimated lengths to try. The estimate may be off, and the files are then measured.
var budgets = []int{190, 130, 80, 45}

// takenNames are those of the primitives, and the globals that a component had better not hide.
const takenNames = "Rows RowSource Document Link Form Picture Still RichText RichNode Rich Glyph Glyphs Icon Icons Shape Shot Toggle Toggles ToggleButton TogglePanel ThemeButton RichKinds Button Input Card Badge " +
	"NotBuiltPage Fragment ReactNode Array Object String Number Boolean Date Map Set Error Promise Symbol Function Image Option Text Element Node Event Con Aux Nul Prn"

// page is a screen as a page of the project.
type page struct {
	*component.Page
	*screen
	path string
}

func (g *generator) addPages() error {
	var pages []page
	var roots []*markup.Element
	for _, s := range g.screens {
		p := g.page(s)
		pages, roots = append(pages, p), append(roots, p.Shell, p.Content)
	}
	layouts := g.layouts(pages)
	g.site.GatherFamilies(roots)
	for _, root := range roots {
		root.Measure()
	}
	newMock, err := g.mocks()
	if err != nil {
		return err
	}
	for i, budget := range budgets {
		taken := map[string]bool{}
		for name := range strings.FieldsSeq(takenNames) {
			taken[strings.ToLower(name)] = true
		}
		mock := newMock()
		project, err := component.Factor(layouts, budget, taken, mock)
		if err != nil {
			return fmt.Errorf("a fault in blueprint-scaffold: %w", err)
		}
		if files, short := printed(project.Files()); short || i == len(budgets)-1 {
			maps.Copy(g.Files, files)
			g.addRoutes(pages, project)
			g.addAPI(mock, project.FedLists())
			break
		}
	}
	g.Layouts = len(layouts)
	return nil
}

// printed writes the modules, and reports whether every component is within the limits.
func printed(modules []*tsx.File) (files map[string][]byte, short bool) {
	files, short = map[string][]byte{}, true
	for _, f := range modules {
		data := f.Bytes()
		files["src/"+f.Path] = data
		short = short && (path.Ext(f.Path) != ".tsx" || (bytes.Count(data, []byte("\n")) <= MaxLines && len(data) <= MaxBytes))
	}
	return files, short
}

func (g *generator) page(s *screen) page {
	shell, title := g.site.Page(s.tree, s.render)
	content := &markup.Element{Tag: markup.Fragment, Children: markup.TakeContent(shell)}
	text := &markup.Element{Tag: markup.Text, Attrs: []markup.Attr{{Value: tsx.String(title), Type: markup.StringType, Words: true, Noun: "page title"}}}
	content.Children = slices.Insert(content.Children, 0, &markup.Element{Tag: "title", Children: []*markup.Element{text}})
	shell.Measure()
	u, _ := url.Parse(cmp.Or(s.render.FinalURL, s.render.URL))
	u = cmp.Or(u, &url.URL{})
	p := page{Page: &component.Page{Shell: shell, Content: content}, screen: s, path: markup.RoutePath(u.EscapedPath())}
	p.Noun, p.Hints = pageNoun(u, s.PageCount > 1 && strings.Contains(s.Route, "*"))
	return p
}

// pageNoun names a page after the last step of its path that is a word.
func pageNoun(u *url.URL, standsForSiblings bool) (noun string, hints []string) {
	steps := strings.Split(markup.RoutePath(u.Path)+"/"+strings.TrimLeft(u.Fragment, "!/"), "/")
	for i, step := range slices.Backward(steps) {
		step, _, _ = strings.Cut(step, ".")
		isRecord := weburl.Placeholder(step) != "" || (standsForSiblings && i == len(steps)-2 && i > 1)
		switch words := tree.Words(step, 3); {
		case step == "404" && noun == "":
			noun = "not found"
		case isRecord && noun == "" && i > 0:
			noun, hints = inflection.Singular(tree.Words(steps[i-1], 2)), append(hints, "detail")
		case words != "" && noun == "" && words != "index":
			noun = words
		case words != "":
			hints = append(hints, words)
		}
	}
	return cmp.Or(noun, "home"), hints
}

// layouts groups the pages whose shells are alike.
func (g *generator) layouts(pages []page) (layouts []component.Layout) {
	var paths [][]string
	for _, p := range pages {
		i := slices.IndexFunc(layouts, func(l component.Layout) bool { return markup.SameLayout(l.Pages[0].Shell, p.Shell) })
		if i < 0 {
			noun := p.Noun
			if len(layouts) == 0 {
				noun = "main"
			} else if u, err := url.Parse(p.path); err == nil && (weburl.IsLogin(u) || weburl.IsSignUp(u) || strings.Contains(noun, "password")) {
				noun = "auth"
			}
			i, layouts, paths = len(layouts), append(layouts, component.Layout{Noun: noun}), append(paths, nil)
		}
		layouts[i].Pages, paths[i] = append(layouts[i].Pages, p.Page), append(paths[i], p.path)
	}
	for i, layout := range layouts {
		var shells []*markup.Element
		for _, p := range layout.Pages {
			shells = append(shells, p.Shell)
		}
		g.site.FollowCurrentPage(shells, paths[i])
	}
	return layouts
}
