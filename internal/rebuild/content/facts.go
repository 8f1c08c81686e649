package content

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// SampleName is the site's name in a project with placeholders.
const SampleName = "Acme"

// Facts are what a site says about its owner in many places. One that it does not say is "".
type Facts struct{ Name, Phone, Email, Address, Description, Origin string }

var (
	titleParts = regexp.MustCompile(`\s*[|｜│]\s*|\s+[-–—·•:/»]+\s+|\s*[【】：]\s*`)
	phone      = regexp.MustCompile(`(\+\d{1,3}[ -])?\(?\d{2,5}\)?[-. ]\d{2,4}[-. ]\d{3,4}\b`)
	email      = regexp.MustCompile(`[\w.+-]+@[\w-]+(\.[\w-]+)+`)
	address    = regexp.MustCompile(`(東京都|北海道|(京都|大阪)府|\p{Han}{2,3}県)[\p{Han}\p{Hiragana}\p{Katakana}ケヶ]+[市区町村][^\s、。]*[0-9０-９号]`)
)

func factsOf(site *dom.Site) Facts {
	names, phones, emails, addresses := map[string]int{}, map[string]int{}, map[string]int{}, map[string]int{}
	descriptions := map[string]int{}
	const samplePages = 12
	for _, page := range site.Pages[:min(len(site.Pages), samplePages)] {
		var texts strings.Builder
		for n := range page.Body().All() {
			texts.WriteString(n.Text + n.Attr("alt") + "\n")
			if number, isPhone := strings.CutPrefix(n.Attr("href"), "tel:"); isPhone && phone.MatchString(n.Words()+" "+number) {
				phones[phone.FindString(n.Words()+" "+number)] += 3
			}
		}
		for pattern, counts := range map[*regexp.Regexp]map[string]int{phone: phones, email: emails, address: addresses} {
			for _, found := range pattern.FindAllString(texts.String(), 50) {
				counts[found]++
			}
		}
		candidates := titleParts.Split(page.Title, -1)
		for _, tag := range page.Head {
			if tag.Attrs["name"] == "description" {
				descriptions[tag.Attrs["content"]]++
			} else if tag.Attrs["property"] == "og:site_name" {
				candidates = append(candidates, slices.Repeat(titleParts.Split(tag.Attrs["content"], -1), 2)...)
			}
		}
		for _, name := range candidates {
			const longest = 40
			if name = strings.TrimSpace(name); len(name) > 2 && len([]rune(name)) <= longest && !(tree.Wording{}).IsInterface(name, tree.InProse) {
				names[name] += 2 + min(4, strings.Count(texts.String(), name))
			}
		}
	}
	commonest := func(counts map[string]int, least int) string {
		found := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], len(a)-len(b), cmp.Compare(a, b)) })
		if len(found) == 0 || counts[found[0]] < least {
			return ""
		}
		return found[0]
	}
	return Facts{Name: commonest(names, 1), Phone: commonest(phones, 2), Email: commonest(emails, 2), Address: commonest(addresses, 2), Description: commonest(descriptions, 3)}
}
