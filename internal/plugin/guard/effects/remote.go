package effects

import (
	"regexp"
	"strings"
	"sync"
)

// The programs here work on files, and connect when a file's name says so.

func (s *scanner) rclone(c call) {
	o := parseOptions(c.args, "--config --exclude --include --filter --log-file --log-level --transfers --bwlimit --max-age --min-age --http-url --webdav-url")
	verb, paths := first(o.operands, "help"), o.operands[min(1, len(o.operands)):]
	if in(verb, "help version listremotes obscure") || onlyHelp(c.args) {
		return
	}
	for _, path := range paths {
		// ":http:" names a backend in place of a configured remote.
		if isRemotePath(strings.TrimPrefix(path, ":")) || strings.HasPrefix(path, unknown) {
			s.object(insteadToolkit, "rclone would connect to %s", path)
		}
	}
	switch {
	case in(verb, "move moveto purge delete deletefile rmdirs bisync"):
		s.write(true, paths...)
	case in(verb, "sync copy copyto copyurl rcat touch") && len(paths) > 0:
		s.write(verb == "sync", paths[len(paths)-1])
	}
}

// lazily compiles a pattern when it is first used, which most calls never do.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	// trampPath is how Emacs names a file on another machine.
	trampPath = lazily(`^/(ssh|sshx|scp|sftp|rsync|ftp|smb|davs?):(.+?):`)
	quotedURL = lazily(`[a-z]+://[^\s"')|]+`)
	// openingCommand is a Vim command or a Lisp form that loads what follows it.
	openingCommand = lazily(`^[:\s]*(e|edit|r|read|view|sp|split|vsplit|tabe|tabedit|so|source|Nread)!?\s|\((eww|url-|browse-url|find-file)`)
	shellEscape    = lazily(`^[:%\s]*(?:(?:silent!?|r|read|w|write)\s*)?!(.+)`)
)

func (s *scanner) editor(c call) {
	for _, arg := range c.args {
		file := bare(arg)
		if tramp := trampPath().FindStringSubmatch(file); isRemoteURL(file) || tramp != nil && !IsLoopback(tramp[2]) {
			s.object(insteadToolkit, "%s would load %s outside the load policy", c.name, file)
		}
		command := strings.TrimPrefix(file, "+")
		if escape := shellEscape().FindStringSubmatch(command); escape != nil {
			s.repeat(c.name, func() { s.script(escape[1], stream{}) })
		} else if address := quotedURL().FindString(command); isRemoteURL(address) && openingCommand().MatchString(command) {
			s.object(insteadToolkit, "%s would load %s outside the load policy", c.name, address)
		}
	}
}

// spreadTarLetters rewrites tar's old style, "xfC a b", as "-x -f a -C b".
func spreadTarLetters(args []string) (spread []string) {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return args
	}
	rest := args[1:]
	for _, letter := range args[0] {
		spread = append(spread, "-"+string(letter))
		if strings.ContainsRune("fCbIT", letter) && len(rest) > 0 {
			spread, rest = append(spread, rest[0]), rest[1:]
		}
	}
	return append(spread, rest...)
}

func (s *scanner) tarReach(c call, args []string) {
	const commands = "-I --use-compress-program --to-command"
	o := parseOptions(args, "-f -C --file --directory --exclude "+commands)
	for _, archive := range o.values("-f --file") {
		if isRemotePath(archive) && !o.has("--force-local") {
			s.object("for a file on this machine, begin its name with ./", "%s would connect to %s", c.name, archive)
		}
	}
	for _, command := range o.values(commands) {
		s.repeat(c.name, func() { s.script(command, unknownStream) })
	}
}
