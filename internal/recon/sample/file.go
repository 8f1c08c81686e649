package sample

import (
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
)

var marked = regexp.MustCompile(`必須|\*\s*$`)

// needsFile reports whether a form is of no use without a file in c: its label says so, or the form has nothing to type.
func needsFile(c *operate.Control, f *operate.Form) bool {
	first := slices.IndexFunc(f.Fields, func(other operate.Control) bool { return other.Type == "file" })
	typed := slices.ContainsFunc(f.Editable(), func(other operate.Control) bool { return other.TakesText() })
	return marked.MatchString(c.Label) || (!typed && f.Fields[first].Handle == c.Handle)
}

// fileTypes are the kinds of sample file, each with what asks for it. The first that fits wins.
var fileTypes = []struct {
	extension string
	wanted    *regexp.Regexp
}{
	{".png", regexp.MustCompile(`png|image/\*`)},
	{".jpg", regexp.MustCompile(`jpe?g`)},
	{".txt", regexp.MustCompile(`\.txt|text/(plain|\*)`)},
	{".pdf", regexp.MustCompile(`pdf`)},
	{".csv", regexp.MustCompile(`csv`)},
	{".png", regexp.MustCompile(`image|photo|picture|avatar|logo|画像|写真`)},
}

// fileType returns the extension that a file input asks for, by its accept attribute or else by its label.
func fileType(c *operate.Control) string {
	accept := strings.ToLower(c.Attributes["accept"])
	for _, text := range []string{accept, c.Words()} {
		for _, t := range fileTypes {
			if t.wanted.MatchString(text) {
				return t.extension
			}
		}
		if first, _, _ := strings.Cut(accept, ","); strings.HasPrefix(first, ".") {
			return strings.TrimSpace(first)
		}
	}
	return ".txt"
}
