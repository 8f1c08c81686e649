package infer

import (
	"cmp"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/infer/subject"
	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const maxNavigation = 40

func title(p *observe.Page) string { return cmp.Or(p.Seen().Value.Title, p.Seen().Value.Heading) }

// errorPage is named for a status, not by an id.
var errorPage = regexp.MustCompile(`^(/\D*)?/(40[0-4]|50[0-3])\.html?$`)

func route(address string) string {
	u, err := weburl.Absolute(address)
	if err != nil {
		return "/"
	}
	if errorPage.MatchString(u.Path) {
		return brief(u.Path, 200)
	}
	return observe.Route(u)
}

// lastSegment is the end of a route, less its extension.
func lastSegment(route string) string {
	segments := subject.Segments(route)
	if len(segments) == 0 {
		return ""
	}
	last := segments[len(segments)-1]
	return strings.TrimSuffix(last, path.Ext(last))
}

func hostOf(address string) string {
	if u, err := weburl.Absolute(address); err == nil {
		return u.Host
	}
	return ""
}

func (b *builder) listScreens() {
	pages := map[string]int{}
	for _, p := range b.Pages {
		if b.twins[p.URL] == "" {
			pages[p.Home]++
		}
		b.homes[blueprint.MaskURL(p.URL)] = p.Home
	}
	patterns := b.patterns(pages)
	b.x.Screens = make([]blueprint.Screen, len(b.Screens))
	for i, p := range b.Screens {
		s := &b.x.Screens[i]
		*s = blueprint.Screen{
			ID: p.ScreenID, URL: blueprint.MaskURL(p.URL), Title: title(p), TemplateID: p.TemplateID, Route: cmp.Or(patterns[p.ScreenID], route(p.URL)), PageCount: pages[p.ScreenID],
			Views: views(p), Refs: refs(p.Seen().ID, p.Links.ID, p.Headers.ID),
			Layout: blueprint.Layout{
				Regions: p.Regions.Value, Components: p.Components.Value, Controls: p.Controls.Value.List, ControlCount: p.Controls.Value.Count,
				Refs: refs(p.Regions.ID, p.Components.ID, p.Controls.ID, p.Tree.ID),
			},
		}
		if p.Tree.Seen() {
			s.Tree = &p.Tree.Value
		}
		for _, f := range p.Forms {
			// A page often has its search form twice: once for phones.
			if !slices.ContainsFunc(s.Forms, func(o blueprint.Form) bool {
				return o.Action == f.Value.Action && o.Submit == f.Value.Submit && reflect.DeepEqual(o.Fields, f.Value.Fields)
			}) {
				f.Value.Refs = refs(f.ID)
				s.Forms = append(s.Forms, f.Value)
			}
		}
		b.screens[s.ID], b.x.Content = s, append(b.x.Content, content(p))
	}
}

// patterns gives, by screen, the pattern of the pages that it stands for, where
// that names it better than its own path: not /*, and not another screen's too.
func (b *builder) patterns(pages map[string]int) map[string]string {
	owners := map[string]string{}
	for _, t := range b.survey.Manifest.Templates {
		if pages[t.ScreenID] > max(1, pages[owners[t.Pattern]]) && t.Pattern != "/*" && t.ScreenID != b.Screens[0].ScreenID {
			owners[t.Pattern] = t.ScreenID
		}
	}
	patterns := map[string]string{}
	for pattern, screen := range owners {
		patterns[screen] = blueprint.Mask(pattern)
	}
	return patterns
}

func views(p *observe.Page) (list []blueprint.View) {
	if p.Render == nil {
		return nil
	}
	for _, v := range p.Render.Views {
		view := blueprint.View{Name: v.Name, Width: v.Width, Height: v.Height, PageWidth: v.PageWidth, PageHeight: v.PageHeight, ScreenshotHash: v.Screenshot}
		if v.Screenshot != "" {
			view.Screenshot = path.Join("screens", p.ScreenID, v.Name+".png")
		}
		list = append(list, view)
	}
	return list
}

func content(p *observe.Page) blueprint.PageContent {
	seen, w := p.Seen().Value, p.Wording.Value
	c := blueprint.PageContent{
		ScreenID: p.ScreenID, URL: blueprint.MaskURL(p.URL), Title: seen.Title, Language: seen.Language, Description: seen.Description, Meta: p.Meta.Value,
		Headings: w.Headings, CallsToAction: w.CallsToAction, KeyText: w.KeyText, Refs: refs(p.Wording.ID, p.Seen().ID, p.Meta.ID, p.Links.ID, p.Headers.ID),
	}
	for _, l := range p.Links.Value {
		if l.Area == "navigation" && l.Text != "" && len(c.Navigation) < maxNavigation {
			c.Navigation = append(c.Navigation, l.Link)
		}
	}
	for _, e := range p.Embedded {
		if e.Value.LinkedData {
			c.Refs = append(c.Refs, e.ID)
			for _, shape := range e.Value.Shapes {
				c.StructuredData = appendNew(c.StructuredData, shape.Name)
			}
		}
	}
	return c
}

func (b *builder) listPages() {
	m, inventory := &b.survey.Manifest, &b.x.SiteInventory
	for _, p := range b.Pages {
		inventory.Pages = append(inventory.Pages, blueprint.Page{
			URL: blueprint.MaskURL(p.URL), Title: title(p), TemplateID: p.TemplateID, ScreenID: p.ScreenID,
			Representative: blueprint.MaskURL(p.Representative), SameAs: blueprint.MaskURL(b.twins[p.URL]), Refs: refs(p.Seen().ID),
		})
	}
	for _, t := range m.Templates {
		pages := where(t.URLs, func(address string) bool { return b.twins[address] == "" })
		inventory.Templates = append(inventory.Templates, blueprint.Template{ID: t.ID, Pattern: blueprint.Mask(t.Pattern), ScreenID: t.ScreenID, PageCount: len(pages)})
	}
	inventory.Pending, inventory.Excluded = maskEntries(m.Pending), maskEntries(m.Excluded)
}

func maskEntries(entries []coverage.Entry) []coverage.Entry {
	entries = slices.Clone(entries)
	for i, e := range entries {
		entries[i].URL, entries[i].Detail = blueprint.MaskURL(e.URL), blueprint.Mask(e.Detail)
	}
	return entries
}
