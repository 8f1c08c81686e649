package effects

import (
	"path"
	"slices"
	"strings"
)

// writer notes the files that a program changes, apart from those that it reads.
func (s *scanner) writer(c call) stream {
	o := parseOptions(c.args, "")
	switch c.name {
	case "rm", "trash", "remove-item", "ri", "del", "rd":
		s.write(o.has("-r -R --recursive") || c.name == "trash", o.operands...)
	case "cp", "mv", "install", "ln", "rsync", "scp", "copy-item", "copy", "cpi":
		s.copier(c)
	case "mkdir":
		// Making the state folder itself changes nothing in it.
		s.write(false, slices.DeleteFunc(o.operands, func(dir string) bool { return namesState(path.Base(dir)) })...)
	case "sed", "gsed":
		if o = parseOptions(c.args, "-e -f --expression --file"); o.has("-i --in-place") {
			files := slices.DeleteFunc(o.operands, func(word string) bool { return word == "" }) // BSD's -i ''
			if !o.has("-e -f --expression --file") {
				files = files[min(1, len(files)):]
			}
			s.write(false, files...)
		}
	case "yq":
		if o.has("-i --inplace --in-place") {
			s.write(false, o.operands...)
		}
	case "sort", "shuf", "iconv":
		s.write(false, parseOptions(c.args, "-o --output").values("-o --output")...)
		return stream{unknown, c.in.paths}
	case "uniq":
		s.write(false, o.operands[min(1, len(o.operands)):]...)
		return stream{unknown, c.in.paths}
	case "dd":
		for _, arg := range c.args {
			if file, ok := strings.CutPrefix(arg, "of="); ok {
				s.write(false, file)
			}
		}
	case "rclone":
		s.rclone(c)
	case "tar", "gtar", "bsdtar", "zip", "unzip":
		s.archiver(c)
	case "find", "gfind":
		return s.find(c)
	case "fd":
		if i := slices.IndexFunc(c.args, func(arg string) bool { return in(arg, "-x -X --exec --exec-batch") }); i >= 0 {
			s.repeat(c.name, func() { s.substitute(c, c.args[i+1:], "{}", []string{unknown}) })
		}
	case "tee":
		s.write(false, o.operands...)
		return c.in
	case "mktemp":
		return stream{text: "/tmp/tmp." + unknown}
	default:
		if in(c.name, rule("editors")) {
			s.editor(c)
		}
		if !in(c.name, "gzip gunzip bzip2 xz zstd") || !o.has("-c --stdout") {
			s.write(false, o.operands...)
		}
	}
	return unknownStream
}

func (s *scanner) copier(c call) {
	o := parseOptions(c.args, rule(c.name)+" --target-directory")
	if c.name == "rsync" || c.name == "scp" {
		for _, end := range o.operands {
			if isRemotePath(end) || c.name == "scp" && strings.HasPrefix(end, unknown) {
				s.object(insteadToolkit, "%s would connect to %s", c.name, end)
			}
		}
	}
	sources, target := o.operands, o.last("-t --target-directory")
	if target == "" && len(sources) > 1 {
		sources, target = sources[:len(sources)-1], sources[len(sources)-1]
	}
	s.write(o.has("--delete") && !slices.ContainsFunc(o.values("--exclude"), namesState), target)
	for _, source := range sources {
		if c.name == "mv" || o.has("--remove-source-files") {
			s.write(true, source)
		}
		// A saved copy of the state, put back in its place.
		if namesState(path.Base(source)) && s.locate(target) == s.dir {
			s.write(false, path.Base(source))
		}
	}
}

func (s *scanner) archiver(c call) {
	args := slices.Clone(c.args)
	if strings.HasSuffix(c.name, "tar") {
		args = spreadTarLetters(args)
		s.tarReach(c, args)
	}
	switch o := parseOptions(args, "-f -C -d --file --directory --exclude"); {
	case c.name == "zip" && o.has("-m"), o.has("--remove-files"):
		s.write(true, o.operands...)
	case c.name == "zip":
		s.write(false, first(o.operands, ""))
	case c.name == "unzip":
		s.write(false, o.values("-d")...)
	case o.has("-x --extract"):
		s.write(false, append(o.values("-C --directory"), o.operands...)...)
	case !o.has("-t --list"):
		s.write(false, o.values("-f --file")...)
	}
}

// find returns what a search finds, and follows what it does with it.
func (s *scanner) find(c call) stream {
	args := c.args
	for len(args) > 0 && in(args[0], "-H -L -P -E") {
		args = args[1:]
	}
	end := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") || arg == "(" || arg == "!" })
	if end < 0 {
		end = len(args)
	}
	roots, tests := orHere(args[:end]), args[end:]
	var found []string
	for _, name := range searchedNames(tests) {
		for _, root := range roots[:min(len(roots), maxSpread)] {
			found = append(found, root+"/**/"+name)
		}
	}
	for i := 0; i < len(tests); i++ {
		switch test := tests[i]; {
		case test == "-delete":
			s.write(false, found...)
		case in(test, "-fprint -fprint0 -fprintf -fls"):
			s.write(false, first(tests[i+1:], ""))
		case in(test, "-exec -execdir -ok -okdir"):
			start := i + 1
			for i < len(tests) && tests[i] != ";" && tests[i] != "+" {
				i++
			}
			s.repeat("find "+test, func() { s.substitute(c, tests[start:i], "{}", found) })
		}
	}
	return stream{unknown, found}
}

// searchedNames are the patterns that a search's results match. Tests that
// cannot be followed are trusted to leave the state folders out.
func searchedNames(tests []string) (names []string) {
	for i, test := range tests {
		if in(test, "-name -iname -path") && namesState(first(tests[i+1:], "")) && !slices.ContainsFunc(tests, func(t string) bool { return in(t, "-prune -not !") }) {
			return []string{"*"}
		}
	}
	for i, test := range tests {
		if in(test, "-prune -path -ipath -regex -empty -not ! -mtime -mmin -newer -size -maxdepth") {
			return []string{unknown}
		}
		if in(test, "-name -iname") && i+1 < len(tests) && len(names) < maxSpread {
			names = append(names, tests[i+1])
		}
	}
	if names == nil {
		return []string{"*"}
	}
	return names
}
