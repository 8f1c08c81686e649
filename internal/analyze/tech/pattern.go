package tech

import (
	"regexp"
	"strings"
	"sync"
)

// weight is how much a pattern's match says.
type weight int

const (
	names      weight = iota // enough alone
	hints                    // "?": two of them name the technology
	describing               // "+": adds a version or support to what is named already
)

// pattern is one line of a rule.
type pattern struct {
	rule   *rule
	kind   Kind
	weight weight
	text   string
	// literal is the longest fixed part of text. The regexp is compiled only once that is seen.
	literal string
	regexp  func() *regexp.Regexp
}

const versionSyntax = `(\d+(?:\.\d+)*(?:-(?:alpha|beta|rc|canary|next)(?:\.?\d+)?\b)?)`

var placeholders = map[string]string{
	"{v}":    versionSyntax,
	"{v?}":   `(?:[ /@_(-]{0,2}v?` + versionSyntax + `|\b)`,
	"{id}":   `[\w$]{1,40}`,
	"{slug}": `[a-z0-9][a-z0-9_-]{0,60}`,
	"{n}":    `\d+`,
	"{hex}":  `[0-9a-f]{6,}`,
	"{end}":  `(?:$|[\s,;(])`,
	"*":      `.{0,120}?`,
}

// codePlaceholders let one pattern match code however it was quoted and minified.
var codePlaceholders = map[string]string{`"`: "[\"'`]", " ": `\s{0,40}`}

func (k Kind) isCode() bool { return k == Script || k == Style }

// isExact reports whether a pattern of the kind is a name to look up, not a template.
func (k Kind) isExact() bool { return k == Global || k == Service || k == Package }

// foldsCase reports whether letter case is ignored.
func (k Kind) foldsCase() bool { return k == Header || k == Generator || k == Banner || k == URL }

func newPattern(r *rule, kind Kind, w weight, text string) *pattern {
	p := &pattern{rule: r, kind: kind, weight: w, text: text}
	if kind.isExact() {
		return p
	}
	var expr strings.Builder
	for rest := text; rest != ""; {
		fixed, syntax, after := nextPlaceholder(rest, kind)
		if len(fixed) > len(p.literal) {
			p.literal = fixed
		}
		expr.WriteString(regexp.QuoteMeta(fixed) + syntax)
		rest = after
	}
	if kind.foldsCase() {
		p.literal = strings.ToLower(p.literal)
	}
	p.regexp = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(p.bounded(expr.String())) })
	return p
}

// nextPlaceholder splits text around its first placeholder, given as regexp syntax.
func nextPlaceholder(text string, kind Kind) (fixed, syntax, rest string) {
	for i := range len(text) {
		name := text[i : i+1]
		if end := strings.IndexByte(text[i:], '}'); name == "{" && end > 0 {
			name = text[i : i+end+1]
		}
		syntax, ok := placeholders[name]
		if !ok && kind.isCode() {
			syntax, ok = codePlaceholders[name]
		}
		if ok {
			return text[:i], syntax, text[i+len(name):]
		}
	}
	return text, "", ""
}

// bounded ties expr to the ends that its kind asks for, and never lets it stop inside a word.
func (p *pattern) bounded(expr string) string {
	if isWordByte(p.text[0]) {
		expr = `\b` + expr
	}
	if isWordByte(p.text[len(p.text)-1]) {
		expr += `\b`
	}
	switch p.kind {
	case DOM, Cookie, Storage:
		expr = "^" + expr + "$"
	case Header, Generator, Banner, Comment, Credit:
		expr = "^" + expr
	}
	if p.kind.foldsCase() {
		return "(?si)" + expr
	}
	return "(?s)" + expr
}

func isWordByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
}
