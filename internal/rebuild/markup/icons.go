package markup

import (
	"cmp"
	_ "embed"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// Icon is the site's own drawing, or the export of lucide-react that stands for it.
type Icon struct{ Drawing, Lucide string }

//go:embed lucide.txt
var lucideText string

// Lucide gives the export of lucide-react for each name that icon sets use.
var Lucide = sync.OnceValue(func() map[string]string {
	exports := map[string]string{}
	for line := range strings.Lines(lucideText) {
		if words := strings.Fields(line); len(words) > 0 && !strings.HasPrefix(line, "#") {
			for _, name := range append(words[1:], kebab(iconWords(words[0]))) {
				exports[name] = words[0]
			}
		}
	}
	return exports
})

var iconWord = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]`)

func iconWords(name string) string {
	return strings.ToLower(strings.Join(iconWord.FindAllString(name, 4), " "))
}

// nearestIcon tries ever shorter runs of a name's words, from its start and then from its end.
func nearestIcon(name string) string {
	words := strings.Fields(name)
	for length := len(words); length > 0; length-- {
		for start := 0; start+length <= len(words); start++ {
			if export := Lucide()[strings.Join(words[start:start+length], "-")]; export != "" {
				return export
			}
		}
	}
	return ""
}

func iconAttr(name string, typ string) Attr {
	return Attr{Name: "name", Value: tsx.String(name), Type: tsx.Ref{Name: typ + "Name", From: "./components/" + typ, Type: true}, Noun: "icon"}
}

func (p *page) openIcon(words string) Attr {
	export := nearestIcon(words)
	if export == "" {
		export = "Circle"
		p.Losses[GuessedIcon]++
	}
	return iconAttr(p.Icons.name(export, Icon{Lucide: export}, kebab, iconWords(export)), "Icon")
}

func (p *page) icon(e *Element, style snapshot.Style, parent *tailwind.Computed) built {
	n, picture := e.Node, e.Node.Picture
	words := iconWords(picture.Name)
	if picture.Kind != pagetree.Icon {
		words = cmp.Or(tree.ClassNoun(n), "ornament")
	} else if words == "" {
		words = cmp.Or(tree.Words(tree.Label(cmp.Or(n.Closest(func(a *pagetree.Node) bool { return a.Is("a", "button") }), n)), 2), tree.ClassNoun(n.Up), "icon")
	}
	var computed *tailwind.Computed
	switch {
	case picture.Glyph == "":
		e.Tag, e.Attrs = "Icon", nil
		e.Classes, computed = p.classes(n, "svg", sized(style, n, p.PhoneBelow), parent)
		if p.Original {
			drawing := p.Assets.Resolved(p.render, picture.Drawing)
			e.Attrs = append(e.Attrs, iconAttr(p.Icons.name(drawing, Icon{Drawing: drawing}, kebab, words, nounsAround(n.Up)...), "Icon"))
		} else {
			e.Attrs = append(e.Attrs, p.openIcon(words))
		}
	case p.Original:
		e.Tag, e.Attrs = "Glyph", []Attr{iconAttr(p.Glyphs.name(picture.Glyph, picture.Glyph, kebab, words), "Glyph")}
		e.Classes, computed = p.classes(n, "span", withoutGlyph(style, false), parent)
	default:
		e.Tag, e.Children = "span", []*Element{{Tag: "Icon", Attrs: []Attr{p.openIcon(words), {Name: "inline", Value: tsx.True, Type: BooleanType, Noun: "inline"}}}}
		e.Classes, computed = p.classes(n, "span", withoutGlyph(style, true), parent)
	}
	if p.wiring.triggers[n] != nil {
		inner := *e
		*e = Element{Tag: "span", Node: n, Children: []*Element{&inner}}
		p.addBehaviour(e)
	}
	return built{e, computed}
}

// withoutGlyph leaves the drawing of a glyph to the component, and with it the font if that is not copied.
func withoutGlyph(style snapshot.Style, dropFont bool) snapshot.Style {
	style = slices.Clone(style)
	for i, b := range style {
		style[i].Declarations = maps.Clone(b.Declarations)
		maps.DeleteFunc(style[i].Declarations, func(name, _ string) bool {
			return dropFont && (b.Pseudo == "before" || name == "font-family" || name == "font-weight" || name == "font-style")
		})
		if b.Pseudo == "before" && style[i].Declarations["content"] != "" {
			style[i].Declarations["content"] = `""`
		}
	}
	return style
}

// addDrawnIcon gives an open icon to a small box whose background or glyph was one, such as a menu button's three bars.
func (p *page) addDrawnIcon(e *Element, style snapshot.Style) {
	const small = 48
	box := e.Node.Box()
	if p.Original || len(e.Children) > 0 || box == nil || max(box.Width, box.Height) > small || slices.Contains(voidTags, e.Tag) || e.Tag == "select" {
		return
	}
	drawn := pagetree.Value(style, p.DesktopWidth, "background-image") + pagetree.Value(style, p.DesktopWidth, "mask-image")
	hasGlyph := slices.ContainsFunc(style, func(b snapshot.Block) bool {
		text := tailwind.Unquote(b.Declarations["content"])
		return strings.TrimSpace(text) != "" && tree.IsGlyph(text, pagetree.At(style, p.DesktopWidth, b.Pseudo)["font-family"])
	})
	if words := iconWords(e.Node.Attrs["class"]); (hasGlyph || strings.Contains(drawn, `url("data:`)) && nearestIcon(words) != "" {
		e.Children = []*Element{{Tag: "Icon", Attrs: []Attr{p.openIcon(words)}, Classes: []string{"size-full"}}}
	}
}
