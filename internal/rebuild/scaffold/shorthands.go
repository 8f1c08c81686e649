package scaffold

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

var (
	cssComment = regexp.MustCompile(`(?s)/\*.*?\*/`)
	cssBlock   = regexp.MustCompile(`([^{};]+)\{([^{}]*var\([^{}]*)\}`)
	// spelling is what a browser may write otherwise than the author did in a selector.
	spelling = regexp.MustCompile(`[\s"':*]`)
)

func isLost(d snapshot.Declaration) bool { return d.Value == "" && !strings.HasPrefix(d.Name, "--") }

func lacksValues(r snapshot.Rule) bool { return slices.ContainsFunc(r.Declarations, isLost) }

// restoreShorthands takes from a sheet's text what a browser does not give back: a shorthand with
// var(), part of which its rule overrides, as in "border: 1px solid var(--line); border-top: 0".
func restoreShorthands(sheet *snapshot.Sheet, text string, base *url.URL) {
	bodies := map[string][]string{}
	for _, block := range cssBlock.FindAllStringSubmatch(cssComment.ReplaceAllString(text, ""), -1) {
		selector := spelling.ReplaceAllString(block[1], "")
		bodies[selector] = append(bodies[selector], block[2])
	}
	if sheet.Shorthands == nil {
		sheet.Shorthands = map[string][]string{}
	}
	resolve := func(ref string) string {
		if address, err := base.Parse(ref); err == nil {
			return address.String()
		}
		return ""
	}
	for i, rule := range sheet.Rules {
		if !lacksValues(rule) {
			continue
		}
		for _, body := range bodies[spelling.ReplaceAllString(rule.Selector, "")] {
			for _, declaration := range css.Split(body, ';') {
				restore(sheet, &sheet.Rules[i], css.ReplaceURLs(declaration, resolve))
			}
		}
	}
}

// restore puts a declaration in the place of the lost longhands that it sets.
func restore(sheet *snapshot.Sheet, rule *snapshot.Rule, declaration string) {
	name, value, _ := strings.Cut(declaration, ":")
	isPart := func(d snapshot.Declaration) bool {
		return strings.HasPrefix(d.Name, name+"-") && strings.HasSuffix(d.Name, "radius") == strings.HasSuffix(name, "radius")
	}
	wasSet := func(d snapshot.Declaration) bool { return isLost(d) && isPart(d) }
	if !strings.Contains(value, "var(") || !slices.ContainsFunc(rule.Declarations, wasSet) {
		return
	}
	if sheet.Shorthands[name] == nil {
		for _, d := range rule.Declarations {
			if !isPart(d) {
				continue
			}
			longhands := sheet.Shorthands[d.Name]
			if longhands == nil {
				longhands = []string{d.Name}
			}
			sheet.Shorthands[name] = append(sheet.Shorthands[name], longhands...)
		}
	}
	value, important := strings.CutSuffix(strings.TrimSpace(value), "!important")
	rule.Declarations = slices.Insert(slices.DeleteFunc(rule.Declarations, wasSet), 0, snapshot.Declaration{Name: name, Value: strings.TrimSpace(value), Important: important})
}
