package check

import (
	"regexp"
	"slices"
	"strings"
)

// path is an XPath taken apart just far enough for the specification's rules.
type path struct {
	source   string
	literals []string
	steps    []step // of the outermost location path
}

// step is one step of a path. Its predicates have their literals emptied and no spaces.
type step struct {
	start      int // in the source, at its first slash
	axis, test string
	predicates []string
}

func parse(source string) path {
	p := path{source: source}
	var head, predicate strings.Builder
	var current step
	endStep := func(at int) {
		if head.Len() > 0 {
			current.test = head.String()
			if axis, test, found := strings.Cut(current.test, "::"); found {
				current.axis, current.test = axis, test
			}
			p.steps, current = append(p.steps, current), step{start: at}
			head.Reset()
		}
	}
	for at, depth := 0, 0; at < len(source); at++ {
		switch c := source[at]; {
		case c == '\'' || c == '"':
			literal, _, _ := strings.Cut(source[at+1:], string(c))
			p.literals, at = append(p.literals, literal), at+len(literal)+1
			predicate.WriteString("''")
		case c == ' ' || c == '\n' || c == '\t':
		case c == '[' && depth == 0:
			depth++
		case c == ']' && depth == 1:
			depth--
			current.predicates = append(current.predicates, predicate.String())
			predicate.Reset()
		case depth > 0:
			depth += strings.Count(string(c), "[") - strings.Count(string(c), "]")
			predicate.WriteByte(c)
		case c == '/':
			endStep(at)
		default:
			head.WriteByte(c)
		}
	}
	endStep(len(source))
	return p
}

var (
	position      = regexp.MustCompile(`(^|\[)[0-9]+($|\])|position\(\)|last\(\)`)
	nested        = regexp.MustCompile(`\[[^\[\]]*\]`)
	ownText       = regexp.MustCompile(`(^|[^/]|\./)text\(\)`)
	attributeOnly = regexp.MustCompile(`^(@[\w-]+=''(and|or)?|(contains|starts-with)\(@[\w-]+,''\)(and|or)?)+$`)
)

func (p path) last() step { return p.steps[len(p.steps)-1] }

func (p path) absolute() bool {
	source := strings.TrimLeft(p.source, "( ")
	return strings.HasPrefix(source, "/") && !strings.HasPrefix(source, "//") || p.steps[0].test == "html"
}

// positional reports whether the path counts nodes, other than on from a text or an attribute that it names.
func (p path) positional() bool {
	anchored := false
	for _, s := range p.steps {
		counts := strings.HasPrefix(s.axis, "following") || strings.HasPrefix(s.axis, "preceding") || s.axis == "ancestor"
		if slices.ContainsFunc(s.predicates, position.MatchString) && (!anchored || !counts || strings.HasSuffix(s.test, ")")) {
			return true
		}
		anchored = anchored || slices.ContainsFunc(s.predicates, func(test string) bool { return strings.Contains(test, "''") })
	}
	return false
}

// testsOwnText reports whether the last step applies text() to the node itself.
func (p path) testsOwnText() bool {
	return slices.ContainsFunc(p.last().predicates, func(test string) bool {
		for nested.MatchString(test) {
			test = nested.ReplaceAllString(test, "")
		}
		return ownText.MatchString(test)
	})
}

// byAttributesAlone reports whether an element's own attributes decide a match.
func (p path) byAttributesAlone() bool {
	return len(p.steps) == 1 && !slices.ContainsFunc(p.last().predicates, func(test string) bool { return !attributeOnly.MatchString(test) })
}

// The specification's kinds of XPath, in its order.
var kinds = []string{"", "id", "name", "placeholder", "label and for", "a label's text", "nearby text"}

// rank is the path's place in kinds, or 0 for one that the specification does not order.
func (p path) rank() int {
	first := p.steps[0]
	tests := strings.Join(first.predicates, " ")
	switch single := len(p.steps) == 1; {
	case p.last().test == "label":
		return 0
	case single && strings.Contains(tests, "@id="):
		return 1
	case single && strings.Contains(tests, "@name="):
		return 2
	case single && strings.Contains(tests, "@placeholder"):
		return 3
	case single:
		return 0
	case first.test == "label" && strings.Contains(tests, "@for="):
		return 4
	case first.test == "label" && p.last().axis == "":
		return 5
	case strings.HasPrefix(p.last().axis, "following"):
		return 6
	}
	return 0
}
