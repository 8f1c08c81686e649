package effects

import (
	"cmp"
	"slices"
	"strings"
)

// wrapper follows a program to the command that it runs.
func (s *scanner) wrapper(c call) (out stream) {
	o := leadingOptions(c.args, rule(c.name))
	inner := o.operands
	switch c.name {
	case "command":
		if o.has("-v -V") {
			return stream{text: first(inner, unknown)}
		}
	case "timeout", "gtimeout", "flock", "chroot", "chrt", "taskset":
		inner = inner[min(1, len(inner)):]
		if first(inner, "") == "-c" {
			inner = append([]string{"sh"}, inner...)
		}
	case "env":
		inner = append(strings.Fields(o.last("-S --split-string")), inner...)
		if first(inner, "") == "-" {
			inner = inner[1:]
		}
	case "npx", "runuser":
		if text := o.last("-c --call --command"); text != "" {
			inner = []string{"sh", "-c", text}
		}
	case "xargs", "parallel":
		s.repeat(c.name, func() { s.eachItem(c, o) })
		return unknownStream
	case "watch", "entr", "retry":
		s.repeat(c.name, func() { s.script(shellText(inner), stream{}) })
		return unknownStream
	}
	for len(inner) > 0 && isAssignment(inner[0]) {
		c.env, inner = append(slices.Clip(c.env), inner[0]), inner[1:]
	}
	if in(c.name, "command builtin") {
		return s.run(c.with(inner))
	}
	s.apart(func() {
		if dir := o.last("-C --chdir"); c.name == "env" && dir != "" {
			s.dir = s.locate(dir)
		}
		if strings.HasPrefix(c.name, "proxychains") || c.name == "torsocks" {
			c.env = append(slices.Clip(c.env), "all_proxy="+c.name)
		}
		out = s.run(c.with(inner))
	})
	return out
}

func isAssignment(word string) bool {
	name, _, ok := strings.Cut(word, "=")
	return ok && name != "" && !strings.ContainsAny(name, "/ -")
}

// shellText is the script of a program that takes either one string or words.
func shellText(words []string) string {
	if len(words) == 1 {
		return words[0]
	}
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}

// eachItem follows xargs and parallel, which add what they read to a command.
func (s *scanner) eachItem(c call, o options) {
	inner, items := o.operands, c.in.items()
	if i := slices.IndexFunc(inner, func(word string) bool { return strings.HasPrefix(word, ":::") }); i >= 0 {
		if items = []string{unknown}; inner[i] == ":::" {
			items = stream{text: strings.Join(inner[i+1:], " ")}.items()
		}
		inner = inner[:i]
	}
	if len(inner) == 0 && c.name == "xargs" {
		return
	}
	if c.name == "parallel" && len(inner) <= 1 {
		text := first(inner, "")
		if !strings.Contains(text, "{") {
			text += " {}"
		}
		inner = []string{"sh", "-c", text}
	}
	c.in = stream{}
	s.substitute(c, inner, cmp.Or(o.last("-I -J --replace"), "{}"), items)
}

// substitute runs a command with each item in place of mark, or else with all at its end.
func (s *scanner) substitute(c call, command []string, mark string, items []string) {
	if !slices.ContainsFunc(command, func(word string) bool { return strings.Contains(word, mark) }) {
		s.run(c.with(slices.Concat(command, items)))
		return
	}
	for _, item := range items {
		args := make([]string, len(command))
		for i, word := range command {
			if args[i] = unknown; strings.Count(word, mark)*len(item) <= maxBytes {
				args[i] = strings.ReplaceAll(word, mark, item)
			}
		}
		s.run(c.with(args))
	}
}

// subshell follows sh -c, and a script that arrives on stdin.
func (s *scanner) subshell(c call) (out stream) {
	args := slices.Clone(c.args)
	for i, arg := range args {
		if len(arg) == 2 && arg[0] == '+' && arg != "+n" { // a shell turns options off with +
			args[i] = "-" + arg[1:]
		}
	}
	o := leadingOptions(args, "-o -O --rcfile --init-file")
	if o.has("-n") || len(o.operands) == 0 && onlyHelp(c.args) {
		return unknownStream
	}
	s.apart(func() {
		s.zsh, s.params = s.zsh || c.name == "zsh", nil
		s.export(c.env)
		switch file := first(o.operands, ""); {
		case o.has("-c"):
			s.params = o.operands[min(2, len(o.operands)):]
			out = s.script(file, c.in)
		case o.has("-s"):
			s.params = o.operands
			out = s.script(c.in.text, stream{})
		case classOf(programName(file)) == toolkit:
			out = s.run(c.with(o.operands))
		default:
			out = s.script(c.program(file), stream{})
		}
	})
	return out
}

func (s *scanner) export(env []string) {
	for _, pair := range env {
		name, value, _ := strings.Cut(pair, "=")
		s.vars[name] = []string{value}
	}
}

// launcher follows the programs that take commands as strings.
func (s *scanner) launcher(c call) {
	s.apart(func() {
		switch c.name {
		case "at", "batch":
			s.repeat(c.name, func() { s.script(c.in.text, stream{}) })
		case "su", "script":
			s.script(parseOptions(c.args, "-c --command").last("-c --command"), c.in)
		case "cmd":
			s.powerShell(strings.Join(c.args[min(1, len(c.args)):], " "))
		case "invoke-expression", "iex":
			s.powerShell(first(c.args, unknown))
		case "powershell", "pwsh":
			s.startPowerShell(c)
		default:
			s.repeat(c.name, func() { s.commandsAmong(c) })
		}
	})
}

// commandsAmong finds the commands in arguments whose grammar is not known.
func (s *scanner) commandsAmong(c call) {
	for i, arg := range c.args {
		if program, _, spaced := strings.Cut(arg, " "); spaced && classOf(programName(program)) != other {
			s.script(arg, stream{})
		} else if kind := classOf(arg); kind == client || kind == posixShell || kind == toolkit {
			s.run(c.with(c.args[i:]))
			return
		}
	}
}
