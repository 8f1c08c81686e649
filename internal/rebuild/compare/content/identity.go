package content

import (
	"maps"
	"math"
	"slices"
	"strings"
)

// Mistake says how a rebuilt page is not the page that it should be.
type Mistake struct {
	// Shows is the index of the page that it shows instead, or -1 if it is none of the site's.
	Shows int
	// Empty is true where it has next to no text.
	Empty bool
}

// bag holds the distinct texts of a page, each with its number of letters.
type bag map[string]int

func (b bag) letters() (n int) {
	for _, letters := range b {
		n += letters
	}
	return n
}

// sharedWith is the share of b's letters that other has too, counting only the texts that pass. It is 1 if none does.
func (b bag) sharedWith(other bag, counts func(text string) bool) float64 {
	all, shared := 0, 0
	for text, letters := range b {
		if counts(text) {
			all, shared = all+letters, shared+other[text]
		}
	}
	if all == 0 {
		return 1
	}
	return float64(shared) / float64(all)
}

func (b bag) lacks(text string) bool { return b[text] == 0 }

func (b bag) fingerprint() string { return strings.Join(slices.Sorted(maps.Keys(b)), "\n") }

// lineUp is a site's pages beside their rebuilds.
type lineUp struct {
	originals, rebuilds []bag
	letters             []int
	// pagesWith lists the originals that have a text.
	pagesWith map[string][]int
}

// Mistakes tells, by index, which rebuilt pages are not their originals. A rebuild that is nil is not judged,
// and the ignored texts, such as those of closed menus, play no part. The rebuilds may have placeholders.
func Mistakes(originals, rebuilds []*Page, ignored []string) map[int]Mistake {
	skip := map[string]bool{}
	for _, text := range ignored {
		skip[Key(text)] = true
	}
	l := &lineUp{pagesWith: map[string][]int{}}
	for i := range originals {
		original := bagOf(originals[i], skip)
		l.originals, l.rebuilds = append(l.originals, original), append(l.rebuilds, bagOf(rebuilds[i], skip))
		l.letters = append(l.letters, original.letters())
		for text := range original {
			l.pagesWith[text] = append(l.pagesWith[text], i)
		}
	}
	mistakes, keepsWords := l.twins(), l.keepsWords()
	for i, rebuilt := range l.rebuilds {
		const fewLetters, emptyShare, foreign = 40, 0.15, 0.2
		if rebuilt == nil {
			continue
		}
		_, isTwin := mistakes[i]
		switch other := l.takenFor(i); {
		case other != i:
			mistakes[i] = Mistake{Shows: other}
		case l.letters[i] > fewLetters && float64(rebuilt.letters()) < emptyShare*float64(l.letters[i]):
			mistakes[i] = Mistake{Shows: -1, Empty: true}
		case !isTwin && keepsWords && l.ownKept(i) < foreign:
			mistakes[i] = Mistake{Shows: -1}
		}
	}
	return mistakes
}

func bagOf(p *Page, skip map[string]bool) bag {
	if p == nil {
		return nil
	}
	b := bag{}
	for _, text := range p.Texts {
		if key := Key(text); !skip[key] {
			b[key] = Letters(key)
		}
	}
	if title := p.Head["title"]; title != "" {
		b["<title>"+title] = min(Letters(title), 10) // a router may set the right title on the wrong page
	}
	return b
}

// ownKept is how much the rebuild has of what sets a page apart from most of the site.
func (l *lineUp) ownKept(i int) float64 {
	return l.originals[i].sharedWith(l.rebuilds[i], func(text string) bool { return 2*len(l.pagesWith[text]) <= len(l.originals) })
}

// keepsWords reports whether half of the rebuilt pages or more have their originals' words.
func (l *lineUp) keepsWords() bool {
	judged, kept := 0, 0
	for i, rebuilt := range l.rebuilds {
		if rebuilt != nil {
			judged++
		}
		if rebuilt != nil && l.ownKept(i) >= 0.8 {
			kept++
		}
	}
	return 2*kept >= judged
}

// takenFor returns the original whose words a rebuilt page has: another's, or else its own.
func (l *lineUp) takenFor(i int) int {
	rebuilt, shared := l.rebuilds[i], make([]int, len(l.originals))
	for text, letters := range rebuilt {
		for _, page := range l.pagesWith[text] {
			shared[page] += letters
		}
	}
	all := rebuilt.letters()
	likeness := func(page int) float64 {
		return float64(shared[page]) / float64(max(1, all+l.letters[page]-shared[page]))
	}
	best := i
	for page := range l.originals {
		if likeness(page) > likeness(best) {
			best = page
		}
	}
	own, other := l.originals[i], l.originals[best]
	if likeness(best) > 0.7 && other.sharedWith(rebuilt, own.lacks) > 0.6 && own.sharedWith(rebuilt, other.lacks) < 0.4 {
		return best
	}
	return i
}

// twins finds pages that were rebuilt alike, though their originals differ. The one
// that has its original's words, or else about as many, is taken to be itself.
func (l *lineUp) twins() map[int]Mistake {
	alike := map[string][]int{}
	for i, rebuilt := range l.rebuilds {
		if rebuilt != nil {
			key := rebuilt.fingerprint()
			alike[key] = append(alike[key], i)
		}
	}
	fit := func(i int) float64 {
		return l.ownKept(i) - math.Abs(math.Log(float64(1+l.rebuilds[i].letters())/float64(1+l.letters[i])))
	}
	mistakes := map[int]Mistake{}
	for _, pages := range alike {
		itself := pages[0]
		for _, i := range pages {
			if fit(i) > fit(itself) {
				itself = i
			}
		}
		for _, i := range pages {
			if !maps.Equal(l.originals[i], l.originals[itself]) && l.ownKept(i) < 0.8 && i != itself {
				mistakes[i] = Mistake{Shows: itself}
			}
		}
	}
	return mistakes
}
