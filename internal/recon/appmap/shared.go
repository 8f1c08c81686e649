package appmap

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// manyPages is how many pages an element must stand on to be listed once.
const manyPages = 3

// sharing is what the Markdown says once for all the pages that have it.
type sharing struct {
	// elements are the first of each shared element, and pages the ids of those that have it, by its likeness.
	elements []Element
	pages    map[string][]string
	// cited are the refs that other tables name, which stay with their page.
	cited map[string]bool
	// blocks holds the first page that showed each part of a snapshot.
	blocks map[string]string
}

// likeness leaves out the selector, which may count other elements on each page.
func likeness(e Element) string {
	e.Ref, e.Selector = "", ""
	return fmt.Sprint(e)
}

var refs = regexp.MustCompile(`\bE-\d{3,}`)

func share(m *Map) *sharing {
	s := &sharing{pages: map[string][]string{}, cited: map[string]bool{}, blocks: map[string]string{}}
	first := map[string]int{}
	citing := fmt.Sprint(m.Workflow.Transitions, m.Created, m.Skipped, m.Unreached, m.Context.Observations)
	for _, p := range m.Pages {
		for _, ref := range refs.FindAllString(fmt.Sprint(p.Forms), -1) {
			s.cited[ref] = true
		}
		for _, e := range p.Elements {
			on := s.pages[likeness(e)]
			if on == nil {
				first[likeness(e)], s.elements = len(s.elements), append(s.elements, e)
			} else if shared := &s.elements[first[likeness(e)]]; shared.Selector != e.Selector {
				shared.Selector = ""
			}
			if len(on) == 0 || on[len(on)-1] != p.ID {
				s.pages[likeness(e)] = append(on, p.ID)
			}
		}
	}
	for _, ref := range refs.FindAllString(citing, -1) {
		s.cited[ref] = true
	}
	s.elements = slices.DeleteFunc(s.elements, func(e Element) bool { return len(s.pages[likeness(e)]) < manyPages })
	return s
}

// own returns the elements that a page's table lists.
func (s *sharing) own(p Page) []Element {
	return slices.DeleteFunc(slices.Clone(p.Elements), func(e Element) bool { return len(s.pages[likeness(e)]) >= manyPages && !s.cited[e.Ref] })
}

// snapshot folds each part that an earlier page has shown into its first line, with a YAML comment.
func (s *sharing) snapshot(p Page) (lines []string) {
	const fewestLines = 3
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	for i := 0; i < len(p.Snapshot); i++ {
		end := i + 1
		for end < len(p.Snapshot) && indent(p.Snapshot[end]) > indent(p.Snapshot[i]) {
			end++
		}
		line, block := p.Snapshot[i], strings.Join(p.Snapshot[i:end], "\n")
		if first, seen := s.blocks[block]; seen && first != p.ID {
			line, i = strings.TrimSuffix(line, ":")+" # as on "+first, end-1
		} else if end-i >= fewestLines {
			s.blocks[block] = p.ID
		}
		lines = append(lines, line)
	}
	return lines
}

// ranges writes ids of all pages' order as "P-001 to P-004, P-007".
func ranges(ids []string) string {
	number := func(id string) int {
		n, _ := strconv.Atoi(strings.TrimPrefix(id, "P-"))
		return n
	}
	var parts []string
	for i := 0; i < len(ids); i++ {
		last := i
		for last+1 < len(ids) && number(ids[last+1]) == number(ids[last])+1 {
			last++
		}
		if last-i < 2 {
			parts = append(parts, ids[i])
			continue
		}
		parts, i = append(parts, ids[i]+" to "+ids[last]), last
	}
	return strings.Join(parts, ", ")
}
