package tree

import (
	"slices"
	"strings"
)

// lastResorts tell apart things that nothing else does.
var lastResorts = strings.Fields("other extra further lower inner outer nested side spare minor later alternate secondary related plain special")

// Unique returns a name for a noun that is not taken, and takes it. To the noun it
// adds the first of the hints that helps, never a number. Letter case does not tell
// names apart, since files may be named after them.
func Unique(taken map[string]bool, spell func(words string) string, noun string, hints ...string) string {
	try := func(prefix string) string {
		var words []string
		for word := range strings.FieldsSeq(prefix) {
			if !strings.Contains(" "+noun+" ", " "+word+" ") {
				words = append(words, word)
			}
		}
		name := spell(strings.Join(words, " ") + " " + noun)
		if key := strings.ToLower(name); name != "" && !taken[key] {
			taken[key] = true
			return name
		}
		return ""
	}
	for _, hint := range append([]string{""}, hints...) {
		if name := try(hint); name != "" {
			return name
		}
	}
	for i := 0; ; i++ {
		var prefix string
		for rest := i; rest >= 0; rest = rest/len(lastResorts) - 1 {
			prefix += lastResorts[rest%len(lastResorts)] + " "
		}
		if name := try(prefix); name != "" {
			return name
		}
	}
}

// Plain takes from a name what Unique added as a last resort.
func Plain(words string) string {
	all := strings.Fields(words)
	for len(all) > 1 && slices.Contains(lastResorts, all[0]) {
		all = all[1:]
	}
	return strings.Join(all, " ")
}
