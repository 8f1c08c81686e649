package operate

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
)

// Node is one line of the accessibility tree.
type Node struct {
	Depth int `json:"depth"`
	// Role is a role, "text", or a property such as "/url".
	Role   string   `json:"role"`
	Name   string   `json:"name"`
	States []string `json:"states"`
	Text   string   `json:"text"`
}

// Snapshot writes the first lines of the outline in Playwright's notation, which
// is YAML. Each name and text passes through clean before it is quoted.
func (s *Screen) Snapshot(clean func(string) string) []string {
	var lines []string
	for i, n := range s.Outline[:min(len(s.Outline), SnapshotLines)] {
		key := n.Role
		if n.Name != "" {
			key += " " + quoted(clean(n.Name))
		}
		for _, state := range n.States {
			key += " [" + state + "]"
		}
		if special.MatchString(key) {
			key = "'" + strings.ReplaceAll(key, "'", "''") + "'"
		}
		switch {
		case n.Text != "" || n.Role == "/url":
			key += ": " + scalar(clean(n.Text))
		case i+1 < len(s.Outline) && s.Outline[i+1].Depth > n.Depth:
			key += ":"
		}
		lines = append(lines, strings.Repeat("  ", n.Depth)+"- "+key)
	}
	return lines
}

var (
	// special is what YAML would read as more than a plain string.
	special = regexp.MustCompile("^$|^[-\\s&*\\[\\],?!>|@\"'#%]|\\s$|:(\\s|$)|\\s#|[{}`\\p{Cc}]")
	keyword = regexp.MustCompile(`^(?i)(y|n|yes|no|true|false|on|off|null|~)$`)
)

func scalar(text string) string {
	if _, err := strconv.ParseFloat(text, 64); err == nil || special.MatchString(text) || keyword.MatchString(text) {
		return quoted(text)
	}
	return text
}

func quoted(text string) string {
	data, _ := jsonfile.Compact(text) // a string always encodes
	return string(data)
}
