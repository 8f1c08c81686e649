// Package react prints a project's pages for React: with React Router and Vite, or with Next.js.
package react

import (
	"maps"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/behave"
	"github.com/extract-system-blueprint/esb/internal/rebuild/content"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
	"github.com/extract-system-blueprint/esb/internal/rebuild/style"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// Framework is what routes and builds a project.
type Framework string

// The frameworks.
const (
	Vite Framework = "vite"
	Next Framework = "next"
)

// Input is all that a project is printed from.
type Input struct {
	*view.Project
	Framework    Framework
	Sheets       *style.Sheets
	Routes       *content.Routes
	Facts        content.Facts
	Theme        behave.Theme
	Translations []behave.Translation
	// Messages are the few sentences that the project itself shows, by name.
	Messages [][2]string
	// Private is true for pages from behind a login, which are never written as HTML.
	Private    bool
	OnlyCommon bool
	// HasPhotos is true where the build has JPEG or PNG files to shrink.
	HasPhotos bool
	// PictureWidths gives the width to which the build may shrink a file.
	PictureWidths map[string]int
	// Backend is the plan of the server, and Files are its sources and its client's.
	Backend *plan.Plan
	Files   map[string][]byte
	// Login is the path of the login page, and RecordPages are those of the captured pages that show one record.
	Login       string
	RecordPages []string
}

// printer holds what the project's files share.
type printer struct {
	Input
	files map[string][]byte
	// site is src/site.ts, and schemas src/structuredData.ts.
	site    *module
	schemas *module
	icons   map[string]*view.Node
	// roots are the html and body elements of a page that says nothing of its own.
	roots [2]*view.Node
	// lists gives the lists that each shape has, and inShell the components that a layout shows.
	lists   map[*view.Shape][][]view.Record
	inShell map[*view.Component]bool
	// entries are the shapes of collections, whose markup is HTML in a file.
	entries map[*view.Shape]*view.Collection
	// foreign are the tags and attributes that React's types lack.
	foreign            map[string]bool
	reveals, hasScenes bool
	reserved           []string
}

// widgetFiles gives the module of each widget that shares one.
var widgetFiles = []string{"Disclosure", "Menu", "Dialog", "Tabs", "Carousel", "Document", "Segments", "Filter", "Pager"}

// Reserved are the names that the project's own modules use.
func Reserved() []string {
	names := []string{"Link", "Head", "JsonLd", "Html", "Form", "Chart", "ChartData", "Scrolled", "BackToTop", "ThemeToggle", "Outlet", "Fragment", "Props", "Icon", "Icons", "Ui", "NotFoundPage", "StubPage"}
	names = append(append(names, dataWidgets...), "DetailsClose", "Lightbox", "LogoHeading", "PageLink", "LanguageLink", "Switch", "SortHead", "Data", "ManageLayout", "PrivateLayout")
	names = append(names, "Number", "Map", "Event", "Image", "Text", "Date", "Location", "History", "Request", "Notification", "Option", "Error") // the browser's own
	for _, family := range widgetFiles {
		for _, part := range []string{"", "Trigger", "Part", "Close", "Content", "Item", "Overlay", "List", "Viewport", "Previous", "Next", "Dot", "Rows", "Search", "Size", "Summary"} {
			names = append(names, family+part)
		}
	}
	return names
}

// Print returns the project's files by their paths.
func Print(in Input) map[string][]byte {
	p := &printer{
		Input: in, files: maps.Clone(in.Files), icons: map[string]*view.Node{}, lists: map[*view.Shape][][]view.Record{},
		inShell: map[*view.Component]bool{}, entries: map[*view.Shape]*view.Collection{}, foreign: map[string]bool{}, reserved: Reserved(),
	}
	if p.files == nil {
		p.files = map[string][]byte{}
	}
	p.survey()
	p.roots = p.sharedRoots()
	p.site, p.schemas = p.newModule("site.ts"), p.newModule("structuredData.ts")
	p.printSiteFacts()
	for _, layout := range p.Layouts {
		m := p.newModule("layouts/" + layout.Name + ".tsx")
		m.isShell, m.hasChildren = true, p.Framework == Next // React Router has an outlet of its own
		m.component("export default function "+layout.Name, nil, layout.Body)
	}
	for _, c := range p.Components {
		m := p.newModule(pathOf(c) + ".tsx")
		m.isShell, m.owner, m.hasChildren = p.inShell[c], c.Name, view.Any(c.Body, view.IsOutlet)
		if m.entry = c.Entry; c.Entry != nil {
			m.variables[c.Entry.Shape] = "entry"
		}
		m.component("export function "+c.Name, c.Props, c.Body)
	}
	if p.Framework == Next {
		p.printAppRouter()
	} else {
		p.printReactRouter()
	}
	if !p.schemas.Empty() {
		p.add(p.schemas.File)
	}
	p.printCollections()
	p.printStubs()
	p.printTranslations()
	p.printAddresses()
	p.printIcons()
	p.printTypes()
	p.printStyles()
	p.addTemplate()
	p.printMessages()
	return p.files
}

func (p *printer) printReactRouter() {
	for _, page := range p.Pages {
		p.printPage(page)
	}
	p.printRoutes()
	p.printDocument()
}

// byHash is true where the project's routes follow a "#", as the original's did. Next.js has no such routes.
func (p *printer) byHash() bool { return p.Routes.ByHash && p.Framework != Next }

func pathOf(c *view.Component) string {
	if c.Folder != "" {
		return "components/" + naming.Kebab(c.Folder) + "/" + c.Name
	}
	return "components/" + c.Name
}

func (p *printer) add(f *tsx.File) { p.files["src/"+f.Path] = f.Bytes() }

// survey finds what one file needs to know of the others.
func (p *printer) survey() {
	var note func(v view.Value, item *view.Shape)
	var visit func(nodes []*view.Node, inShell bool)
	note = func(v view.Value, item *view.Shape) {
		if visit(v.Nodes, false); v.Type != view.List || item == nil {
			return
		}
		p.lists[item] = append(p.lists[item], v.Records)
		for _, record := range v.Records {
			for _, field := range item.Fields {
				note(record[field], field.Item)
			}
		}
	}
	visit = func(nodes []*view.Node, inShell bool) {
		for n := range view.All(nodes...) {
			note(n.Value, n.Item)
			if c := n.Component; c != nil {
				record := view.Record{}
				for _, field := range c.Props.Fields {
					record[field] = n.Argument(field)
					note(record[field], field.Item)
				}
				p.lists[c.Props] = append(p.lists[c.Props], []view.Record{record})
				if inShell && !p.inShell[c] {
					p.inShell[c] = true
					visit(c.Body, true)
				}
			}
		}
	}
	for _, layout := range p.Layouts {
		visit(layout.Body, true)
	}
	for _, c := range p.Components {
		p.reserved = append(p.reserved, c.Name)
		visit(c.Body, slices.Contains(naming.Words(c.Name), "header") || slices.Contains(naming.Words(c.Name), "footer"))
	}
	for _, page := range p.Pages {
		if visit(page.Body, false); page.Collection != nil {
			p.markEntry(page.Collection.Shape, page.Collection)
			for _, entry := range page.Collection.Entries {
				for _, field := range page.Collection.Shape.Fields {
					if field.Type == view.List {
						note(entry.Record[field], field.Item)
					}
				}
			}
		}
	}
}

func (p *printer) markEntry(shape *view.Shape, c *view.Collection) {
	p.entries[shape] = c
	for _, field := range shape.Fields {
		if field.Item != nil {
			p.markEntry(field.Item, c)
		}
	}
}
