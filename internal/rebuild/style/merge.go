package style

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// loadOf is the same for pages that have the same sheets.
func loadOf(page *dom.Page) string { return snapshot.Hash(fmt.Append(nil, page.Tree.Sheets)) }

// mergeSheets lists each rule of the site once, in an order that agrees with every page's as far as one can.
func (c *compiler) mergeSheets() (merged []*written, err error) {
	sheets, done := map[string][]written{}, map[string]bool{}
	for _, page := range c.site.Pages {
		load := loadOf(page)
		if done[load] {
			continue
		}
		done[load] = true
		var own []*written
		for _, ref := range page.Tree.Sheets {
			if sheets[ref.Hash] == nil {
				if sheets[ref.Hash], err = c.rulesOf(ref); err != nil {
					return nil, err
				}
			}
			for i := range sheets[ref.Hash] {
				own = append(own, &sheets[ref.Hash][i])
			}
		}
		merged = mergeLoad(merged, own, load)
	}
	return merged, nil
}

func (c *compiler) rulesOf(ref snapshot.SheetRef) ([]written, error) {
	sheet, err := c.Sheet(ref)
	if err != nil {
		return nil, err
	}
	rules := make([]written, len(sheet.Rules))
	for i := range rules {
		rules[i] = written{Rule: &sheet.Rules[i], key: keyOf(sheet.Rules[i]), shorthands: sheet.Shorthands, file: ref.URL}
	}
	return rules, nil
}

// mergeLoad adds one page's rules to the list, each after the rule that it follows there.
func mergeLoad(merged, own []*written, load string) []*written {
	places := map[string][]int{}
	for i, w := range merged {
		places[w.key] = append(places[w.key], i)
	}
	shared := inOrder(own, places)
	for i, at := range shared {
		merged[at].loads[load] = i + 1
	}
	added, previous := map[int][]*written{}, -1 // by the place that they follow
	for i, w := range own {
		isFree := func(at int) bool { return merged[at].loads[load] == 0 }
		if at, isInOrder := shared[i]; isInOrder {
			previous = at
		} else if free := slices.IndexFunc(places[w.key], isFree); free >= 0 {
			merged[places[w.key][free]].loads[load] = i + 1
		} else {
			copied := *w
			copied.loads = map[string]int{load: i + 1}
			added[previous] = append(added[previous], &copied)
		}
	}
	all := added[-1]
	for i, w := range merged {
		all = append(append(all, w), added[i]...)
	}
	return all
}

// inOrder gives as many of the rules as it can a place that their key has, such that the places rise. It is Hunt and Szymanski's longest common subsequence.
func inOrder(rules []*written, places map[string][]int) map[int]int {
	type pair struct {
		rule, place int
		before      *pair
	}
	var ends []*pair // of the best run of each length
	for i, w := range rules {
		for _, place := range slices.Backward(places[w.key]) {
			length := sort.Search(len(ends), func(k int) bool { return ends[k].place >= place })
			end := &pair{rule: i, place: place}
			if length > 0 {
				end.before = ends[length-1]
			}
			if length == len(ends) {
				ends = append(ends, end)
			} else if ends[length].place > place {
				ends[length] = end
			}
		}
	}
	found := map[int]int{}
	if len(ends) > 0 {
		for p := ends[len(ends)-1]; p != nil; p = p.before {
			found[p.rule] = p.place
		}
	}
	return found
}

func keyOf(r snapshot.Rule) string {
	var key strings.Builder
	key.WriteString(strings.Join(r.Within, "{") + "{" + r.Selector)
	for _, d := range r.Declarations {
		key.WriteString(";" + d.Name + ":" + d.Value)
		if d.Important {
			key.WriteByte('!')
		}
	}
	return key.String()
}
