package markup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// ToggleEntry is a toggle that has a name, because its button and its panels lie apart.
type ToggleEntry struct {
	Kind       pagetree.StateKind
	StartsOpen bool
	// Set is shared by tabs of which one is open at a time.
	Set string
}

var closeWord = regexp.MustCompile(`(?i)close|cancel|dismiss|閉じる|キャンセル|^[×✕]$`)

func isCloser(n *pagetree.Node) bool {
	declared := n.Has("data-dismiss") || n.Has("data-bs-dismiss")
	return n.Opens == "" && !n.IsText() && (declared || (n.Is("button", "a") && closeWord.MatchString(n.Attrs["class"]+n.Attrs["aria-label"]+n.Words(12))))
}

var themeWord = regexp.MustCompile(`(?i)(dark|light|night)[ _-]?(mode|theme)|(theme|scheme|appearance)[ _-]?(toggle|switch)|(toggle|switch)[ _-]?(theme|appearance)|` +
	`theme=(dark|light)|ダークモード|ライトモード|テーマ[をの]?切`)

// switchesTheme tells the control of a dark theme that a class turns on.
func (p *page) switchesTheme(n *pagetree.Node) bool {
	if !p.DarkByClass || !n.Is("button", "a") || p.wiring.triggers[n] != nil || p.wiring.holders[n] != nil {
		return false
	}
	path, query, _ := strings.Cut(n.Attrs["href"], "?")
	staysHere := path == "" || path == "#" || path == p.URL
	return staysHere && themeWord.MatchString(strings.Join([]string{marksOf(n), n.Attrs["aria-label"], n.Attrs["title"], query, n.Words(20)}, " "))
}

// addBehaviour makes an element one of the project's primitives where it does something.
func (p *page) addBehaviour(e *Element) {
	n, w := e.Node, &p.wiring
	e.Classes = slices.Concat(w.groups[n], e.Classes)
	become := func(primitive, usualTag string, attrs ...Attr) {
		if e.Tag != usualTag {
			attrs = slices.Insert(attrs, 0, Attr{Name: "tag", Value: tsx.String(e.Tag), Noun: "tag"})
		}
		e.Tag, e.Attrs = primitive, slices.Concat(attrs, slices.DeleteFunc(e.Attrs, func(a Attr) bool { return !slices.Contains(togglesKeep, a.Name) }))
	}
	named := func(attribute string, t *toggle) Attr {
		return Attr{Name: attribute, Value: tsx.String(t.name), Type: tsx.Ref{Name: "ToggleName", From: "./components/toggles", Type: true}, Noun: attribute}
	}
	switch root, trigger := w.roots[n], w.triggers[n]; {
	case slices.Contains(voidTags, e.Tag) || e.Tag == "Picture":
	case root != nil:
		attrs := root.attrs()
		if trigger == root {
			attrs = append(attrs, Attr{Name: "pressable", Value: tsx.True, Type: BooleanType, Noun: "pressable"})
		}
		become("Toggle", "div", attrs...)
	case trigger != nil && trigger.name == "":
		become("ToggleButton", "button")
	case trigger != nil:
		become("ToggleButton", "button", named("opens", trigger))
	case w.holders[n] != nil:
		become("TogglePanel", "div", named("of", w.holders[n]))
	case p.switchesTheme(n):
		become("ThemeButton", "button")
		p.HasThemeButton = true
	case w.closers[n] != nil:
		become("ToggleButton", "button", named("closes", w.closers[n]))
	case e.Attr("href") != nil:
		e.Tag = "Link"
	case e.Tag == "form":
		e.Tag = "Form"
		p.Losses[InertForm]++
	}
}

// togglesKeep are the attributes that a toggle's parts do not set themselves.
var togglesKeep = []string{"id", "aria-label", "title", "dir", StylePrefix + "width", StylePrefix + "backgroundImage"}

func (t *toggle) attrs() []Attr {
	attrs := []Attr{{Name: "kind", Value: tsx.String(t.kind), Noun: "kind"}}
	if t.startsOpen {
		attrs = append(attrs, Attr{Name: "startsOpen", Value: tsx.String("always"), Noun: "starts open"})
	}
	return attrs
}

// wrapped puts a Toggle around each question and its answer, where the site has them side by side among others.
func (p *page) wrapped(elements []*Element) []*Element {
	for i := 0; i+1 < len(elements); i++ {
		if t := p.wiring.pairs[elements[i].Node]; t != nil && elements[i+1].Node == t.panels[0] {
			pair := &Element{
				Tag: "Toggle", Node: elements[i].Node, Attrs: t.attrs(), Classes: []string{t.group, "contents"}, Children: slices.Clone(elements[i : i+2]), Noun: "accordion item",
			}
			elements = slices.Replace(elements, i, i+2, pair)
		}
	}
	return elements
}
