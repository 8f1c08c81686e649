package effects

import (
	"slices"
	"strings"
)

type option struct{ name, value string }

// options is a command line taken apart as getopt_long does it.
type options struct {
	flags    []option
	operands []string
}

// in reports whether word is one of the space-separated words of list.
func in(word, list string) bool {
	for candidate := range strings.FieldsSeq(list) {
		if candidate == word {
			return true
		}
	}
	return false
}

// parseOptions reads options on either side of the operands. valued lists the
// options that take a value.
func parseOptions(args []string, valued string) (o options) {
	for len(args) > 0 {
		var ended bool
		if args, ended = o.take(args, valued); ended {
			o.operands = append(o.operands, args...)
			break
		}
		if len(args) > 0 {
			o.operands, args = append(o.operands, args[0]), args[1:]
		}
	}
	return o
}

// leadingOptions stops at the first operand, as a program that runs another does.
func leadingOptions(args []string, valued string) (o options) {
	rest, _ := o.take(args, valued)
	o.operands = rest
	return o
}

// take consumes options up to the next operand, or through "--".
func (o *options) take(args []string, valued string) (rest []string, ended bool) {
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' {
		arg := args[0]
		args = args[1:]
		next := func() (value string) {
			if len(args) > 0 {
				value, args = args[0], args[1:]
			}
			return value
		}
		if arg == "--" {
			return args, true
		}
		if arg[1] == '-' {
			name, value, joined := strings.Cut(arg, "=")
			if !joined && in(name, valued) {
				value = next()
			}
			o.flags = append(o.flags, option{name, value})
			continue
		}
		for i, letter := range arg[1:] {
			flag := option{name: "-" + string(letter)}
			takes := in(flag.name, valued)
			if takes {
				if flag.value = arg[i+2:]; flag.value == "" {
					flag.value = next()
				}
			}
			if o.flags = append(o.flags, flag); takes {
				break
			}
		}
	}
	return args, false
}

func (o options) has(names string) bool {
	return slices.ContainsFunc(o.flags, func(f option) bool { return in(f.name, names) })
}

func (o options) values(names string) (values []string) {
	for _, f := range o.flags {
		if in(f.name, names) {
			values = append(values, f.value)
		}
	}
	return values
}

// last is the value that counts when an option is given twice.
func (o options) last(names string) string {
	if values := o.values(names); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// bare drops the "--name=" before a value.
func bare(arg string) string {
	if _, value, ok := strings.Cut(arg, "="); ok && strings.HasPrefix(arg, "-") {
		return value
	}
	return arg
}

func onlyHelp(args []string) bool {
	return len(args) == 1 && in(args[0], "-h -V -v -? -version -help version help") || slices.Contains(args, "--help") || slices.Contains(args, "--version")
}
