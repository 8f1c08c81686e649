package effects

import (
	"slices"
	"strings"
)

// interpreter finds the code on an interpreter's command line or stdin. A script file passes.
func (s *scanner) interpreter(c call) {
	var o options
	var code []string
	switch c.name {
	case "python", "py", "pypy", "ipython":
		// The options after -m belong to the module.
		if i := slices.Index(c.args, "-m"); i >= 0 && i+1 < len(c.args) && len(leadingOptions(c.args[:i], "-c -W -X").operands) == 0 {
			s.pythonModule(c.with(c.args[i+1:]))
			return
		}
		o = leadingOptions(c.args, "-c -W -X")
		code = o.values("-c")
	case "node", "nodejs", "tsx", "ts-node", "bun", "deno":
		o, code = s.javascriptCode(c)
	case "perl", "ruby":
		o = leadingOptions(c.args, "-e -E -M -m -r -I")
		if code = o.values("-e -E"); o.has("-i") {
			s.write(false, o.operands...)
		}
		for _, module := range o.values("-M -m -r") {
			code = append(code, `require "`+module+`"; `+module)
		}
	case "php":
		o = leadingOptions(c.args, "-r -d -S -t")
		code = o.values("-r")
	case "awk", "gawk", "mawk", "nawk":
		s.awk(c)
		return
	default:
		o = leadingOptions(c.args, "-e -l")
		code = o.values("-e")
	}
	if code == nil {
		code = []string{c.program(first(o.operands, ""))}
	}
	s.inline(c, strings.Join(code, "\n"), o.operands)
}

func (s *scanner) pythonModule(c call) {
	module := c.args[0]
	switch {
	case module == "json.tool":
		operands := parseOptions(c.args[1:], "--indent").operands
		s.write(false, operands[min(1, len(operands)):]...)
	case classOf(module) != other && module != "http":
		s.run(c)
	case in(module, rule("network-modules")):
		s.loopbackOnly("python -m "+module, c.args[1:])
	}
}

func (s *scanner) javascriptCode(c call) (options, []string) {
	args := slices.Clone(c.args)
	if i := slices.Index(args, "-pe"); i >= 0 {
		args[i] = "-e"
	}
	o := leadingOptions(args, "-e -p -r --eval --print --require --import --input-type")
	if verb := first(o.operands, ""); c.name == "deno" || c.name == "bun" {
		rest := leadingOptions(o.operands[min(1, len(o.operands)):], "")
		switch {
		case verb == "eval":
			return rest, []string{first(rest.operands, "")}
		case verb == "x":
			s.run(c.with(rest.operands))
		case verb == "run" && isRemoteURL(first(rest.operands, "")):
			s.object(insteadToolkit, "%s would fetch %s", c.name, rest.operands[0])
		}
	}
	return o, o.values("-e -p --eval --print")
}

func (s *scanner) awk(c call) {
	o := leadingOptions(c.args, "-F -v -f -i")
	if o.has("-i") {
		s.write(false, o.operands...)
	}
	if o.has("-f") {
		return
	}
	tokens := tokenize(first(o.operands, ""), false)
	pipe := func(i int) bool {
		return i > 0 && i+1 < len(tokens) && tokens[i].is("|") && !tokens[i-1].is("|") && !tokens[i+1].is("|")
	}
	for i, t := range tokens {
		switch {
		case t.kind == identifier && t.text == "system":
			s.spawned(c, arguments(tokens[i:]), tokens)
		case pipe(i) && tokens[i+1].text == "getline":
			s.spawned(c, nil, tokens)
		case pipe(i):
			c.in = unknownStream
			s.spawned(c, tokens[i+1:i+2], tokens)
		case t.kind == quoted && strings.HasPrefix(t.text, "/inet") && !strings.Contains(t.text, "/localhost/"):
			s.object(insteadToolkit, "awk opens %s, outside the load policy", t.text)
		case t.kind == quoted && i > 0 && tokens[i-1].is(">"):
			s.write(false, t.text)
		}
	}
}

// inline judges code by the names that it uses. What is inside its strings is text.
func (s *scanner) inline(c call, code string, args []string) {
	if strings.TrimSpace(code) == unknown {
		s.object("write the code out in the command, or put it in a script file", "%s runs code that is only known once it runs, which could fetch anything", c.name)
		return
	}
	javascript := in(c.name, "node nodejs tsx ts-node bun deno")
	tokens := tokenize(code, javascript)
	texts := slices.Clone(args)
	for _, t := range tokens {
		if t.kind == quoted {
			texts = append(texts, t.text)
		}
	}
	if how := connects(tokens, texts, javascript || c.name == "php"); how != "" {
		if !slices.ContainsFunc(texts, IsLoopback) || slices.ContainsFunc(texts, isRemoteHost) {
			s.object(insteadToolkit, "the inline %s code connects through %s, outside the load policy", c.name, how)
		}
	}
	canSpawn := !javascript && !strings.HasPrefix(c.name, "py") || uses(tokens, rule("process-modules"))
	aliases := spawnerAliases(tokens)
	for i, t := range tokens {
		switch {
		case t.kind == backticked:
			s.spawned(c, []token{{quoted, t.text}}, nil)
		case t.kind == quoted && i > 1 && tokens[i-1].is("(") && in(tokens[i-2].text, "exec eval"):
			s.descend(func() { s.inline(c, t.text, args) })
		case t.kind == quoted && in(c.name, "perl ruby") && pipedCommand(tokens[:i], t.text) != "":
			s.spawned(c, []token{{quoted, pipedCommand(tokens[:i], t.text)}}, nil)
		case javascript && canSpawn && t.kind == quoted && i > 0 && tokens[i-1].is("$"): // the shell template of Bun, zx and execa
			s.spawned(c, []token{t}, nil)
		case canSpawn && t.kind == identifier && (in(t.method(), rule("spawners")) || aliases[t.text]):
			if given := arguments(tokens[i:]); given != nil {
				s.spawned(c, given, tokens)
			}
		}
	}
	s.inlineWrites(tokens, args)
}

