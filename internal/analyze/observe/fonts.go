package observe

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var (
	familyName = regexp.MustCompile(`"((?:[^"\\]|\\.)*)"|[^,"\s][^,]*`)
	// hashedFamily is how Next.js and Astro name a font that they host.
	hashedFamily = regexp.MustCompile(`^__(.+)_[0-9a-f]{6}$|^(.+)-[0-9a-f]{12,}$`)
	// standIn is a local font that a build tool scales to the metrics of the one that is loading.
	standIn     = regexp.MustCompile(`(?i)[ _-](fallback(_[0-9a-f]{6}|:.*)?|placeholder)$`)
	wordStart   = regexp.MustCompile(`([a-z])([A-Z])`)
	monospaced  = regexp.MustCompile(`(?i)mono|\bcode\b|courier|consol`)
	seriffed    = regexp.MustCompile(`(?i)serif|mincho|slab|garamond|playfair|georgia|times|merriweather|lora|baskerville`)
	genericFont = strings.Fields("serif sans-serif monospace cursive fantasy system-ui ui-serif ui-sans-serif ui-monospace ui-rounded")
)

// FontFamilies reads a computed font-family. Names that a build tool made up
// become those of the fonts, and its stand-ins give way to a generic family.
func FontFamilies(stack string) (names []string) {
	var written []string
	for _, m := range familyName.FindAllStringSubmatch(stack, 30) {
		written = append(written, cmp.Or(m[1], strings.TrimSpace(m[0])))
	}
	generated := slices.ContainsFunc(written, func(name string) bool { return hashedFamily.MatchString(name) || standIn.MatchString(name) })
	if !generated {
		return written
	}
	for i, name := range written {
		switch m := hashedFamily.FindStringSubmatch(name); {
		case i > 0 && standIn.MatchString(name):
			continue
		case m != nil:
			name = spelledOut(m[1] + m[2])
		case i+1 < len(written) && strings.HasPrefix(written[i+1], name+" ") && standIn.MatchString(written[i+1]):
			name = spelledOut(name)
		}
		names = appendNew(names, name, len(written))
	}
	if len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return slices.Contains(genericFont, name) }) {
		names = append(names, genericFor(names[0]))
	}
	return names
}

// spelledOut turns Noto_Sans_JP, or the variable name geistMono, into a family's name.
func spelledOut(name string) string {
	if name[0] >= 'a' && name[0] <= 'z' {
		name = strings.ToUpper(name[:1]) + wordStart.ReplaceAllString(name[1:], "$1 $2")
	}
	return strings.ReplaceAll(name, "_", " ")
}

func genericFor(family string) string {
	switch {
	case monospaced.MatchString(family):
		return "monospace"
	case seriffed.MatchString(family) && !strings.Contains(strings.ToLower(family), "sans"):
		return "serif"
	}
	return "sans-serif"
}
