package effects

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Marks stand in a word for what only running the command would tell. They are
// private-use characters, so a marked text still parses as shell.
const (
	unknown = "\ue000"
	// toolOutput is the content of a file, or what a development tool prints.
	toolOutput = unknown + "\ue001"
	// piped opens the name of a process substitution; its output follows.
	piped = "/dev/fd/\ue002"
)

func known(word string) bool { return !strings.Contains(word, unknown) }

// bounded keeps x=$x$x from filling the memory.
func bounded(text string) string {
	if len(text) > maxBytes {
		return unknown
	}
	return text
}

func first(words []string, otherwise string) string {
	if len(words) == 0 {
		return otherwise
	}
	return words[0]
}

func fileStream(name string) stream {
	if output, ok := strings.CutPrefix(name, piped); ok {
		return stream{text: output}
	}
	return scriptStream
}

func (s *scanner) words(list []*syntax.Word) (all []string) {
	for _, w := range list {
		all = append(all, s.fields(w)...)
	}
	return all
}

// fields expands a word into the arguments that it becomes.
func (s *scanner) fields(w *syntax.Word) (all []string) {
	if p := soleParameter(w); p != nil && p.Exp == nil && !p.Length && (p.Param.Value == "@" || p.Index != nil) {
		if values := s.values(p.Param.Value); p.Index == nil || s.index(p) == "@" {
			return values
		}
	}
	split := *w
	syntax.SplitBraces(&split)
	for _, parts := range unbrace(split.Parts) {
		all = append(all, s.split(parts)...)
	}
	return all
}

func (s *scanner) index(p *syntax.ParamExp) string {
	if w, ok := p.Index.(*syntax.Word); ok {
		return w.Lit()
	}
	return unknown
}

// split joins parts, and breaks them where an unquoted expansion holds spaces.
func (s *scanner) split(parts []syntax.WordPart) (fields []string) {
	var field strings.Builder
	started := false
	for _, part := range parts {
		text := s.part(part, unquoted)
		pieces := []string{text}
		switch part.(type) {
		case *syntax.ParamExp, *syntax.CmdSubst:
			if pieces = strings.Fields(text); len(pieces) > maxSpread {
				pieces = []string{unknown}
			}
		}
		for i, piece := range pieces {
			if i > 0 {
				fields = append(fields, bounded(field.String()))
				field.Reset()
			}
			if started = true; field.Len() <= maxBytes {
				field.WriteString(piece)
			}
		}
	}
	if started {
		fields = append(fields, bounded(field.String()))
	}
	return fields
}

func unbrace(parts []syntax.WordPart) [][]syntax.WordPart {
	all := [][]syntax.WordPart{nil}
	for _, part := range parts {
		choices := [][]syntax.WordPart{{part}}
		if brace, ok := part.(*syntax.BraceExp); ok {
			choices = nil
			for _, elem := range brace.Elems {
				choices = append(choices, unbrace(elem.Parts)...)
			}
			if brace.Sequence || len(choices)*len(all) > maxSpread {
				// As arithmetic, the result is unknown while substitutions in it are still followed.
				choices = [][]syntax.WordPart{{&syntax.ArithmExp{X: &syntax.Word{Parts: slices.Concat(choices...)}}}}
			}
		}
		var next [][]syntax.WordPart
		for _, head := range all {
			for _, choice := range choices {
				if len(choices) > 1 {
					head = slices.Clip(head)
				}
				next = append(next, append(head, choice...))
			}
		}
		all = next
	}
	return all
}

// The characters that a backslash escapes, by context.
const (
	unquoted     = ""
	doubleQuoted = "$`\"\\\n"
	inDocument   = "$`\\\n"
)

// text expands a word that is never split. w may be nil.
func (s *scanner) text(w *syntax.Word) string {
	if w == nil {
		return ""
	}
	return s.join(w.Parts, unquoted)
}

func (s *scanner) join(parts []syntax.WordPart, escapes string) string {
	var b strings.Builder
	for _, part := range parts {
		if text := s.part(part, escapes); b.Len() <= maxBytes {
			b.WriteString(text)
		}
	}
	return bounded(b.String())
}

