package tree

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// maxIconSide is the largest drawing that counts as an icon without saying so.
const maxIconSide = 48

var (
	logoWord  = regexp.MustCompile(`(?i)logo|brand|ロゴ`)
	mapWord   = regexp.MustCompile(`(?i)(^|[^a-z])maps?([^a-z]|$)|vectormap|jvm-|leaflet|mapbox|maplibre`)
	chartWord = regexp.MustCompile(`(?i)chart|graph([^a-z]|$)|sparkline|plot`)
	videoHost = regexp.MustCompile(`(?i)youtube|vimeo|wistia|dailymotion`)
	// iconFont matches the first family of a stack: "Material Symbols" and "bootstrap-icons", but not "Lexicon".
	iconFont  = regexp.MustCompile(`^[^,]*((^|[^A-Za-z])[Ii]cons?\b|[a-z]Icons?\b|(?i:icons\b|iconfont|icomoon|material[ -]symbols|font ?awesome))`)
	iconClass = regexp.MustCompile(`^(?:icon-tabler|fa|bi|ti|mdi|lucide|octicon|feather|glyphicon|icon|ico|ri|bx|la|ph|ion|dashicons|i-[a-z]+)[-_]+([a-z][a-z0-9-]*)$`)
	// iconModifier matches what icon sets write like a name, but is a size or a style.
	iconModifier = regexp.MustCompile(`^(x*[sl]|sm|md|lg|fw|solid|regular|light|brands|spin|inverse|stack.*|tabler|inline|circle-bg|only|left|right|end|start|pulse|filled)$`)
	ligatureName = regexp.MustCompile(`^([a-z0-9_-]+|.)$`)
	useTarget    = regexp.MustCompile(`<use[^>]*"[^"#]*#(?:icon-|svg-|i-)?([a-z][\w-]*)"`)
)

func (b *builder) pictureOf(n *pagetree.Node) *pagetree.Picture {
	s := b.sources[n]
	p := b.pictureIn(n, cmp.Or(s.desktop, s.mobile))
	if p == nil || s.desktop == nil || s.mobile == nil || n.Mobile == nil {
		return p
	}
	phone := b.pictureIn(n, s.mobile)
	if phone == nil {
		return p
	}
	redrawn := p.Kind != pagetree.Icon && (phone.Drawing != p.Drawing || n.Is("canvas"))
	switch {
	case n.Desktop == nil:
		return phone
	case phone.Source != p.Source || redrawn:
		p.Mobile = phone
	}
	return p
}

func (b *builder) pictureIn(n *pagetree.Node, from *loaded) *pagetree.Picture {
	p := &pagetree.Picture{Source: from.Source, Mean: from.Mean, Drawing: from.Drawing, Labels: from.Labels, Name: cmp.Or(n.Attrs["alt"], n.Attrs["aria-label"])}
	if box := cmp.Or(boxOf(from.Box, false), n.Box()); box != nil {
		p.Width, p.Height = box.Width, box.Height
	}
	small := max(p.Width, p.Height) <= maxIconSide
	if len(from.Natural) == 2 && from.Natural[0] > 0 {
		p.Width, p.Height = from.Natural[0], from.Natural[1]
	} else if n.Is("img") {
		p.Broken = !from.Hidden && from.OpenedBy == 0 // a hidden one may only be lazy
	}
	around := marks(n, 3)
	switch glyph := b.glyphOf(n); {
	case glyph != "":
		p.Kind, p.Glyph, p.Name = pagetree.Icon, glyph, cmp.Or(iconName(n), ligature(glyph))
	case n.Is("img", "svg") && logoWord.MatchString(marks(n, 2)+p.Name+path.Base(p.Source)) && iconName(n) == "":
		p.Kind = pagetree.Logo
	case n.Is("svg") && len(p.Labels) == 0 && (iconName(n) != "" || (small && !chartWord.MatchString(around))):
		p.Kind, p.Name = pagetree.Icon, cmp.Or(iconName(n), firstGroup(useTarget, p.Drawing), p.Name)
	case n.Is("svg", "canvas", "iframe") && mapWord.MatchString(around+" "+p.Source):
		p.Kind = pagetree.Map
	case n.Is("canvas", "svg") && isChart(n, p, around):
		p.Kind = pagetree.Chart
	case n.Is("video") || (n.Is("iframe") && videoHost.MatchString(p.Source)):
		p.Kind = pagetree.Video
	case n.Is("iframe", "object", "embed"):
		p.Kind = pagetree.Frame
	case n.Is("img", "svg", "canvas"):
		p.Kind = pagetree.Image
	default:
		if p.Kind, p.Source = pagetree.Backdrop, firstGroup(backdropURL, b.Value(n, "background-image")); p.Source == "" && p.Mean == "" {
			return nil
		}
	}
	return p
}

