package digest

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/explore"
	"github.com/extract-system-blueprint/esb/internal/recon/route"
)

// resource is the addresses that share a base.
type resource struct {
	name, base string
	patterns   map[route.Role][]string
	pages      []*explore.Page
	// caption is what the app calls its list.
	caption string
	created bool
}

// gather keeps the bases that have a record's page, a page to make one, or a record of the run's.
func gather(found *explore.Findings, patterns []string) []*resource {
	var all []*resource
	byBase := map[string]*resource{}
	at := func(base string) *resource {
		if byBase[base] == nil {
			byBase[base] = &resource{name: route.Name(base), base: base, patterns: map[route.Role][]string{}}
			all = append(all, byBase[base])
		}
		return byBase[base]
	}
	for _, pattern := range patterns {
		place := route.Locate(pattern)
		r := at(place.Base)
		r.patterns[place.Role] = append(r.patterns[place.Role], pattern)
	}
	for _, p := range found.Pages {
		place := route.Locate(found.Routes.Pattern(p.Address))
		r := at(place.Base)
		if r.pages = append(r.pages, p); place.Role == route.List {
			r.caption = cmp.Or(r.caption, p.Screen.Heading, p.Title)
		}
	}
	for _, made := range found.Records {
		if r := at(made.Base); !r.created && (made.Evidence != appmap.Sent || made.Path != "") {
			r.name, r.created = made.Resource, true
		}
	}
	return slices.DeleteFunc(all, func(r *resource) bool {
		ofRecord := slices.ContainsFunc(slices.Concat(r.patterns[route.View], r.patterns[route.Edit]), route.IsDynamic)
		if len(r.patterns[route.Create]) > 0 {
			r.name = cmp.Or(r.name, r.caption)
		}
		return r.name == "" || r.name == "Page" && len(r.patterns[route.Create]) == 0 || !r.created && !ofRecord && len(r.patterns[route.Create]) == 0
	})
}

var reference = regexp.MustCompile(`(?i)^(?:\w+\[)?(.*?)(?:[-_]?ids?)?\]?(?:\[\])?$`)

// needs reports whether r lies below other, or has a field that chooses one of its records.
func (r *resource) needs(other *resource) bool {
	if strings.HasPrefix(r.base, other.base+"/[") {
		return true
	}
	for _, p := range r.pages {
		for _, f := range p.Forms {
			if f.Method == http.MethodGet && !slices.ContainsFunc(f.Fields, func(c appmap.Field) bool { return c.Type == "text" }) {
				continue // a filter
			}
			for _, c := range f.Fields {
				if !slices.Contains([]string{"select", "picker", "radio", "checkbox"}, c.Type) {
					continue
				}
				label := strings.Trim(c.Label, " :：*")
				if strings.EqualFold(route.Noun(reference.ReplaceAllString(strings.TrimSuffix(c.Name, "_old"), "$1")), other.name) ||
					label != "" && (strings.EqualFold(route.Noun(label), other.name) || label == strings.TrimSuffix(strings.TrimSuffix(other.caption, "一覧"), "管理")) {
					return true
				}
			}
		}
	}
	return false
}

func describe(all []*resource) (described []appmap.Resource) {
	for _, r := range all {
		out := appmap.Resource{Name: r.name, Notes: "Known from links only"}
		for _, role := range route.Roles {
			out.Pages = append(out.Pages, r.patterns[role]...)
		}
		for _, other := range all {
			if other != r && len(r.pages)+strings.Count(r.base, "[") > 0 && r.needs(other) {
				out.DependsOn = append(out.DependsOn, other.name)
			}
		}
		if len(r.pages) > 0 {
			out.Notes = `"` + cmp.Or(r.caption, r.pages[0].Screen.Heading, r.pages[0].Title) + `"`
		}
		if r.created {
			out.Notes += "; this run created one"
		}
		described = append(described, out)
	}
	return described
}