// uses reports whether the code names one of the modules.
func uses(tokens []token, modules string) bool {
	return slices.ContainsFunc(tokens, func(t token) bool {
		root, _, _ := strings.Cut(t.text, ".")
		return in(root, modules)
	})
}

// connects names the means by which code opens a connection, if it does.
func connects(tokens []token, texts []string, hasGlobals bool) string {
	module := networkModule(tokens)
	hasURL := slices.ContainsFunc(texts, isRemoteURL)
	for i, t := range tokens {
		if module != "" && t.text == module && i+2 < len(tokens) && tokens[i+1].is(")") && tokens[i+2].is("(") {
			return module // require("axios")(url)
		}
		if t.kind != identifier {
			continue
		}
		given := arguments(tokens[i:])
		member := i > 0 && tokens[i-1].is(".")
		name := strings.TrimPrefix(strings.TrimPrefix(t.text, "globalthis."), "window.")
		switch {
		case module != "" && t.text != module && isNetworkVerb(t) && (module != "asyncio" || t.method() == "open_connection"):
			return module
		case hasGlobals && name == "fetch" && i > 0 && (tokens[i-1].is("=") || tokens[i-1].is("(")):
			return name // urls.map(fetch)
		case given != nil && !member && in(name, rule("network-calls")) && (hasGlobals || name != "fetch"):
			return name
		case slices.ContainsFunc(strings.Fields(rule("network-namespaces")), func(ns string) bool {
			return t.text == ns || strings.HasPrefix(t.text, strings.TrimSuffix(ns, "::")+"::") || strings.HasPrefix(t.text, ns+".")
		}):
			return t.text
		case hasURL && len(given) > 0 && opensURL(t, module) && (given[0].kind != quoted || isRemoteURL(given[0].text)):
			return t.text
		}
	}
	return ""
}

func isNetworkVerb(t token) bool {
	root, _, _ := strings.Cut(t.text, ".")
	return in(t.method(), rule("network-verbs")) && !in(root, "os sys json re process")
}

func opensURL(t token, module string) bool {
	return in(t.text, rule("url-openers")) || strings.HasPrefix(t.method(), "read_") && in(t.method(), rule("url-openers")) ||
		in(t.method(), "fromurl from_url fetch_url") || module != "" && t.method() == "open"
}

// networkModule is the first module that the code loads in order to connect.
func networkModule(tokens []token) string {
	listed := func(name string) bool {
		root, _, _ := strings.Cut(name, ".")
		return in(name, rule("network-modules")) || root != "http" && in(root, rule("network-modules"))
	}
	importing, from := false, ""
	for i, t := range tokens {
		switch {
		case t.is("\n") || t.is(";"):
			importing, from = false, ""
		case t.kind == identifier && in(t.method(), "import from require __import__ import_module library"):
			importing = true
			if next := head(tokens[i+1:]); t.text == "from" && next.kind == identifier {
				from = next.text
			}
		case !importing || t.kind == punctuation:
			importing = importing && !t.is(")")
		case t.kind == quoted:
			if name := strings.TrimPrefix(t.text, "node:"); in(name, rule("network-modules")) {
				return name
			}
			importing = false
		case from == "" && listed(t.text), t.text == from && from != "http" && listed(from):
			return t.text
		case from != "" && in(from+"."+t.text, rule("network-modules")):
			return from + "." + t.text
		}
	}
	return ""
}

func head(tokens []token) token {
	if len(tokens) == 0 {
		return token{}
	}
	return tokens[0]
}

// inlineWrites takes the paths in code that changes files as changed, but for those that it plainly reads.
func (s *scanner) inlineWrites(tokens []token, args []string) {
	mode := func(t token) bool { return t.kind == quoted && in(t.text, "w a x wb ab w+ a+ r+ > >>") }
	if !slices.ContainsFunc(tokens, func(t token) bool { return mode(t) || t.kind == identifier && in(t.method(), rule("changers")) }) {
		return
	}
	s.write(false, args...)
	for i, t := range tokens {
		if t.kind != quoted {
			continue
		}
		if i >= 2 && tokens[i-1].is("(") {
			callee := tokens[i-2].method()
			after := tokens[i+1 : min(len(tokens), i+6)]
			reads := in(callee, "open require copy copy2 copyfile copyfilesync file_get_contents") || strings.HasPrefix(callee, "read") ||
				len(after) > 2 && strings.HasPrefix(after[2].text, "read")
			if reads && !slices.ContainsFunc(after, mode) {
				continue
			}
		}
		if namesState(t.text) || strings.Contains(t.text, "/") {
			s.write(false, strings.TrimLeft(t.text, "> "))
		}
	}
}
