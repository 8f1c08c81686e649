package tech

import (
	"regexp"
	"slices"
	"strings"
)

// maxStated bounds the names that are taken on a site's word alone.
const maxStated = 5

// statedCategories holds the telling headers, which are signals whether or not a rule knows their value.
var statedCategories = map[string]string{"server": "server", "x-powered-by": "backend", "x-generator": "generator"}

// product reads a name of up to five words, and then a version or the end of the name.
var product = regexp.MustCompile(`^(?i:(?:powered|generated|made|built) (?:by|with) )?(\pL[\pL\pN.+_-]{0,39}(?: \pL[\pL\pN.+_-]{0,39}){0,4}?)` +
	`(?:[/ -][vV]?` + versionSyntax + `|$|[/,;:]| [(<-])`)

// stated returns what a generator tag or a telling header names and no rule knows.
func stated(signals []Signal, found map[string]Technology) (list []Technology) {
	taken := map[string]bool{}
	for name := range found {
		taken[strings.ToLower(name)] = true
	}
	for i, s := range signals {
		category := "generator"
		if s.Kind == Header {
			category = statedCategories[s.Key]
		}
		if (s.Kind != Header && s.Kind != Generator) || category == "" || len(list) == maxStated || isKnown(s) {
			continue
		}
		if m := product.FindStringSubmatch(s.Value); m != nil && !taken[strings.ToLower(m[1])] {
			taken[strings.ToLower(m[1])] = true
			list = append(list, Technology{Name: m[1], Version: m[2], Category: category, Signals: []int{i}, Level: Medium})
		}
	}
	return list
}

// isKnown reports whether a rule knows what s names first. Of "SimpleHTTP/0.6 Python/3.12", one knows only the rest.
func isKnown(s Signal) bool {
	return slices.ContainsFunc(slices.Collect(rules().matches(s.Kind, s.subject())), func(m match) bool {
		return s.Kind == Generator || !strings.Contains(m.pattern.text, ": *")
	})
}
