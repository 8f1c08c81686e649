package effects

import (
	"strings"
)

// token is a piece of inline code. The languages differ, but all have names,
// strings and punctuation, which is enough to tell a URL that is printed from
// one that is fetched.
type token struct {
	kind tokenKind
	text string
}

type tokenKind int

const (
	punctuation tokenKind = iota
	// identifier is a lower-cased name with its dots and double colons.
	identifier
	quoted
	// backticked is a command that the language hands to a shell.
	backticked
)

func isNameByte(c byte) bool {
	return c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' || c >= 0x80
}

func tokenize(code string, javascript bool) (tokens []token) {
	// unclosed remembers, by quote, up to where none can close; it keeps the time linear.
	unclosed := map[string]int{}
	for i := 0; i < len(code); {
		c, rest := code[i], code[i:]
		afterSpace := i == 0 || strings.IndexByte(" \t\n;", code[i-1]) >= 0
		switch {
		case c == ' ' || c == '\t' || c == '\r':
			i++
		case c == '#' && afterSpace && !javascript, javascript && strings.HasPrefix(rest, "//"):
			line, _, _ := strings.Cut(rest, "\n")
			i += len(line)
		case javascript && strings.HasPrefix(rest, "/*"):
			comment, _, _ := strings.Cut(rest, "*/")
			i += len(comment) + 2
		case isNameByte(c):
			n := nameLength(rest)
			if kind, ok := quoteOperator(code[:i], rest[:n]); ok && n < len(rest) && closers[rest[n]] != "" {
				text, _, _ := strings.Cut(rest[n+1:], closers[rest[n]])
				tokens, i = append(tokens, token{kind, text}), i+n+len(text)+2
				continue
			}
			tokens, i = append(tokens, token{identifier, strings.ToLower(rest[:n])}), i+n
		case c == '"' || c == '\'' || c == '`' || c == '/' && opensPattern(tokens):
			quote := rest[:1]
			if triple := strings.Repeat(quote, 3); !javascript && strings.HasPrefix(rest, triple) {
				quote = triple
			}
			if i >= unclosed[quote] {
				n, closed := quotedLength(rest, quote)
				if closed {
					text := rest[len(quote) : n-len(quote)]
					tokens = append(tokens, quotedToken(text, c, javascript))
					if opener := interpolation(code[:i], c, javascript); opener != "" {
						tokens = append(tokens, interpolated(text, opener, javascript)...)
					}
					i += n
					continue
				}
				unclosed[quote] = i + n
			}
			fallthrough
		default:
			tokens, i = append(tokens, token{punctuation, rest[:1]}), i+1
		}
	}
	return tokens
}

var closers = map[byte]string{'(': ")", '{': "}", '[': "]", '!': "!", '|': "|", '/': "/"}

// quoteOperator reads Perl's qx and qw, and Ruby's %x and %w.
func quoteOperator(before, name string) (kind tokenKind, ok bool) {
	if strings.HasSuffix(before, "%") {
		name = "q" + name
	}
	kind, ok = map[string]tokenKind{"qx": backticked, "qw": quoted}[name]
	return kind, ok
}

func quotedToken(text string, quote byte, javascript bool) token {
	switch {
	case quote == '/':
		return token{punctuation, "/"}
	case quote == '`' && !javascript:
		return token{backticked, text}
	}
	return token{quoted, unescape(text, `"'\/`)}
}

// interpolation is what opens code inside the string that follows before, if anything does.
func interpolation(before string, quote byte, javascript bool) string {
	switch {
	case javascript && quote == '`':
		return "${"
	case !javascript && strings.HasSuffix(before, "f"):
		return "{"
	}
	return ""
}

// interpolated is the code inside a template literal or an f-string.
func interpolated(text, opener string, javascript bool) (tokens []token) {
	for _, piece := range strings.Split(strings.ReplaceAll(text, "{{", ""), opener)[1:] {
		code, _, _ := strings.Cut(piece, "}")
		tokens = append(tokens, tokenize(code, javascript)...)
	}
	return tokens
}

// opensPattern tells the slash of a regular expression from a division.
func opensPattern(before []token) bool {
	return len(before) == 0 || before[len(before)-1].kind == punctuation && strings.ContainsAny(before[len(before)-1].text, "(,=~!&|")
}

func nameLength(text string) (n int) {
	for n < len(text) {
		switch {
		case isNameByte(text[n]):
			n++
		case text[n] == '.' && n+1 < len(text) && isNameByte(text[n+1]):
			n += 2
		case strings.HasPrefix(text[n:], "::"):
			n += 2
		default:
			return n
		}
	}
	return n
}

func quotedLength(text, quote string) (n int, closed bool) {
	multiline := len(quote) == 3 || quote == "`"
	for n = len(quote); n < len(text) && (multiline || text[n] != '\n'); n++ {
		if text[n] == '\\' {
			n++
		} else if strings.HasPrefix(text[n:], quote) {
			return n + len(quote), true
		}
	}
	return n, false
}

// method is the last part of a dotted name.
func (t token) method() string { return t.text[strings.LastIndexAny(t.text, ".:")+1:] }

func (t token) is(mark string) bool { return t.kind == punctuation && t.text == mark }

// arguments are the tokens of the call whose name is tokens[0], with or without parentheses.
func arguments(tokens []token) []token {
	args := tokens[1:min(len(tokens), 4*maxSpread)]
	if len(args) == 0 || !args[0].is("(") && args[0].kind != quoted {
		return nil
	}
	depth := 0
	for i, t := range args {
		switch {
		case t.is("("):
			depth++
		case t.is(")"):
			if depth--; depth <= 0 {
				return args[1+depth : i]
			}
		case depth == 0 && (t.is(";") || t.is("\n")):
			return args[:i]
		}
	}
	return args
}
