package appmap

import (
	"fmt"
	"strings"
	"unicode"
)

// Method is the Playwright method that starts a locator.
type Method string

// The methods.
const (
	ByRole   Method = "getByRole"
	ByLabel  Method = "getByLabel"
	ByTestID Method = "getByTestId"
	ByText   Method = "getByText"
	ByCSS    Method = "locator"
)

// Locator finds one element in Playwright.
type Locator struct {
	Within *Locator
	Method Method
	// Argument is the role, label, test id, text or selector. Name narrows a role.
	Argument, Name string
	Exact          bool
	// HasText narrows it to what holds that text, and End to the "first" or "last" match.
	HasText, End string
	// Fragile says that it rests on a count or a record's id.
	Fragile bool
}

// Positional reports whether it depends on where the element stands.
func (l *Locator) Positional() bool {
	return l.End != "" || (l.Method == ByCSS && strings.Contains(l.Argument, " > "))
}

// Rewritten returns a copy with each of its texts passed through change.
func (l *Locator) Rewritten(change func(string) string) *Locator {
	if l == nil {
		return nil
	}
	c := *l
	c.Within, c.Argument, c.Name, c.HasText = l.Within.Rewritten(change), change(l.Argument), change(l.Name), change(l.HasText)
	return &c
}

// Target writes the locator with its texts as they are.
func (l *Locator) Target() Target { return Target{Locator: l.Code(Literal), Parsed: l} }

// Code is the locator in TypeScript, without "page.". literal writes each text.
func (l *Locator) Code(literal func(string) string) string {
	var options []string
	if l.Name != "" {
		options = append(options, "name: "+literal(l.Name))
	}
	if l.Exact {
		options = append(options, "exact: true")
	}
	code := string(l.Method) + "(" + literal(l.Argument)
	if options != nil {
		code += ", { " + strings.Join(options, ", ") + " }"
	}
	code += ")"
	if l.HasText != "" {
		code += ".filter({ hasText: " + literal(l.HasText) + " })"
	}
	if l.End != "" {
		code += "." + l.End + "()"
	}
	if l.Within != nil {
		return l.Within.Code(literal) + "." + code
	}
	return code
}

// Literal is text as a TypeScript string.
func Literal(text string) string { return "'" + Escape(text, "'") + "'" }

// Escape prepares text for a TypeScript string in which each of special would act.
// What does not print, such as a control of the writing direction, is spelt out.
func Escape(text, special string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '\\' || strings.ContainsRune(special, r):
			b.WriteString(`\` + string(r))
		case unicode.IsGraphic(r):
			b.WriteRune(r)
		default:
			fmt.Fprintf(&b, `\u{%x}`, r)
		}
	}
	return b.String()
}
