package react

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// The site's name, phone number and addresses stand once, in site.ts.

func digitsOf(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}

func factNamed(name string) tsx.Expr { return tsx.Ref{Name: "site", From: "~/site", After: "." + name} }

func (p *printer) isPhoneLink(text string) bool {
	number, isPhone := strings.CutPrefix(text, "tel:")
	return isPhone && p.Facts.Phone != "" && digitsOf(number) == digitsOf(p.Facts.Phone)
}

// withFacts splits a text at the facts.
func (p *printer) withFacts(text string) []tsx.Expr {
	switch {
	case p.isPhoneLink(text):
		return []tsx.Expr{factNamed("phoneLink")}
	case text != "" && text == p.Facts.Description:
		return []tsx.Expr{factNamed("description")}
	case strings.HasPrefix(text, "/") || strings.HasPrefix(text, "http") || strings.HasPrefix(text, "#"):
		return []tsx.Expr{tsx.String(text)}
	}
	for _, known := range [][2]string{{"email", p.Facts.Email}, {"address", p.Facts.Address}, {"phone", p.Facts.Phone}, {"name", p.Facts.Name}} {
		before, after, found := strings.Cut(text, known[1])
		last, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		isInWord := func(r rune) bool { return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
		if !found || known[1] == "" || isInWord(last) || isInWord(next) {
			continue
		}
		parts := slices.Concat(p.withFacts(before), []tsx.Expr{factNamed(known[0])}, p.withFacts(after))
		return slices.DeleteFunc(parts, func(part tsx.Expr) bool { return part == tsx.String("") })
	}
	return []tsx.Expr{tsx.String(text)}
}

// pieceOfEntry matches an address, or else a run of words with nothing that Markdown or HTML reads.
var pieceOfEntry = regexp.MustCompile(`tel:[\d+-]+|(https?:)?/[^\s"')<>]*|[^\n/<>"'&*_\\\[\]()` + "`" + `]+`)

// quotesFacts is true where entries name the facts, as in {{site.phone}}. A manual, which has no phone number, keeps its product's name.
func (p *printer) quotesFacts() bool { return p.Facts.Phone != "" }

// namedFact matches what the project would take for a fact's name, or for an escaped one.
var namedFact = regexp.MustCompile(`\{\{(!*site\.\w+\}\})`)

// quoteFacts writes the facts in an entry's text by their names, and escapes the text's own mentions of such names.
func (p *printer) quoteFacts(text string) string {
	if text = namedFact.ReplaceAllString(text, "{{!$1"); !p.quotesFacts() {
		return text
	}
	return pieceOfEntry.ReplaceAllStringFunc(text, func(piece string) (quoted string) {
		for _, part := range p.withFacts(piece) {
			if fact, isFact := part.(tsx.Ref); isFact {
				quoted += "{{site" + fact.After + "}}"
			} else {
				quoted += string(part.(tsx.String))
			}
		}
		return quoted
	})
}

// quoteFactsIn does so for each value of front matter.
func (p *printer) quoteFactsIn(n *yaml.Node) {
	if n.Tag == "!!str" {
		n.Value = p.quoteFacts(n.Value)
	}
	for i, inner := range n.Content {
		if isKey := n.Kind == yaml.MappingNode && i%2 == 0; !isKey {
			p.quoteFactsIn(inner)
		}
	}
}
