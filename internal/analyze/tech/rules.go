package tech

import (
	"embed"
	"fmt"
	"io/fs"
	"iter"
	"slices"
	"strings"
	"sync"
)

// categories are in the order that a reader wants them in.
var categories = []string{
	"meta-framework", "framework", "cms", "shop", "site-builder", "site-generator", "generator", "ui-kit", "css-framework",
	"library", "charts", "maps", "media", "font", "bundler", "plugin", "api", "backend", "language", "server",
	"hosting", "cdn", "payment", "login", "captcha", "search", "forms", "support", "consent",
	"analytics", "tag-manager", "advertising", "marketing", "monitoring",
}

// rule describes one technology.
type rule struct {
	name, category string
	implies        []string
	// excludes names technologies whose signals this one imitates.
	excludes []string
	patterns []*pattern
}

// table holds every rule, indexed by what its patterns look for.
type table struct {
	byName  map[string]*rule
	indexes map[Kind]*index
	exact   map[Signal][]*pattern
}

//go:embed rules/*.txt
var ruleFiles embed.FS

var rules = sync.OnceValue(func() *table {
	t, err := readTable(ruleFiles)
	if err != nil {
		panic(err) // the files are embedded, and a test reads them
	}
	return t
})

func readTable(files fs.FS) (*table, error) {
	t := &table{byName: map[string]*rule{}, indexes: map[Kind]*index{}, exact: map[Signal][]*pattern{}}
	for _, kind := range kinds {
		t.indexes[kind] = &index{buckets: map[uint16][]*pattern{}}
	}
	paths, err := fs.Glob(files, "rules/*.txt")
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		data, err := fs.ReadFile(files, path)
		if err != nil {
			return nil, err
		}
		var current *rule
		for i, line := range strings.Split(string(data), "\n") {
			switch line = strings.TrimSpace(line); {
			case line == "" || line[0] == '#':
			case line[0] == '[':
				current, err = t.addRule(line)
			case current == nil:
				err = fmt.Errorf("%q stands before the first [Name]", line)
			default:
				err = t.addLine(current, line)
			}
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
			}
		}
	}
	return t, nil
}

func (t *table) addRule(heading string) (*rule, error) {
	name, category, _ := strings.Cut(heading[1:], "] ")
	if !slices.Contains(categories, category) {
		return nil, fmt.Errorf("write [Name] and one of the categories %v", categories)
	}
	if t.byName[name] != nil {
		return nil, fmt.Errorf("%s has a rule already", name)
	}
	t.byName[name] = &rule{name: name, category: category}
	return t.byName[name], nil
}

func (t *table) addLine(r *rule, line string) error {
	word, text, _ := strings.Cut(line, " ")
	w := names
	if rest, ok := strings.CutSuffix(word, "?"); ok {
		word, w = rest, hints
	} else if rest, ok := strings.CutSuffix(word, "+"); ok {
		word, w = rest, describing
	}
	kind := Kind(word)
	if kind == Service && text == "" {
		text = r.name
	}
	switch {
	case word == "implies":
		r.implies = append(r.implies, text)
		return nil
	case word == "excludes":
		r.excludes = append(r.excludes, text)
		return nil
	case !slices.Contains(kinds, kind):
		return fmt.Errorf("%q is none of implies, excludes and %v", word, kinds)
	}
	p := newPattern(r, kind, w, text)
	switch key := (Signal{Kind: kind, Key: text}); {
	case kind.isExact():
		t.exact[key] = append(t.exact[key], p)
	case len(p.literal) < gramSize:
		return fmt.Errorf("%q needs %d fixed bytes in a row", text, gramSize)
	default:
		t.indexes[kind].add(p)
	}
	r.patterns = append(r.patterns, p)
	return nil
}

// matches yields each pattern of the kind that text satisfies, once.
func (t *table) matches(kind Kind, text string) iter.Seq[match] {
	return func(yield func(match) bool) {
		for _, p := range t.exact[Signal{Kind: kind, Key: text}] {
			if !yield(match{pattern: p, text: text}) {
				return
			}
		}
		if kind.foldsCase() {
			text = strings.ToLower(text)
		}
		if x := t.indexes[kind]; x != nil {
			x.matches(text, noProse)(yield)
		}
	}
}
