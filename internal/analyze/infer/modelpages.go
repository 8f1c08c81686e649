package infer

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/entity"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/infer/subject"
	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// fewestPages make a collection. Two may be a page and its thank-you.
const fewestPages = 3

// folder is the pages that lie side by side under one path.
type folder struct {
	pages map[string]bool
	// templates counts the captured ones by their template.
	templates map[string]int
	facts     []string
}

// datedPath is a blog's permalink, which is one of many however few were seen.
var datedPath = regexp.MustCompile(`^(.*?)/(19|20)\d\d/\d\d(/\d\d)?/[^/]*\pL[^/]*/?$`)

// folders groups the pages that were captured or linked to by the pattern of their addresses.
func (b *builder) folders() map[string]*folder {
	folders := map[string]*folder{}
	add := func(address, template, fact string) {
		u, err := weburl.Absolute(address)
		if err != nil || !b.isOwnPage(address) || b.isDead(address) {
			return
		}
		segments := subject.Segments(u.Path)
		if len(segments) < 2 {
			return
		}
		pattern := "/" + strings.Join(segments[:len(segments)-1], "/") + "/*"
		if dated := datedPath.FindStringSubmatch(u.Path); dated != nil {
			pattern = dated[1] + datedPattern
		}
		if folders[pattern] == nil {
			folders[pattern] = &folder{pages: map[string]bool{}, templates: map[string]int{}}
		}
		f := folders[pattern]
		f.pages[strings.Join(segments, "/")], f.facts = true, cite(f.facts, fact)
		if template != "" {
			f.templates[template]++
		}
	}
	for _, p := range b.Pages {
		add(blueprint.MaskURL(p.URL), p.TemplateID, p.Summary.ID)
	}
	for _, p := range b.Screens {
		for _, l := range p.Links.Value {
			add(l.URL, "", p.Links.ID)
		}
	}
	return folders
}

const datedPattern = "/[date]/*"

// readCollections adds the pages that lie under the name of a kind of record, or that share a template under a plural.
func (m *model) readCollections(folders map[string]*folder) {
	for _, pattern := range slices.Sorted(maps.Keys(folders)) {
		f, segments := folders[pattern], subject.Segments(pattern)
		noun, name := segments[len(segments)-2], ""
		s, alike := subject.OfSegment(noun), slices.Max(append(slices.Collect(maps.Values(f.templates)), 0))
		switch {
		case strings.HasSuffix(pattern, datedPattern):
			name = "Post"
		case s != nil && s.Entity != "" && !s.Has(subject.Listed) && (len(f.pages) >= fewestPages || alike > 1):
			name = m.nameOfNoun(noun)
		case s == nil && alike >= fewestPages && naming.IsPlural(noun) && naming.IsNoun(noun) && !namesNoThing(noun) && !observe.IsProse(noun):
			name = naming.Entity(noun)
		}
		if known := m.withPages(pattern); name != "" && f.facts != nil && (known == nil || known.Name == name) {
			m.putPages(name, blueprint.Mask(pattern), f.facts)
		}
	}
}

// putPages adds a collection. Of its records only that each has an address and a title is known.
func (m *model) putPages(name, pattern string, facts []string) {
	fields := []blueprint.Field{{Name: "slug", Type: "string"}, {Name: "title", Type: "string"}}
	if known := m.Find(name); known != nil && known.Field("id") != nil {
		fields = nil
	} else if known != nil {
		fields = fields[:1]
	}
	m.Put(name, fields, entity.Origin{Source: entity.FromPages, Pages: pattern, Facts: facts})
}

// readManual adds the pages of a manual, which are one collection wherever they lie.
func (b *builder) readManual(m *model) {
	var facts []string
	for _, p := range b.Pages {
		facts = cite(facts, p.Summary.ID)
	}
	if facts != nil {
		m.putPages("Page", "", facts)
	}
}

// readPlatform adds what every shop on a known platform stores, where the site links to it and the captured pages show none.
func (b *builder) readPlatform(m *model) {
	_, evidence := b.stack("shop")
	links := b.shopLinks()
	if evidence == nil || links == nil {
		return
	}
	o := entity.Origin{Source: entity.FromPlatform, Facts: slices.Concat(links, evidence)}
	if m.Find("Product") == nil {
		m.Put("Product", []blueprint.Field{{Name: "title", Type: "string"}, {Name: "price", Type: "number"}}, o)
	}
	if b.linkFor("cart") != nil {
		m.Put("CartItem", []blueprint.Field{{Name: "product_id", Type: "string"}, {Name: "quantity", Type: "integer"}}, o)
	}
}
