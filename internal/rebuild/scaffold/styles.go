package scaffold

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

var ownUtility = regexp.MustCompile(`site-[a-z-]+`)

// addStyles writes the style sheets, and the files of public/.
func (g *generator) addStyles() {
	used := map[string]bool{}
	for path, data := range g.Files {
		if strings.HasPrefix(path, "src/") {
			for _, class := range ownUtility.FindAll(data, -1) {
				used[string(class)] = true
			}
		}
	}
	// Words in src/content must not be taken for classes.
	index := "@import \"tailwindcss\" source(none);\n"
	for _, sheet := range []struct{ name, css string }{
		{"theme.css", g.site.Sheet.Theme()}, {"fonts.css", g.fontFaces()}, {"layer.css", g.site.Sheet.Layer(func(class string) bool { return used[class] })},
	} {
		if sheet.css != "" {
			g.Files["src/"+sheet.name], index = []byte(sheet.css), index+"@import \"./"+sheet.name+"\";\n"
		}
	}
	g.Files["src/index.css"] = []byte(index + "\n@source \"../index.html\";\n@source \"./components\";\n@source \"./layouts\";\n@source \"./pages\";\n")
	if g.site.Assets != nil {
		for name, data := range g.site.Assets.Files {
			g.Files["public/"+name] = data
		}
	}
}

var descriptors = strings.Fields("font-family font-style font-weight font-stretch size-adjust ascent-override descent-override line-gap-override unicode-range")

// fontFaces declares the fonts that the pages loaded and the project's classes name.
func (g *generator) fontFaces() string {
	if g.site.Assets == nil {
		return ""
	}
	var faces []string
	for _, s := range g.screens {
		for _, face := range s.tree.Fonts {
			if css := g.fontFace(s.render, face); css != "" && !slices.Contains(faces, css) {
				faces = append(faces, css)
			}
		}
	}
	return strings.Join(faces, "\n")
}

func (g *generator) fontFace(render *snapshot.Render, face snapshot.FontFace) string {
	family := strings.Trim(face.Descriptors["font-family"], `"`)
	if !g.site.Sheet.Families[strings.ToLower(family)] {
		return ""
	}
	var file string
	for _, source := range face.Sources {
		if file = g.site.Assets.Copy(render, source); file != "" {
			break
		}
	}
	if file == "" {
		return ""
	}
	values := maps.Clone(face.Descriptors)
	values["font-family"], values["unicode-range"] = tailwind.Quote(family), g.rangesInUse(values["unicode-range"])
	css := "@font-face {\n"
	for _, name := range descriptors {
		if value := tailwind.SafeValue(values[name]); value != "" && value != "normal" {
			css += tsx.Declaration(1, name, value)
		}
	}
	return css + tsx.Declaration(1, "src", `url("`+file+`")`) + "}\n"
}

// rangesInUse shortens the long range of one slice of a Japanese font to what the pages have of it.
func (g *generator) rangesInUse(ranges string) string {
	const long = 400
	if len(ranges) <= long {
		return ranges
	}
	if g.letters == nil {
		for _, s := range g.screens {
			for _, n := range s.tree.Nodes {
				g.letters = append(g.letters, []rune(n.Text+n.Attrs["placeholder"]+n.Attrs["value"])...)
			}
		}
		slices.Sort(g.letters)
		g.letters = slices.Compact(g.letters)
	}
	kept := slices.DeleteFunc(strings.Split(ranges, ", "), func(span string) bool {
		from, to, _ := strings.Cut(strings.TrimPrefix(span, "U+"), "-")
		first, _ := strconv.ParseInt(from, 16, 32)
		last, _ := strconv.ParseInt(to, 16, 32)
		i, _ := slices.BinarySearch(g.letters, rune(first))
		return i == len(g.letters) || g.letters[i] > rune(max(first, last))
	})
	if len(kept) == 0 {
		return ranges
	}
	return strings.Join(kept, ", ")
}
