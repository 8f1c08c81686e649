package digest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/explore"
)

const maxNamed = 12

// navigation always has the first three kinds, which the format asks about.
func navigation(pages []*explore.Page) (structures []appmap.Structure) {
	for i, kind := range []string{"sidebar", "tabs", "breadcrumb", "header", "navigation", "footer", "pagination"} {
		s := appmap.Structure{Kind: kind}
		for _, p := range pages {
			for _, c := range p.Screen.Controls {
				if c.Region != kind {
					continue
				}
				if len(s.Pages) == 0 || s.Pages[len(s.Pages)-1] != p.ID {
					s.Pages = append(s.Pages, p.ID)
				}
				if c.Name != "" && len(s.Labels) < maxNamed && !slices.Contains(s.Labels, c.Name) {
					s.Labels = append(s.Labels, c.Name)
				}
			}
		}
		if i < 3 || len(s.Pages) > 0 {
			structures = append(structures, s)
		}
	}
	return structures
}

var csrfField = regexp.MustCompile(`(?i)` + lexicon.Token)

func hasField(test func(c operate.Control) bool) func(*explore.Page) bool {
	return func(p *explore.Page) bool {
		return slices.ContainsFunc(p.Screen.Forms, func(f operate.Form) bool { return slices.ContainsFunc(f.Fields, test) })
	}
}

// traits are what a test has to allow for, with the pages in place of %s.
var traits = []struct {
	text  string
	holds func(*explore.Page) bool
}{
	{"Data is loaded by script on %s: wait for the content after navigating.", func(p *explore.Page) bool { return p.DataCalls > 0 }},
	{"The route is in the URL's fragment on %s: the page changes with no reload.", func(p *explore.Page) bool { return weburl.IsHashRoute(p.Address) }},
	{"A submit button is disabled while its form is empty on %s.", func(p *explore.Page) bool {
		return slices.ContainsFunc(p.Screen.Forms, func(f operate.Form) bool { return intent.Button(&f) != nil && intent.Button(&f).Disabled })
	}},
	{"A field has no submit button on %s: try Enter.", func(p *explore.Page) bool {
		return slices.ContainsFunc(p.Screen.Forms, func(f operate.Form) bool { return len(f.Editable()) > 0 && len(f.Buttons) == 0 && !intent.Searches(&f) })
	}},
	{"Forms carry a CSRF token on %s: send them from the page, not as bare requests.", hasField(func(c operate.Control) bool { return c.Type == "hidden" && csrfField.MatchString(c.Attributes["name"]) })},
	{"A form takes a file on %s.", hasField(func(c operate.Control) bool { return c.Type == "file" })},
	{"The heading says that nothing was found on %s, though the server gave no error: the link may be dead.", func(p *explore.Page) bool { return intent.NotFound(p.Screen) }},
	{"A dialog is open from the start on %s.", func(p *explore.Page) bool { return len(p.Screen.Dialogs) > 0 }},
	{"There are frames on %s: their content is not among the page's elements.", func(p *explore.Page) bool {
		return slices.ContainsFunc(p.Screen.Leads, func(c operate.Control) bool { return strings.HasSuffix(c.Tag, "frame") })
	}},
	{"Some elements have no accessible name on %s: locate them by selector.", func(p *explore.Page) bool {
		return slices.ContainsFunc(p.Elements, func(e appmap.Element) bool { return e.Name == "" })
	}},
	{"Some elements take a click but have no role on %s, so they are not listed.", func(p *explore.Page) bool { return len(p.Screen.Clickable) > 0 }},
	{fmt.Sprintf("Only the first %d elements are listed on %%s.", operate.MaxControls), func(p *explore.Page) bool { return p.Screen.Count > operate.MaxControls }},
}

func observations(found *explore.Findings) []string {
	notes := slices.Clone(found.Notes)
	for _, trait := range traits {
		var ids []string
		for _, p := range found.Pages {
			if trait.holds(p) {
				ids = append(ids, p.ID)
			}
		}
		switch {
		case len(ids) == 0:
			continue
		case len(ids) == len(found.Pages) && len(ids) > 1:
			ids = []string{"every page"}
		case len(ids) > maxNamed:
			ids = append(ids[:maxNamed], fmt.Sprintf("%d more", len(ids)-maxNamed))
		}
		notes = append(notes, fmt.Sprintf(trait.text, strings.Join(ids, ", ")))
	}
	if len(notes) == 0 {
		return []string{"Nothing of note was observed."}
	}
	return notes
}
