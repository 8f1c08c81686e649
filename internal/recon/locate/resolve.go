package locate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

// Resolve returns the controls of a screen that Playwright would find by a locator of this package's.
func Resolve(s *operate.Screen, l *appmap.Locator) (found []*operate.Control) {
	seen := map[string]bool{}
	consider := func(controls []operate.Control, hasRole bool) {
		for i := range controls {
			c := &controls[i]
			if !seen[c.Handle] && (hasRole || l.Method != appmap.ByRole) && matches(c, l) && inside(c, l.Within) {
				found = append(found, c)
			}
			seen[c.Handle] = true
		}
	}
	for _, shown := range [][]operate.Control{s.Controls, s.Headings, s.Choices, s.Clickable} {
		consider(shown, true)
	}
	// What is hidden has no role, but a selector still finds it.
	for _, f := range s.Forms {
		consider(f.Fields, false)
		consider(f.Buttons, false)
		consider([]operate.Control{{Tag: "form", Handle: f.Handle, Selector: f.Selector}}, false)
	}
	switch {
	case len(found) > 1 && l.End == "first":
		return found[:1]
	case len(found) > 1 && l.End == "last":
		return found[len(found)-1:]
	}
	return found
}

// linkLike is the selector that Link writes.
var linkLike = regexp.MustCompile(`^a\[href\^="([^"]*)"\](?:\[href\$="([^"]*)"\])?$`)

func matches(c *operate.Control, l *appmap.Locator) bool {
	switch l.Method {
	case appmap.ByRole:
		return c.Role == l.Argument && says(c.Name, l.Name, l.Exact) && says(strings.Join(c.Parts, " "), l.HasText, false)
	case appmap.ByLabel, appmap.ByText:
		return c.Name != "" && says(c.Name, l.Argument, l.Exact)
	case appmap.ByTestID:
		return c.Attributes["data-testid"] == l.Argument
	case appmap.ByCSS:
	}
	if m := linkLike.FindStringSubmatch(l.Argument); m != nil {
		href := c.Attributes["href"]
		return c.Tag == "a" && strings.HasPrefix(href, m[1]) && strings.HasSuffix(href, m[2])
	}
	return c.Selector == l.Argument || slices.Contains(c.Marks, l.Argument)
}

// says compares as Playwright does: the whole text, or a part of it in any letter case.
func says(text, want string, exact bool) bool {
	if exact {
		return text == want
	}
	return strings.Contains(strings.ToLower(text), strings.ToLower(want))
}

func inside(c *operate.Control, within *appmap.Locator) bool {
	switch {
	case within == nil:
		return true
	case within.HasText != "":
		return c.RowKind == within.Argument && strings.Contains(c.Row, within.HasText)
	}
	return slices.ContainsFunc(c.Scopes, func(name string) bool {
		s := scope(name)
		return s.Method == within.Method && s.Argument == within.Argument
	})
}
