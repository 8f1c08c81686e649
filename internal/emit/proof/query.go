package proof

import (
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tech"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// query says what to look for: patterns from the most to the least exact, each with the group to mark.
type query struct {
	patterns []string
	// inRecord is true for what stands in headers or in a render's record, never in a body.
	inRecord bool
}

func queryOf(fact *blueprint.Record) query {
	var signal tech.Signal
	var text string
	switch {
	case fact.Method == "tech-signal" && jsonfile.Decode(fact.Value, "", &signal) == nil:
		return ofSignal(signal)
	case fact.Method == "header":
		return query{[]string{header(fact.Locator)}, true}
	case fact.Value.Kind() == '"' && jsonfile.Decode(fact.Value, "", &text) == nil:
		return query{patterns: phrases(text)}
	}
	return query{}
}

func ofSignal(s tech.Signal) query {
	key := regexp.QuoteMeta(s.Key)
	switch s.Kind {
	case tech.Header:
		return query{[]string{header(s.Key)}, true}
	case tech.Cookie:
		return query{[]string{`(?m)^Set-Cookie: (` + key + `)=`, `"(` + key + `)"`}, true}
	case tech.Storage:
		return query{[]string{`"(` + key + `)"`}, true}
	case tech.Global:
		return query{[]string{`("` + key + `":\s*"[^"]*")`}, true}
	case tech.DOM:
		return query{patterns: markup(s.Key)}
	case tech.URL:
		return query{patterns: address(s.Value)}
	case tech.Package:
		return query{patterns: []string{`(` + key + `[@/]` + regexp.QuoteMeta(s.Value) + `)`, `[/@](` + key + `)`}}
	case tech.Generator:
		return query{patterns: append([]string{`(?i)content=["']?(` + regexp.QuoteMeta(s.Value) + `)`}, phrases(s.Value)...)}
	}
	return query{patterns: phrases(s.Value)}
}

func header(name string) string { return `(?im)^(` + regexp.QuoteMeta(name) + `: .*)$` }

// markup finds <tag>, #id, .class, [name] or [name=value].
func markup(key string) []string {
	if len(key) < 2 {
		return nil
	}
	name := regexp.QuoteMeta(strings.TrimRight(key[1:], ">]"))
	switch key[0] {
	case '<':
		return []string{`(?i)(<` + name + `)`}
	case '#':
		return []string{`(id=["']?` + name + `["']?)`}
	case '.':
		return []string{`class=["']?(?:[^"'<>]*\s)?(` + name + `)[\s"'>]`, `class=["']?(?:[^"'<>]*\s)?(` + name + `)`}
	}
	return []string{`(?i)\s(` + strings.Replace(name, "=", `=["']?`, 1) + `)`}
}

// address finds a URL, which markup may give relative to the page.
func address(absolute string) []string {
	u, err := url.Parse(absolute)
	if err != nil || len(u.Path) < 2 {
		return phrases(absolute)
	}
	var patterns []string
	for _, spelling := range []string{absolute, u.EscapedPath(), u.EscapedPath()[1:], path.Base(u.EscapedPath())} {
		patterns = append(patterns, `(`+literal(spelling)+`)`)
	}
	return patterns
}

// wordGap is what may stand between two words of a text that was put on one line: space, a comment's stars, or tags.
const wordGap = `(?:[\s*/!]|<[^<>]*>|&nbsp;)+`

// phrases finds a text or, failing that, its first words.
func phrases(text string) (patterns []string) {
	words := strings.Fields(strings.TrimSuffix(text, "…"))
	for i, word := range words {
		words[i] = literal(word)
	}
	for _, n := range []int{60, 8, 3} {
		if len(words) > 0 && (patterns == nil || n < len(words)) {
			patterns = append(patterns, `(`+strings.Join(words[:min(n, len(words))], wordGap)+`)`)
		}
	}
	return patterns
}

// unmask makes a mask match both itself and what it hides.
var unmask = strings.NewReplacer(`\[email\]`, `[^\s<>"]+`, `\[token\]`, `[^\s<>"/]+`, `\[phone\]`, `(?:\[phone\]|[-+()\d. ]+)`)

func literal(text string) string { return unmask.Replace(regexp.QuoteMeta(text)) }
