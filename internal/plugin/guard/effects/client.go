package effects

import (
	"slices"
	"strings"
)

// client judges a program whose purpose is to connect.
func (s *scanner) client(c call) {
	switch {
	case c.name == "curl":
		s.curl(c)
	case c.name == "wget":
		s.wget(c)
	case len(c.args) == 0 || onlyHelp(c.args):
	case c.name == "ssh":
		s.ssh(c)
	case c.name == "openssl":
		s.openssl(c)
	case in(c.name, "nc ncat netcat") && parseOptions(c.args, "").has("-l --listen -U"):
	case c.name == "socat":
		s.socat(c)
	default:
		s.loopbackOnly(c.name, c.args)
	}
}

func (s *scanner) loopbackOnly(name string, args []string) {
	// HTTPie and its kin take :3000/path for localhost.
	local := func(arg string) bool { return IsLoopback(bare(arg)) || strings.HasPrefix(arg, ":") }
	remote := func(arg string) bool { return isRemoteHost(bare(arg)) }
	if !slices.ContainsFunc(args, local) || slices.ContainsFunc(args, remote) {
		s.object(insteadToolkit, "%s connects outside the load policy", name)
	}
}

func (s *scanner) ssh(c call) {
	switch o := leadingOptions(c.args, rule("ssh")); {
	case o.has("-G -Q") || len(o.operands) == 0:
	case !IsLoopback(o.operands[0]) || o.has("-J"):
		s.object(insteadToolkit, "ssh connects to %s, outside the load policy", o.operands[0])
	default:
		s.apart(func() { s.script(strings.Join(o.operands[1:], " "), c.in) })
	}
}

func (s *scanner) openssl(c call) {
	for i, arg := range c.args {
		switch value := first(c.args[i+1:], ""); {
		case arg == "-out":
			s.write(false, value)
		case in(arg, "-connect -host -url -proxy"):
			s.loopbackOnly("openssl "+c.args[0], []string{value})
		}
	}
	if in(c.args[0], "s_client s_time") && !slices.Contains(c.args, "-connect") && !slices.Contains(c.args, "-help") {
		s.loopbackOnly("openssl "+c.args[0], c.args[1:])
	}
}

func (s *scanner) socat(c call) {
	for _, arg := range c.args {
		kind, address, _ := strings.Cut(strings.ToLower(arg), ":")
		connects := slices.ContainsFunc(strings.Fields("tcp udp ssl openssl sctp socks proxy"), func(p string) bool { return strings.HasPrefix(kind, p) })
		if connects && !strings.Contains(kind, "-l") || strings.HasPrefix(arg, unknown) {
			s.loopbackOnly(c.name, []string{address})
		}
	}
}

// viewer lets a browser show files and loopback, but no site.
func (s *scanner) viewer(c call) {
	if onlyHelp(c.args) || c.name == "playwright" && in(first(c.args, ""), "test install install-deps show-report show-trace") {
		return
	}
	for _, arg := range c.args {
		operand := !strings.HasPrefix(arg, "-")
		unseen := operand && strings.HasPrefix(arg, unknown) && !strings.Contains(arg, "/")
		if isRemoteURL(bare(arg)) || operand && isRemoteHost(arg) || unseen && !slices.ContainsFunc(c.args, isLocal) || c.name == "scrapy" {
			s.object(insteadToolkit, "%s would load %s outside the load policy", c.name, bare(arg))
			return
		}
	}
}
