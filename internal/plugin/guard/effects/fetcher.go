package effects

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/version"
)

// request is a command line of curl or wget, the two clients whose requests can be told in advance.
type request struct {
	call
	options
	targets []string
	method  string
	// fault is why it is no plain request, apart from an option outside the allowlist.
	fault string
}

func (s *scanner) curl(c call) {
	o := parseOptions(c.args, rule("curl-valued"))
	if o.has("-h --help -V --version -M --manual") {
		return
	}
	r := request{call: c, options: o, targets: append(o.values("--url"), o.operands...), method: "GET"}
	if o.has("-I --head") {
		r.method = "HEAD"
	}
	r.method = cmp.Or(o.last("-X --request"), r.method)
	if o.has("--unix-socket --abstract-unix-socket") && !o.has("-K --config") {
		r.targets = nil
	}
	// --resolve is how one tries a local server under its public name.
	if pins := o.values("--resolve"); len(pins) == 1 && len(r.targets) == 1 && pinnedToLoopback(pins[0], r.targets[0]) {
		r.targets, r.flags = nil, without(r.flags, "--resolve")
	}
	switch {
	case o.has("-L --location") && o.last("--max-redirs") != "0":
		r.fault = "curl --location follows redirects to URLs that nobody has checked"
	case !o.has("-g --globoff") && slices.ContainsFunc(r.targets, func(t string) bool { return strings.ContainsAny(t, "[{") }):
		r.fault = "curl turns [] and {} in a URL into many requests; --globoff takes them as text"
	}
	r.flags = without(r.flags, "-L --location")
	if o.has("-O --remote-name") && !o.has("--output-dir") {
		s.write(false, path.Base(first(r.targets, "")))
	}
	s.send(r)
}

func pinnedToLoopback(pin, target string) bool {
	parts := strings.SplitN(pin, ":", 3)
	if len(parts) != 3 || parts[0] != hostOf(target) || !IsLoopback(parts[2]) || strings.Contains(parts[2], ",") {
		return false
	}
	scheme, rest := cutScheme(target)
	authority, _, _ := strings.Cut(rest, "/")
	_, port, _ := strings.Cut(authority, ":")
	return parts[1] == cmp.Or(port, map[string]string{"https": "443"}[scheme], "80")
}

func without(flags []option, names string) []option {
	return slices.DeleteFunc(slices.Clone(flags), func(f option) bool { return in(f.name, names) })
}

func (s *scanner) wget(c call) {
	o := parseOptions(c.args, rule("wget-valued"))
	if o.has("-h --help -V --version") {
		return
	}
	r := request{call: c, options: o, targets: o.operands, method: "GET"}
	if o.has("--spider") {
		r.method = "HEAD"
	}
	r.method = cmp.Or(strings.ToUpper(o.last("--method")), r.method)
	switch {
	case o.last("--max-redirect") != "0":
		r.fault = "wget follows redirects to URLs that nobody has checked, unless it is given --max-redirect=0"
	case cmp.Or(o.last("-t --tries"), "1") != "1":
		r.fault = "wget --tries repeats the request"
	}
	s.send(r)
}

func (s *scanner) send(r request) {
	s.write(false, r.values(rule(r.name+"-outputs"))...)
	for _, f := range r.flags {
		if in(f.name, rule(r.name+"-indirect")) || !known(f.name) {
			s.object(insteadSpell, "with %s %s, the command does not say where the request goes", r.name, f.name)
			return
		}
	}
	remote := slices.DeleteFunc(slices.Clone(r.targets), isLocal)
	if len(remote) == 0 {
		return
	}
	for _, target := range remote {
		if !known(target) || slices.ContainsFunc(r.computed, func(word string) bool { return bare(word) == target }) {
			s.object(insteadSpell, "the target of %s comes from a variable, a pattern or another program, so it cannot be checked", r.name)
			return
		}
	}
	if fault := s.notPlain(r); fault != "" {
		s.object(InsteadPlain, "%s", fault)
		return
	}
	for _, target := range remote {
		if scheme, _ := cutScheme(target); scheme == "" {
			target = "http://" + target // both clients assume it
		}
		s.Fetches = append(s.Fetches, Fetch{r.method, target})
	}
}

func (s *scanner) notPlain(r request) string {
	if s.repeated != "" {
		return r.name + " runs inside " + s.repeated + ", so its requests cannot be counted or paced"
	}
	if r.method != "GET" && r.method != "HEAD" {
		return "the method is " + r.method + ", and only GET and HEAD are allowed"
	}
	for _, f := range r.flags {
		header, value, _ := strings.Cut(strings.ToLower(f.value), ":")
		switch {
		case !in(f.name, rule(r.name+"-plain")):
			return r.name + " " + f.name + " is not among the options of a plain GET or HEAD"
		case in(f.name, "-H --header") && (!in(header, rule("plain-headers")) || strings.ContainsAny(value, "\r\n")):
			return "the header " + header + " is not among those of a plain GET or HEAD"
		case in(f.name, "-A -U --user-agent") && posesAsCrawler(f.value), header == "user-agent" && posesAsCrawler(value):
			return "the User-Agent names another crawler, whose robots rules are not ours"
		}
	}
	for _, name := range strings.Fields("http_proxy https_proxy all_proxy HTTPS_PROXY ALL_PROXY CURL_HOME WGETRC") {
		given := func(pair string) bool { return strings.HasPrefix(pair, name+"=") && pair != name+"=" }
		if first(s.vars[name], "") != "" || slices.ContainsFunc(r.env, given) {
			return "with " + name + " set, the command does not say where the request goes"
		}
	}
	return r.fault
}

func posesAsCrawler(agent string) bool {
	agent = strings.ToLower(agent)
	return !strings.Contains(agent, version.Product) && (strings.Contains(agent, "bot") || strings.Contains(agent, "spider"))
}
