package effects

import (
	"slices"
	"strings"
)

// powerShell splits a script into commands and words, and judges them as it
// does a shell's. There is no full parser, so whatever is inside braces counts as a loop.
func (s *scanner) powerShell(script string) {
	var (
		words  []string
		braces int
	)
	flush := func() {
		if braces > 0 {
			s.repeat("a script block", func() { s.powerShellCommand(words) })
		} else {
			s.powerShellCommand(words)
		}
		words = nil
	}
	for i := 0; i < len(script); {
		switch c := script[i]; {
		case c == ' ' || c == '\t' || c == '\r' || c == ',':
			i++
		case c == '`' && strings.HasPrefix(strings.TrimPrefix(script[i+1:], "\r"), "\n"):
			i += strings.IndexByte(script[i:], '\n') + 1
		case c == '#':
			line, _, _ := strings.Cut(script[i:], "\n")
			i += len(line)
		case strings.IndexByte(";|&\n(){}", c) >= 0:
			if c == '(' && len(words) > 0 {
				words = append(words, unknown)
			}
			flush()
			braces += strings.Count(script[i:i+1], "{") - strings.Count(script[i:i+1], "}")
			i++
		case c == '>':
			words, i = append(words, ">"), i+1
		default:
			word, n := s.powerShellWord(script[i:])
			words, i = append(words, word), i+n
		}
	}
	flush()
}

func (s *scanner) powerShellWord(text string) (word string, n int) {
	if strings.HasPrefix(text, "@'") || strings.HasPrefix(text, `@"`) {
		body, _, _ := strings.Cut(text[2:], "\n"+text[1:2]+"@")
		return body, min(len(text), len(body)+5)
	}
	var b strings.Builder
	var quote byte
	for ; n < len(text) && (quote != 0 || strings.IndexByte(" \t\r\n;|&(){},>", text[n]) < 0); n++ {
		switch c := text[n]; {
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == '\'':
			b.WriteByte(c)
		case c == '`' && n+1 < len(text):
			n++
			b.WriteByte(text[n])
		case quote == '"' && strings.HasPrefix(text[n:], "$("):
			inner, _, _ := strings.Cut(text[n+2:], ")")
			s.descend(func() { s.powerShell(inner) })
			b.WriteString(unknown)
			n += len(inner) + 2
		case c == '$':
			// A variable is one word with its text, so that $x alone is no program.
			b.WriteString(unknown + "$")
		case c == '\\':
			b.WriteByte('/')
		default:
			b.WriteByte(c)
		}
	}
	return b.String(), min(n, len(text))
}

func (s *scanner) powerShellCommand(words []string) {
	for _, word := range words {
		lower := strings.ToLower(word)
		dotNet := slices.ContainsFunc(strings.Fields(rule("dotnet-clients")), func(name string) bool { return strings.Contains(lower, name) })
		if dotNet && (word[0] == '[' || strings.EqualFold(words[0], "new-object") || slices.Contains(words, "=")) {
			s.object(insteadToolkit, "%s connects outside the load policy", word)
		}
	}
	if i := slices.Index(words, "="); i >= 0 {
		words = words[i+1:]
	} else if _, command, ok := strings.Cut(first(words, ""), "="); ok && strings.HasPrefix(words[0], unknown) {
		words[0] = command
	}
	if i := slices.Index(words, ">"); i >= 0 {
		s.write(false, words[i+1:]...)
		words = words[:i]
	}
	switch name := strings.ToLower(first(words, "")); {
	case name == "" || name != unknown && !known(programName(name)):
	case name == "curl" || name == "wget":
		// In Windows PowerShell these are aliases of Invoke-WebRequest, which follows redirects.
		s.run(call{args: append([]string{"invoke-webrequest"}, words[1:]...)})
	default:
		s.run(call{args: words})
	}
}

// startPowerShell follows pwsh -Command.
func (s *scanner) startPowerShell(c call) {
	for i, arg := range c.args {
		switch arg = strings.ToLower(arg); {
		case in(arg, "-f -file") || strings.HasSuffix(arg, ".ps1"):
			return
		case in(arg, "-e -ec -enc -encodedcommand"):
			s.object(insteadSpell, "an encoded PowerShell command could fetch anything")
			return
		case in(arg, "-c -command"):
			s.powerShell(strings.Join(c.args[i+1:], " "))
			return
		}
	}
	s.powerShell(strings.Join(slices.DeleteFunc(slices.Clone(c.args), func(arg string) bool { return strings.HasPrefix(arg, "-") }), " ") + "\n" + c.in.text)
}
