package check

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form"
)

// maxXPathBytes keeps the evaluation of one XPath short.
const maxXPathBytes = 4096

func (c *checker) xpaths(item, e *form.Element) {
	sources := item.Action.XPath
	distinct := slices.Compact(slices.Sorted(slices.Values(sources)))
	available := e.Around().Locators
	if e.Context == nil { // only its attributes are known to be unique
		available = form.ListPaths(e, c.elements).Leading
	}
	switch {
	case len(sources) == 0:
		c.breach(item, "xpath-count", "%s has no XPath", e)
	case len(distinct) < len(sources):
		c.breach(item, "xpath-count", "%s has the same XPath twice", e)
	case len(sources) == 1 && len(available) > 1:
		other := available[slices.IndexFunc(available, func(s string) bool { return s != sources[0] })]
		c.breach(item, "xpath-count", "%s has one XPath, though others are unique, such as %s", e, other)
	}
	if frame := e.Around().Frame; !slices.Equal(item.Action.Frame, frame) {
		c.breach(item, "frame", "%s needs %q as the frame of its action", e, frame)
	}
	doc, highest := c.documentOf(e), 0
	for _, source := range sources {
		breach := func(rule, format string, args ...any) {
			f := finding(item, rule, format, args...)
			f.XPath, f.Message = source, e.String()+": the XPath "+f.Message
			c.Breaches = append(c.Breaches, f)
		}
		p := parse(source)
		if len(p.steps) == 0 || len(source) > maxXPathBytes {
			breach("xpath-syntax", "is empty, or longer than %d bytes", maxXPathBytes)
			continue
		}
		nodes, err := evaluate(doc.root, p)
		if err != nil {
			breach("xpath-syntax", "is not valid: %v", err)
			continue
		}
		if p.absolute() {
			breach("xpath-absolute", "is an absolute path")
		} else if p.positional() {
			breach("xpath-index", "depends on a position")
		}
		for _, literal := range p.literals {
			if !quotes(e, literal) {
				breach("xpath-string", "uses %q, which is not a string of the element", literal)
			}
		}
		if tag := p.last().test; p.testsOwnText() && !e.TextStructure.HasDirectText && (tag == e.Tag || tag == "*" && !e.IsChoice()) {
			breach("xpath-text", "applies text() to an element whose has_direct_text is false")
		}
		if rank := p.rank(); rank != 0 && rank < highest {
			breach("xpath-order", "by %s must come before the one by %s", kinds[rank], kinds[highest])
		} else {
			highest = max(highest, rank)
		}
		switch {
		case c.page == nil && (!p.byAttributesAlone() || p.last().test == "label" || e.Attributes == nil):
		case len(nodes) != 1:
			breach("xpath-match", "matches %d nodes, not one", len(nodes))
		case doc.elementOf(nodes[0]) != e:
			breach("xpath-match", "matches another element")
		}
	}
}

// quotes reports whether the literal is, or is part of, one of the element's strings.
func quotes(e *form.Element, literal string) bool {
	squeeze := func(s string) string {
		return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return r <= ' ' }), " ")
	}
	return slices.ContainsFunc(append(e.Strings(), e.Type), func(s string) bool { return strings.Contains(squeeze(s), squeeze(literal)) })
}