// isChart needs a sign of data: a library's word for it, a name, or an axis of figures. A wave or an animation has none.
func isChart(n *pagetree.Node, p *pagetree.Picture, around string) bool {
	figures := 0
	for _, label := range p.Labels {
		if figure.MatchString(label.Text) {
			figures++
		}
	}
	return figures > 2 || chartWord.MatchString(around) || n.Closest(func(a *pagetree.Node) bool { return a.Has(chartMark) }) != nil
}

var backdropURL = regexp.MustCompile(`url\("(https?:[^"]+)"\)`)

func firstGroup(pattern *regexp.Regexp, text string) string {
	if groups := pattern.FindStringSubmatch(text); groups != nil {
		return groups[1]
	}
	return ""
}

// marks joins the classes and ids of n and of some of its ancestors.
func marks(n *pagetree.Node, levels int) (text string) {
	for ; n != nil && levels > 0; n, levels = n.Up, levels-1 {
		text += n.Attrs["class"] + " " + n.Attrs["id"] + " "
	}
	return text
}

// glyphOf returns the character or ligature by which a leaf shows an icon of a font, or "".
func (b *builder) glyphOf(n *pagetree.Node) string {
	if !n.Is("i", "span", "em") || len(n.Children) > 1 {
		return ""
	}
	if text := n.Words(40); text != "" {
		if n.Children[0].IsText() && IsGlyph(text, b.Value(n, "font-family")) {
			return text
		}
		return ""
	}
	before := pagetree.At(b.StyleOf(n), b.DesktopWidth, "before")
	content := strings.Trim(before["content"], `"`)
	if content != "" && len(content) < len(before["content"]) && IsGlyph(content, cmp.Or(before["font-family"], b.Value(n, "font-family"))) {
		return content
	}
	return ""
}

// IsGlyph reports whether a text in a font draws an icon.
func IsGlyph(text, font string) bool {
	return isPrivate(strings.TrimSpace(text)) || (iconFont.MatchString(font) && ligatureName.MatchString(strings.TrimSpace(text)))
}

func isPrivate(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.Is(unicode.Co, r) })
}

func ligature(glyph string) string {
	if isPrivate(glyph) {
		return ""
	}
	return glyph
}

// iconName is an icon's name in its set, as its attributes give it, or "".
func iconName(n *pagetree.Node) string {
	if name := cmp.Or(n.Attrs["data-icon"], n.Attrs["data-lucide"], n.Attrs["data-feather"]); name != "" {
		return name
	}
	for class := range strings.FieldsSeq(n.Attrs["class"]) {
		if name := firstGroup(iconClass, class); name != "" && !iconModifier.MatchString(name) {
			return name
		}
	}
	return ""
}

// IsIconClass reports whether a class names an icon of a font, or the font itself.
func IsIconClass(class string) bool {
	return iconClass.MatchString(class) || slices.Contains([]string{"fa", "fas", "far", "fab", "fal", "bi", "ti"}, class)
}
