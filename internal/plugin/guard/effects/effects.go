// Package effects reads a command line without running it, and says what it
// would fetch, what it would write, and what it would ask of the toolkit.
package effects

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// The limits past which a command is not read.
const (
	maxBytes = 1 << 20
	maxDepth = 200
	maxCalls = 100_000
	// maxSpread bounds how far loops and braces are unrolled; the rest counts as unknown.
	maxSpread = 64
)

// Effects is what a command would do.
type Effects struct {
	// Fetches are the plain requests that evidence could allow.
	Fetches []Fetch
	// Objections are what no evidence could allow, or what could not be read.
	Objections []Objection
	Writes     []Write
	Asks       []UserFlag
}

// Fetch is one GET or HEAD of a URL, as the command spells it.
type Fetch struct{ Method, URL string }

// Objection is a reason to block, with what would pass in its place.
type Objection struct{ Reason, Instead string }

// Write is a path that may be changed. It is slash-separated and may hold glob
// patterns; "DIR/**/NAME" stands for what a search of DIR finds.
type Write struct {
	Path string
	// Tree says that all below the path goes with it.
	Tree bool
}

// Place is where a command starts.
type Place struct {
	Dir string
	// Vars are the variables whose values the command's shell shares with us.
	Vars map[string]string
	// Zsh lets the command use zsh's syntax too.
	Zsh bool
}

// The alternatives that objections offer.
const (
	InsteadPlain   = "send one plain GET or HEAD per call, such as curl -sS URL, or use fetch-snapshot --url URL --out-dir DIR"
	insteadToolkit = "use fetch-snapshot or browser-render with --url URL --out-dir DIR, which keep the load policy"
	insteadSpell   = "write the program, its options and its URL out in the command"
)

// scanner follows one command through the shells and programs that it starts.
type scanner struct {
	Effects
	shell
	source       string
	depth, calls int
	// searched says that source was searched for the user's flags.
	searched bool
}

func scan(command string, at Place, read func(*scanner)) Effects {
	s := &scanner{source: command, shell: newShell(at)}
	if len(command) > maxBytes {
		s.unreadable(fmt.Errorf("it is longer than %d KiB", maxBytes>>10))
	} else {
		read(s)
	}
	if len(s.Fetches) > 1 {
		s.object(InsteadPlain, "the command sends %d requests, with no pause between them", len(s.Fetches))
	}
	return s.Effects
}

// OfShell reads a Bash command.
func OfShell(command string, at Place) Effects {
	return scan(command, at, func(s *scanner) { s.script(command, stream{}) })
}

// OfPowerShell reads a PowerShell command.
func OfPowerShell(command string, at Place) Effects {
	return scan(command, at, func(s *scanner) { s.powerShell(command) })
}

func (s *scanner) object(instead, format string, args ...any) {
	reason := strings.NewReplacer(toolOutput, "$(...)", unknown, "$...").Replace(fmt.Sprintf(format, args...))
	s.Objections = append(s.Objections, Objection{reason, instead})
}

func (s *scanner) unreadable(cause error) {
	s.object("mend or split the command, or put it in a script file", "the command cannot be read: %v", cause)
	if slices.ContainsFunc(named(toolkit), func(name string) bool { return strings.Contains(s.source, name) }) {
		s.askIfMentioned()
	}
}

// descend runs f one level deeper, unless the command has outgrown the limits.
func (s *scanner) descend(f func()) {
	if s.calls++; s.calls > maxCalls {
		return
	}
	if s.depth >= maxDepth || s.calls == maxCalls {
		s.calls = maxCalls
		s.unreadable(fmt.Errorf("it nests deeper than %d levels or has more than %d parts", maxDepth, maxCalls))
		return
	}
	s.depth++
	f()
	s.depth--
}

func (s *scanner) write(tree bool, names ...string) {
	for _, name := range names {
		if name != "" && name != "-" {
			s.Writes = append(s.Writes, Write{s.locate(name), tree})
		}
	}
}

// locate resolves name against the folder that the command has moved to.
func (s *scanner) locate(name string) string {
	if rest, ok := strings.CutPrefix(name, "~"); ok && (rest == "" || rest[0] == '/') {
		name = s.lookup("HOME") + rest
	}
	if path.IsAbs(name) || filepath.IsAbs(name) || strings.HasPrefix(name, unknown) {
		return path.Clean(filepath.ToSlash(name))
	}
	return path.Join(s.dir, filepath.ToSlash(name))
}
