package effects

import (
	"cmp"
	"slices"
	"strings"
)

// development lets package managers and build tools pass, and follows the
// commands that they are told to run.
func (s *scanner) development(c call) stream {
	switch c.name {
	case "git":
		s.apart(func() { s.git(c) })
		return scriptStream
	case "gh", "glab":
		operands := parseOptions(c.args, "").operands
		if len(operands) > 1 && (operands[0] == "api" && isRemoteURL(operands[1]) || operands[1] == "clone") {
			s.object(insteadRemote, "%s %s %s reaches beyond this repository's remotes", c.name, operands[0], operands[1])
		}
		return scriptStream
	}
	const valued = "-p -n -C -w --package --name --with --python --project --prefix --filter --workspace --env-file --extra --group"
	operands := leadingOptions(c.args, valued).operands
	if c.name == "uv" && first(operands, "") == "tool" {
		operands = operands[1:]
	}
	verb := first(operands, "")
	if !in(verb, "run exec dlx x") {
		if in(c.name, "pnpm yarn") && classOf(verb) == viewer {
			return s.run(c.with(operands))
		}
		return scriptStream
	}
	inner := leadingOptions(operands[1:], valued).operands
	if len(inner) > 0 && c.name == "go" {
		inner = append([]string{strings.TrimSuffix(inner[0], "/main.go")}, inner[1:]...)
	}
	// After "run" may come the name of a script in the project's own files.
	script := verb == "run" && in(c.name, "npm pnpm yarn go cargo composer dotnet")
	if kind := classOf(programName(first(inner, ""))); kind == toolkit || !script && kind != other {
		return s.run(c.with(inner))
	}
	return scriptStream
}

const insteadRemote = "git passes to the remotes that the repository has configured; anything else must wait until the run has ended"

func (s *scanner) git(c call) {
	global := leadingOptions(c.args, "-C -c --git-dir --work-tree --namespace")
	for _, dir := range global.values("-C") {
		s.dir = s.locate(dir)
	}
	for _, setting := range global.values("-c") {
		if _, alias, ok := strings.Cut(setting, "=!"); ok {
			s.script(alias, stream{})
		}
	}
	if len(global.operands) == 0 {
		return
	}
	verb, args := global.operands[0], global.operands[1:]
	o := parseOptions(args, "-b -o -j -c -e -m -s -X --branch --origin --depth --jobs --config --reference --filter --exclude "+
		"--message --push-option --strategy --remote --repo --prefix --name --shallow-since --separate-git-dir --template")
	rest := o.operands[min(1, len(o.operands)):]
	switch sub := first(o.operands, ""); verb {
	case "clone", "fetch", "pull", "push", "ls-remote":
		s.gitRemote(verb, append(o.values("--repo"), sub)...)
	case "archive":
		s.gitRemote(verb, o.values("--remote")...)
	case "submodule", "subtree":
		if in(sub, "add pull push") {
			s.gitRemote(verb, first(rest, ""))
		} else if i := slices.Index(args, "foreach"); i >= 0 {
			s.repeat("git submodule foreach", func() { s.script(shellText(leadingOptions(args[i+1:], "").operands), stream{}) })
		}
	case "rebase":
		for _, command := range parseOptions(args, "-x --exec").values("-x --exec") {
			s.repeat("git rebase", func() { s.script(command, stream{}) })
		}
	case "bisect":
		if first(args, "") == "run" {
			s.repeat("git bisect", func() { s.run(c.with(args[1:])) })
		}
	case "remote":
		if sub == "add" && o.has("-f --fetch") {
			s.gitRemote(verb, rest...)
		} else if in(sub, "add set-url") && len(rest) > 1 {
			s.remotes[rest[0]] = rest[1]
		}
	case "rm", "mv", "checkout", "restore":
		if !o.has("--cached --staged") {
			s.write(false, o.operands...)
		}
	case "clean":
		if o.has("-d -x -X") && !o.has("-n --dry-run") && !slices.ContainsFunc(o.values("-e --exclude"), namesState) {
			s.write(true, orHere(o.operands)...)
		}
	case "stash":
		s.gitStash(args)
	}
}

// gitStash notes the untracked files that a stash takes away. The state folders are among them.
func (s *scanner) gitStash(args []string) {
	verb := "push"
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		verb, args = args[0], args[1:]
	}
	o := parseOptions(args, "-m --message")
	if !in(verb, "push save") || !o.has("-u --include-untracked -a --all") {
		return
	}
	if verb == "save" { // its operands are the message
		o.operands = nil
	}
	isExclusion := func(pathspec string) bool {
		return strings.HasPrefix(pathspec, ":!") || strings.HasPrefix(pathspec, ":^") || strings.HasPrefix(pathspec, ":(exclude")
	}
	if !slices.ContainsFunc(o.operands, func(pathspec string) bool { return isExclusion(pathspec) && namesState(pathspec) }) {
		s.write(true, orHere(slices.DeleteFunc(o.operands, isExclusion))...)
	}
}

func (s *scanner) gitRemote(verb string, remotes ...string) {
	for _, remote := range remotes {
		remote = cmp.Or(s.remotes[remote], remote)
		// What git itself prints, such as a remote's name, is the repository's own.
		if isRemotePath(remote) || remote == unknown || verb == "clone" && remote == toolOutput {
			s.object(insteadRemote, "git %s would connect to %s", verb, remote)
		}
	}
}

func namesState(text string) bool { return strings.Contains(strings.ToLower(text), ".esb-") }

func orHere(paths []string) []string {
	if len(paths) == 0 {
		return []string{"."}
	}
	return paths
}