func (s *scanner) hereDocument(r *syntax.Redirect) string {
	switch delimiter := r.Word.Lit(); {
	case r.Hdoc == nil:
		return ""
	case delimiter == "" || strings.Contains(delimiter, `\`):
		return r.Hdoc.Lit()
	}
	return s.join(r.Hdoc.Parts, inDocument)
}

func (s *scanner) part(part syntax.WordPart, escapes string) (text string) {
	switch p := part.(type) {
	case *syntax.Lit:
		return unescape(p.Value, escapes)
	case *syntax.SglQuoted:
		if p.Dollar {
			return unescapeC(p.Value)
		}
		return p.Value
	case *syntax.DblQuoted:
		return s.join(p.Parts, doubleQuoted)
	case *syntax.ParamExp:
		return s.parameter(p)
	case *syntax.CmdSubst:
		s.apart(func() {
			out := s.stmts(p.Stmts, stream{})
			if text = strings.Trim(out.text, "\n"); out.paths != nil {
				text = strings.Join(out.paths, "\n")
			}
		})
		return text
	case *syntax.ProcSubst:
		s.apart(func() { text = piped + s.stmts(p.Stmts, unknownStream).text })
		return text
	}
	s.nested(part, stream{})
	return unknown
}

func (s *scanner) parameter(p *syntax.ParamExp) string {
	plain := p.Param != nil && !p.Length && !p.Excl && p.Index == nil && p.Slice == nil && p.Repl == nil
	switch {
	case plain && p.Exp == nil:
		return s.lookup(p.Param.Value)
	case plain && (p.Exp.Op == syntax.DefaultUnset || p.Exp.Op == syntax.DefaultUnsetOrNull):
		fallback := s.text(p.Exp.Word)
		if value := s.lookup(p.Param.Value); value != unknown && value != "" {
			return value
		}
		return fallback
	}
	s.nested(p, stream{})
	return unknown
}

func (s *scanner) lookup(name string) string { return bounded(strings.Join(s.values(name), " ")) }

func (s *scanner) values(name string) []string {
	n, err := strconv.Atoi(name)
	switch values, ok := s.vars[name]; {
	case ok:
		return slices.Clone(values)
	case name == "PWD":
		return []string{s.dir}
	case s.params != nil && (name == "@" || name == "*"):
		return slices.Clone(s.params)
	case err == nil && n >= 1 && n <= len(s.params):
		return []string{s.params[n-1]}
	}
	return []string{unknown}
}

func (s *scanner) assign(a *syntax.Assign) {
	if a.Index != nil {
		s.nested(a.Index, stream{})
	}
	values := []string{s.text(a.Value)}
	if a.Array != nil {
		values = nil
		for _, elem := range a.Array.Elems {
			if elem.Value != nil {
				values = append(values, s.fields(elem.Value)...)
			}
		}
	}
	if a.Name == nil || a.Naked {
		return
	}
	// After a condition, either value may hold.
	before, set := s.vars[a.Name.Value]
	if a.Append || a.Index != nil || len(values) > maxSpread || set && s.branches > 0 && !slices.Equal(before, values) {
		values = []string{either(before, values)}
	}
	s.vars[a.Name.Value] = values
}

// either is unknown, but stays on loopback if both values do.
func either(a, b []string) string {
	if len(a) == 1 && len(b) == 1 && IsLoopback(a[0]) && IsLoopback(b[0]) {
		return "http://localhost/" + unknown
	}
	return unknown
}

func soleParameter(w *syntax.Word) *syntax.ParamExp {
	parts := w.Parts
	if quoted, ok := parts[0].(*syntax.DblQuoted); ok && len(parts) == 1 {
		parts = quoted.Parts
	}
	if len(parts) == 1 {
		if p, ok := parts[0].(*syntax.ParamExp); ok && p.Param != nil {
			return p
		}
	}
	return nil
}

// programInVariable takes $PYTHON for python and $EDITOR for an editor.
func programInVariable(w *syntax.Word) string {
	if p := soleParameter(w); p != nil {
		if name := strings.TrimSuffix(strings.ToLower(p.Param.Value), "_bin"); classOf(name) != other {
			return name
		}
	}
	return unknown
}

func literal(w *syntax.Word) bool {
	plain := true
	syntax.Walk(w, func(n syntax.Node) bool {
		switch n.(type) {
		case *syntax.ParamExp, *syntax.CmdSubst:
			plain = false
		}
		return plain
	})
	return plain
}

func unescape(text, escapes string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (escapes == unquoted || strings.IndexByte(escapes, text[i+1]) >= 0) {
			if i++; text[i] == '\n' {
				continue
			}
		}
		b.WriteByte(text[i])
	}
	return b.String()
}

// unescapeC reads the escapes of $'...' and of printf.
func unescapeC(text string) string {
	var b strings.Builder
	for text != "" {
		r, _, rest, err := strconv.UnquoteChar(text, 0)
		if err != nil {
			r, rest = rune(text[0]), text[1:]
			if rest != "" && (rest[0] == '\'' || rest[0] == '"') {
				r, rest = rune(rest[0]), rest[1:]
			}
		}
		b.WriteRune(r)
		text = rest
	}
	return b.String()
}
