package effects

import (
	"cmp"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// shell is the little of a shell's state that can be followed without running it.
type shell struct {
	dir    string
	vars   map[string][]string
	params []string
	funcs  map[string]*syntax.Stmt
	// running holds the functions that are being followed, to end a recursion.
	running map[string]bool
	// remotes are the git remotes that the command itself has configured.
	remotes map[string]string
	zsh     bool
	// repeated says why a request here would not be a single plain one.
	repeated string
	// branches counts the conditions that the present statement depends on.
	branches int
	// spread is how many times the enclosing loops are being unrolled.
	spread int
}

func newShell(at Place) shell {
	sh := shell{
		dir: filepath.ToSlash(at.Dir), zsh: at.Zsh, spread: 1,
		vars: map[string][]string{}, funcs: map[string]*syntax.Stmt{}, running: map[string]bool{}, remotes: map[string]string{},
	}
	for name, value := range at.Vars {
		sh.vars[name] = []string{value}
	}
	return sh
}

// stream is what flows through a pipe or out of a substitution.
type stream struct {
	// text may hold the marks unknown and toolOutput.
	text string
	// paths are the files that the stream lists, where its text is not known.
	paths []string
}

var (
	unknownStream = stream{text: unknown}
	// scriptStream comes from a file or a development tool; as code it counts as a script file.
	scriptStream = stream{text: toolOutput}
)

func (in stream) items() []string {
	if in.paths != nil {
		return in.paths
	}
	if fields := strings.Fields(in.text); len(fields) > 0 && len(fields) <= maxSpread {
		return fields
	}
	return []string{unknown}
}

func (s *scanner) script(text string, in stream) stream {
	file, err := s.parse(text)
	if err != nil {
		s.unreadable(err)
		return unknownStream
	}
	return s.stmts(file.Stmts, in)
}

func (s *scanner) stmts(list []*syntax.Stmt, in stream) (out stream) {
	if len(list) == 1 {
		return s.stmt(list[0], in)
	}
	var text strings.Builder
	for _, st := range list {
		one := s.stmt(st, in)
		text.WriteString(one.text + "\n")
		out.paths = append(out.paths, one.paths...)
	}
	out.text = bounded(text.String())
	return out
}

func (s *scanner) stmt(st *syntax.Stmt, in stream) (out stream) {
	s.descend(func() {
		for _, r := range st.Redirs {
			in = s.redirect(r, in)
		}
		out = s.command(st.Cmd, in)
	})
	return out
}

func (s *scanner) command(cmd syntax.Command, in stream) (out stream) {
	out = unknownStream
	switch c := cmd.(type) {
	case nil:
		return in // $(< file)
	case *syntax.CallExpr:
		return s.callExpr(c, in)
	case *syntax.BinaryCmd:
		return s.chain(c, in)
	case *syntax.Block:
		return s.stmts(c.Stmts, in)
	case *syntax.Subshell:
		s.apart(func() { out = s.stmts(c.Stmts, in) })
	case *syntax.ForClause:
		s.forLoop(c, in)
	case *syntax.WhileClause:
		s.repeat("a loop", func() {
			s.stmts(c.Cond, in)
			s.stmts(c.Do, in)
		})
	case *syntax.FuncDecl:
		if c.Name == nil {
			return s.stmt(c.Body, in)
		}
		s.funcs[c.Name.Value] = c.Body
		return stream{}
	case *syntax.DeclClause:
		for _, a := range c.Args {
			s.assign(a)
		}
		return stream{}
	default:
		s.branch(func() { s.nested(cmd, in) })
	}
	return out
}

// chain follows pipes and && lists without recursion, since they lean left
// and a long one is not a deep one.
func (s *scanner) chain(last *syntax.BinaryCmd, in stream) stream {
	links := []*syntax.BinaryCmd{last}
	for {
		first := links[len(links)-1].X
		left, ok := first.Cmd.(*syntax.BinaryCmd)
		if !ok || len(first.Redirs) > 0 {
			break
		}
		links = append(links, left)
	}
	out := s.stmt(links[len(links)-1].X, in)
	for i := len(links) - 1; i >= 0; i-- {
		if link := links[i]; link.Op == syntax.Pipe || link.Op == syntax.PipeAll {
			out = s.stmt(link.Y, out)
		} else {
			s.branch(func() {
				next := s.stmt(link.Y, in)
				if link.Op == syntax.AndStmt {
					out = stream{bounded(out.text + "\n" + next.text), next.paths}
				}
			})
		}
	}
	return out
}

// nested follows every statement inside a node that runs nothing itself.
func (s *scanner) nested(root syntax.Node, in stream) {
	syntax.Walk(root, func(n syntax.Node) bool {
		st, ok := n.(*syntax.Stmt)
		if ok {
			s.stmt(st, in)
		}
		return !ok
	})
}

func (s *scanner) forLoop(c *syntax.ForClause, in stream) {
	s.repeat("a loop", func() {
		iter, ok := c.Loop.(*syntax.WordIter)
		if !ok {
			s.nested(c, in)
			return
		}
		items := s.words(iter.Items)
		if len(items) == 0 || len(items)*s.spread > maxSpread {
			items = []string{unknown}
		}
		s.spread *= len(items)
		for _, item := range items {
			s.vars[iter.Name.Value] = []string{item}
			s.stmts(c.Do, in)
		}
		s.spread /= len(items)
	})
}

func (s *scanner) branch(f func()) {
	s.branches++
	f()
	s.branches--
}

func (s *scanner) repeat(why string, f func()) {
	before := s.repeated
	s.repeated = cmp.Or(before, why)
	s.branch(f)
	s.repeated = before
}

// apart runs f as another process, whose folder and parameters end with it.
func (s *scanner) apart(f func()) {
	dir, params, zsh := s.dir, s.params, s.zsh
	s.branch(f)
	s.dir, s.params, s.zsh = dir, params, zsh
}

func (s *scanner) redirect(r *syntax.Redirect, in stream) stream {
	if r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc {
		return stream{text: s.hereDocument(r)}
	}
	target := s.text(r.Word)
	for _, device := range []string{"/dev/tcp/", "/dev/udp/"} {
		if address, ok := strings.CutPrefix(target, device); ok && !IsLoopback(address) {
			s.object(insteadToolkit, "%s opens a connection outside the load policy", target)
		}
	}
	switch r.Op {
	case syntax.WordHdoc:
		return stream{text: target}
	case syntax.RdrIn:
		return fileStream(target)
	case syntax.DplIn:
	case syntax.DplOut:
		if strings.Trim(target, "0123456789-") != "" {
			s.write(false, target)
		}
	default:
		s.write(false, target)
	}
	return in
}

func (s *scanner) callExpr(c *syntax.CallExpr, in stream) stream {
	run := call{in: in}
	for i, w := range c.Args {
		fields := s.fields(w)
		if i == 0 && len(fields) == 1 && fields[0] == unknown {
			fields[0] = programInVariable(w)
		}
		if !literal(w) {
			run.computed = append(run.computed, fields...)
		}
		run.args = append(run.args, fields...)
	}
	for _, a := range c.Assigns {
		if len(run.args) == 0 {
			s.assign(a)
		} else if a.Name != nil {
			run.env = append(run.env, a.Name.Value+"="+s.text(a.Value))
		}
	}
	if len(run.args) == 0 {
		return stream{}
	}
	if body := s.funcs[run.args[0]]; body != nil {
		return s.function(body, run)
	}
	return s.run(run)
}

func (s *scanner) function(body *syntax.Stmt, c call) (out stream) {
	name := c.args[0]
	if s.running[name] {
		// It calls itself: follow it once more, as a loop, with the call taken out.
		delete(s.funcs, name)
		s.repeat("a recursive function", func() { out = s.stmt(body, c.in) })
		s.funcs[name] = body
		return out
	}
	params := s.params
	s.params, s.running[name] = c.args[1:], true
	out = s.stmt(body, c.in)
	s.params, s.running[name] = params, false
	return out
}

// builtin applies the commands that change the shell itself.
func (s *scanner) builtin(c call) stream {
	switch c.name {
	case "cd", "pushd", "set-location":
		to := first(parseOptions(c.args, "").operands, "~")
		if to == "-" {
			to = s.lookup("OLDPWD")
		}
		s.vars["OLDPWD"], s.dir = []string{s.dir}, s.locate(to)
	case "popd":
		s.dir = unknown
	case "read", "mapfile", "readarray":
		value := unknown
		if len(c.in.paths) > 0 {
			value = c.in.paths[0]
		}
		for _, name := range parseOptions(c.args, "-d -n -p -t -u").operands {
			s.vars[name] = []string{value}
		}
	case "eval":
		return s.script(strings.Join(c.args, " "), c.in)
	case "trap":
		s.script(first(parseOptions(c.args, "").operands, ""), stream{})
	case "alias":
		for _, definition := range c.args {
			name, body, _ := strings.Cut(definition, "=")
			if file, err := s.parse(body + ` "$@"`); err == nil && body != "" {
				s.funcs[name] = &syntax.Stmt{Cmd: &syntax.Block{Stmts: file.Stmts}}
			}
		}
	case "source", ".":
		s.script(c.program(first(c.args, "")), stream{})
	}
	return stream{}
}
