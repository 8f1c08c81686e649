package effects

import (
	"slices"
	"strings"
)

// spawned follows a command that code starts. If the call holds no string,
// the command was put together elsewhere, so every string of the code is tried.
func (s *scanner) spawned(c call, given, all []token) {
	s.repeat("inline "+c.name+" code", func() {
		if slices.ContainsFunc(given, func(t token) bool { return t.kind == quoted }) {
			words := given[slices.IndexFunc(given, func(t token) bool { return t.kind == quoted }):]
			if slices.ContainsFunc(given[:len(given)-len(words)], isOwnInterpreter) {
				words = slices.Concat([]token{{quoted, c.name}}, words)
			}
			s.spawnFrom(c, words)
			return
		}
		for i, t := range all {
			if program, _, _ := strings.Cut(t.text, " "); s.calls < maxCalls && t.kind == quoted && classOf(program) == client {
				s.spawnFrom(c, all[i:min(len(all), i+maxSpread)])
			}
			s.descend(func() {})
		}
	})
}

func isOwnInterpreter(t token) bool { return in(t.text, "sys.executable process.execpath") }

// spawnFrom reads a command given as one string, or as a list of them, at the start of tokens.
func (s *scanner) spawnFrom(c call, tokens []token) {
	// execvp and its kin take the program, and then its name again as the first argument.
	if rest := slices.DeleteFunc(slices.Clone(tokens[1:min(len(tokens), 4)]), func(t token) bool { return t.kind == punctuation }); len(rest) > 0 &&
		rest[0].kind == quoted && programName(rest[0].text) == programName(tokens[0].text) {
		tokens = tokens[1+slices.Index(tokens[1:], rest[0]):]
	}
	if text := tokens[0].text; strings.Contains(text, " ") {
		if next := head(tokens[1:]); strings.HasSuffix(text, " ") || next.is("+") {
			text += unknown
		}
		if file, err := s.parse(text); err == nil {
			s.apart(func() { s.stmts(file.Stmts, c.in) })
			return
		}
		tokens = nil
		for field := range strings.FieldsSeq(text) {
			tokens = append(tokens, token{quoted, field})
		}
	}
	var args []string
	for i, t := range tokens {
		if t.is("]") || t.is(")") || t.is(";") || t.is("{") && head(tokens[i+1:]).text != "args" { // Deno gives the arguments in an object
			break
		}
		if t.kind == quoted {
			args = append(args, t.text)
		} else if t.kind == identifier && head(tokens[i+1:]).kind != quoted && !head(tokens[i+1:]).is(":") { // not the f of f"..."
			args = append(args, unknown)
		}
	}
	s.apart(func() { s.run(c.with(args)) })
}

// spawnerAliases are the names that code gives to a spawner: "run as r", "sh = os.system", "{execSync: sh}".
func spawnerAliases(tokens []token) map[string]bool {
	aliases := map[string]bool{}
	for i, t := range tokens {
		after := tokens[i+1:]
		if t.kind != identifier || head(after).is("(") || !in(t.method(), rule("spawners")) {
			continue
		}
		if len(after) > 1 && (after[0].text == "as" || after[0].is(":")) {
			aliases[after[1].text] = true
		}
		for at := i - 1; at > max(0, i-16) && !tokens[at].is(";") && !tokens[at].is("\n"); at-- {
			if tokens[at].is("=") {
				aliases[tokens[at-1].text] = true
				break
			}
		}
	}
	return aliases
}

// pipedCommand is the command in a string that Perl's or Ruby's open runs: "|cmd", "cmd|", or the one after "-|".
func pipedCommand(before []token, text string) string {
	recent := before[max(0, len(before)-8):]
	if !slices.ContainsFunc(recent, func(t token) bool { return t.kind == identifier && in(t.method(), "open read readlines") }) {
		return ""
	}
	followsMode := len(recent) > 1 && recent[len(recent)-2].kind == quoted && in(recent[len(recent)-2].text, "-| |-")
	if command := strings.Trim(text, "| "); command != "-" && (followsMode || command != strings.TrimSpace(text)) {
		return command
	}
	return ""
}
