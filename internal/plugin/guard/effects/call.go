package effects

import (
	"path"
	"slices"
	"strings"
)

// call is one program with its arguments.
type call struct {
	// name is empty until run has taken the program off args.
	name string
	args []string
	// computed are the arguments that came out of a variable or a substitution.
	computed []string
	env      []string
	in       stream
}

// with is the call that c makes in its turn.
func (c call) with(args []string) call {
	c.name, c.args = "", args
	return c
}

// program is the code that an interpreter finds in the file of that name.
func (c call) program(file string) string {
	if file == "" || file == "-" || file == "/dev/stdin" {
		return c.in.text
	}
	return fileStream(file).text
}

// run follows the program in c.args[0], and returns what it prints.
func (s *scanner) run(c call) (out stream) {
	if len(c.args) > 0 {
		s.descend(func() { out = s.dispatch(c) })
	}
	return out
}

func (s *scanner) dispatch(c call) stream {
	word := c.args[0]
	c.name, c.args = programName(word), c.args[1:]
	kind := classOf(c.name)
	if c.name == "google chrome" {
		kind = viewer
	} else if in(word, "GET HEAD POST") { // libwww-perl's, which only their case tells from head
		kind = client
	}
	switch kind {
	case toolkit:
		s.ask(withoutHarmlessFlag(c))
		return unknownStream
	case builtin:
		return s.builtin(c)
	case reader:
		return s.printed(c)
	case writer:
		return s.writer(c)
	case development:
		return s.development(c)
	case wrapper:
		return s.wrapper(c)
	case launcher:
		s.launcher(c)
	case posixShell:
		return s.subshell(c)
	case interpreter:
		s.interpreter(c)
	case client:
		s.client(c)
	case viewer:
		s.viewer(c)
	case other:
		return s.stranger(word, c)
	}
	return unknownStream
}

// stranger judges a program that the rules do not name, by its arguments.
func (s *scanner) stranger(word string, c call) stream {
	if !known(c.name) {
		s.ask(c.args)
	}
	system := in(path.Dir(word), ". /bin /usr/bin /usr/local/bin /opt/homebrew/bin /snap/bin") && !strings.HasPrefix(word, "./")
	switch {
	case onlyHelp(c.args):
		return unknownStream
	case strings.HasPrefix(word, unknown) && !strings.HasPrefix(word, toolOutput) && !strings.Contains(word, "/"):
		s.object(insteadSpell, "the command runs code that is only known once it runs, which could fetch anything")
		return unknownStream
	case !system || in(strings.TrimPrefix(path.Ext(word), "."), "sh py js rb ps1"):
		return scriptStream
	}
	for i, arg := range c.args {
		if in(path.Base(arg), "curl wget") && i+1 < len(c.args) || classOf(arg) == toolkit || classOf(arg) == posixShell && slices.Contains(c.args[i:], "-c") {
			s.repeat(c.name, func() { s.run(c.with(c.args[i:])) })
			return unknownStream
		}
		namesHost := i > 0 && in(c.args[i-1], "-h --host") || strings.HasPrefix(arg, "--host=")
		if isRemoteURL(bare(arg)) || namesHost && isRemoteHost(bare(arg)) {
			s.object(insteadToolkit, "%s may reach %s outside the load policy", c.name, bare(arg))
		}
		if namesState(arg) || !strings.Contains(arg, "/**/") { // what a wide search hands it, it most likely reads
			s.write(false, bare(arg))
		}
	}
	if c.in.text != "" {
		return unknownStream
	}
	return scriptStream
}

// printed is the output of a program that changes nothing.
func (s *scanner) printed(c call) stream {
	operands := parseOptions(c.args, "").operands
	switch c.name {
	case "echo":
		o := leadingOptions(c.args, "")
		text := strings.Join(c.args, " ")
		if o.has("-n -e -E") {
			text = strings.Join(o.operands, " ")
		}
		return stream{text: bounded(strings.ReplaceAll(text, `\n`, "\n"))}
	case "printf":
		if o := leadingOptions(c.args, "-v"); o.has("-v") {
			s.vars[o.last("-v")] = []string{unknown}
		} else if len(o.operands) > 0 {
			return stream{text: printf(o.operands[0], o.operands[1:])}
		}
	case "cat":
		return stream{text: c.program(first(operands, "")), paths: c.in.paths}
	case "which":
		return stream{text: first(operands, unknown)}
	case "pwd":
		return stream{text: s.dir}
	case "true", ":", "set", "sleep", "test", "[":
		return stream{}
	case "ls":
		if len(operands) > 0 {
			return stream{unknown, within(operands, unknown)}
		}
	}
	return stream{unknown, c.in.paths}
}

// within keeps patterns as they are, and puts entry below each folder.
func within(folders []string, entry string) (paths []string) {
	for _, folder := range folders {
		if !strings.Contains(folder, "*") {
			folder += "/" + entry
		}
		paths = append(paths, folder)
	}
	return paths
}

func printf(format string, args []string) string {
	pieces := strings.Split(unescapeC(format), "%s")
	var b strings.Builder
	for b.Len() <= maxBytes {
		b.WriteString(pieces[0])
		for _, piece := range pieces[1:] {
			b.WriteString(first(args, "") + piece)
			args = args[min(1, len(args)):]
		}
		if len(args) == 0 {
			break
		}
		if len(pieces) == 1 {
			return unknown
		}
	}
	return bounded(b.String())
}
