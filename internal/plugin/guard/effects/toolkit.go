package effects

import (
	"slices"
	"strings"
)

// UserFlag is a flag of the toolkit that only the user may decide on.
type UserFlag struct{ Name, Meaning string }

var userFlags = []UserFlag{
	{"--operator-policy", "replaces the load limits and the scope with those of a policy file"},
	{"--own-site", "declares the site yours: no pauses, no robots.txt and no budget"},
	{"--robots-file", "takes the robots rules from a local file, not from the site"},
	{"--login-url", "logs in to the site"},
	{"--username", "logs in to the site as that user"},
	{"--storage-state", "enters the site with a saved session"},
	{"--send", "submits the form for real"},
	{"--not-sales", "declares that the message is no sales approach"},
	{"--end-run", "ends the run, after which requests are no longer checked"},
}

// ask notes the user's flags among the arguments of one of our binaries.
func (s *scanner) ask(args []string) {
	for _, arg := range args {
		if strings.HasPrefix(arg, unknown) {
			s.askIfMentioned()
		}
		// Go's flag package takes one dash as well as two.
		if name, _, _ := strings.Cut(arg, "="); strings.HasPrefix(name, "-") {
			s.askFor(func(flag string) bool { return flag == name || flag[1:] == name })
		}
	}
}

// withoutHarmlessFlag leaves --own-site out of "blueprint-compare BLUEPRINT http://127.0.0.1:3000/".
// That scores a server on this machine, which an agent may call as it likes anyway.
func withoutHarmlessFlag(c call) []string {
	if c.name != "blueprint-compare" || len(c.args) < 2 {
		return c.args
	}
	blueprint, rebuild := c.args[0], c.args[1]
	areOperands := !strings.HasPrefix(blueprint, "-") && known(blueprint) && known(rebuild)
	if !areOperands || !strings.HasPrefix(rebuild, "http://") || !IsLoopback(rebuild) {
		return c.args
	}
	return slices.DeleteFunc(slices.Clone(c.args), func(arg string) bool { return arg == "--own-site" })
}

// askIfMentioned errs on the side of asking where the arguments are not known.
func (s *scanner) askIfMentioned() {
	if !s.searched {
		s.searched = true
		s.askFor(func(flag string) bool { return strings.Contains(s.source, flag) })
	}
}

func (s *scanner) askFor(given func(flag string) bool) {
	for _, flag := range userFlags {
		if given(flag.Name) && !slices.Contains(s.Asks, flag) {
			s.Asks = append(s.Asks, flag)
		}
	}
}
