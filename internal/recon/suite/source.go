package suite

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const playwright = "@playwright/test"

// modules says where each name that a file may use comes from. One with no @ or : is ours, in tests/support.
var modules = map[string]string{
	"existsSync": "node:fs",
	"expect":     playwright, "test": playwright, "test as setup": playwright, "Page": playwright,
	"at": "app", "expectInTitle": "app", "expectRequest": "app", "expectText": "app", "loadAfresh": "app", "pathOf": "app", "route": "app",
	"daysFromNow": "samples", "inLetters": "samples", "newPassword": "samples", "newStamp": "samples", "sampleFile": "samples",
	"logIn": "login", "sessionFile": "session",
}

// source is a TypeScript file, which imports what its lines use and nothing else.
type source struct {
	// support is the way from the file to tests/support.
	support string
	imports map[string][]string // names, by module
	text    *strings.Builder
	depth   int
}

func newSource(support string) *source {
	return &source{support: support, imports: map[string][]string{}, text: &strings.Builder{}}
}

// use imports a name of modules, and returns it.
func (s *source) use(name string) string { return s.useFrom(modules[name], name) }

func (s *source) useFrom(module, name string) string {
	if !strings.ContainsAny(module, "@:") {
		module = s.support + module
	}
	if !slices.Contains(s.imports[module], name) {
		s.imports[module] = append(s.imports[module], name)
	}
	return name
}

func (s *source) line(format string, args ...any) {
	if format != "" {
		s.text.WriteString(strings.Repeat("  ", s.depth))
	}
	fmt.Fprintf(s.text, format+"\n", args...)
}

func (s *source) block(opening, closing string, body func()) {
	s.line("%s", opening)
	s.depth++
	body()
	s.depth--
	s.line("%s", closing)
}

// aside returns the lines that write adds, in place of adding them.
func (s *source) aside(write func()) string {
	kept := s.text
	s.text = &strings.Builder{}
	defer func() { s.text = kept }()
	write()
	return s.text.String()
}

func (s *source) bytes() []byte {
	const width = 120
	var head strings.Builder
	// Node's modules come first, then packages, then our own files.
	order := func(a, b string) int {
		return cmp.Or(strings.IndexByte("n@.", a[0])-strings.IndexByte("n@.", b[0]), cmp.Compare(a, b))
	}
	for _, module := range slices.SortedFunc(maps.Keys(s.imports), order) {
		names := slices.Clone(s.imports[module])
		if i := slices.Index(names, "Page"); i >= 0 {
			names[i] = "type Page"
		}
		slices.Sort(names)
		line := fmt.Sprintf("import { %s } from '%s';\n", strings.Join(names, ", "), module)
		if len(line) > width {
			line = fmt.Sprintf("import {\n  %s,\n} from '%s';\n", strings.Join(names, ",\n  "), module)
		}
		head.WriteString(line)
	}
	return []byte(head.String() + "\n" + strings.TrimSpace(s.text.String()) + "\n")
}
