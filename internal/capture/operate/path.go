package operate

import "strings"

// A path names an element: CSS selectors or XPaths, joined where the way enters
// a frame or an open shadow root. Find reads either joint for both.
const (
	// ShadowJoint is the one that Playwright reads, which site-recon writes.
	ShadowJoint = " >> "
	// Joint is the one that a blueprint writes.
	Joint = " >>> "
)

// SplitPath returns the parts of a path. A joint between quotes is text, as in //a[.="Next >> "].
func SplitPath(path string) (parts []string) {
	start, quote := 0, byte(0)
	for i := 0; i < len(path); i++ {
		switch c := path[i]; {
		case c == '\\' && !isXPath(path[start:]):
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case strings.HasPrefix(path[i:], Joint), strings.HasPrefix(path[i:], ShadowJoint):
			parts = append(parts, path[start:i])
			i += 1 + strings.IndexByte(path[i+1:], ' ')
			start = i + 1
		}
	}
	return append(parts, path[start:])
}

func isXPath(part string) bool {
	return strings.HasPrefix(part, "/") || strings.HasPrefix(part, "(") || strings.HasPrefix(part, "./") || strings.HasPrefix(part, "id(")
}
