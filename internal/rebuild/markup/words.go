package markup

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/filler"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
)

var (
	brandMark  = regexp.MustCompile(`(?i)brand|logo|site-?(title|name)`)
	personMark = regexp.MustCompile(`(?i)user|author|avatar|profile|account|member|owner`)
	menuMark   = regexp.MustCompile(`(?i)nav|menu|btn|button|tabs?\b|breadcrumb|pagina|sidebar|toolbar|dropdown`)
	labelRoles = strings.Fields("button tab menuitem menu navigation columnheader option combobox listbox tablist contentinfo")
)

const maxLabelWords = 4

func marksOf(n *pagetree.Node) string { return n.Attrs["class"] + " " + n.Attrs["id"] }

func isBrand(n *pagetree.Node) bool {
	isLogo := func(d *pagetree.Node) bool { return d.Pictures(pagetree.Logo) }
	return brandMark.MatchString(marksOf(n)+marksOf(n.Up)) || n.Find(isLogo) != nil
}

// wording is what the project shows for a text: the text itself, or filler of its length.
func (p *page) wording(n *pagetree.Node, text string) string {
	if !p.Original && isInterfaceLabel(n) {
		return p.labelOr(text)
	}
	return p.reworded(text)
}

func (p *page) reworded(text string) string {
	if p.Original {
		return text
	}
	return filler.For(text)
}

// isInterfaceLabel reports whether a text stands in a menu, a button, a label or a column head, and names nobody.
func isInterfaceLabel(n *pagetree.Node) bool {
	const reach = 6
	inControl := false
	for a, depth := n.Up, 0; a != nil && a.Up != nil && depth < reach && !a.Is("body"); a, depth = a.Up, depth+1 {
		marks := marksOf(a)
		isAccountButton := a.Opens != "" && a.Find(isImage) != nil && a.Find(isImage).Closest(func(d *pagetree.Node) bool { return d.OpenedBy != "" && a.Holds(d) }) == nil
		namesPerson := personMark.MatchString(marks+a.Attrs["aria-label"]) && !inControl && (isAccountButton || (depth < 2 && a.Opens == "")) && a.OpenedBy == ""
		isNameTag := personMark.MatchString(marks) && a.Find(isImage) != nil && a.Words(60) == n.Words(60)
		isMessage := a.Is("a") && a.Find(isImage) != nil && len(strings.Fields(a.Words(60))) > maxLabelWords
		if (a.Is("a") && isBrand(a)) || namesPerson || isNameTag || isMessage || (a.Role == "heading" && depth < 2 && a.Closest(isMenuPart) == nil) {
			return false
		}
		if a.Is("label", "legend", "dt") || slices.Contains(labelRoles, a.Role) || menuMark.MatchString(marks) {
			if a.Opens == "" && !a.Is("a", "button") && a.Up.Opens != "" {
				continue // the button may yet name a person
			}
			return a.Role != "contentinfo" || inControl
		}
		inControl = inControl || a.Is("a")
	}
	return false
}

func isMenuPart(n *pagetree.Node) bool {
	return n.Is("nav") || (n.OpenedBy != "" && menuMark.MatchString(marksOf(n)))
}

// labelOr keeps a short label. A sentence, the site's name and figures become filler.
func (p *page) labelOr(text string) string {
	const maxLetters, maxWide = 32, 12
	wide := 0
	for _, r := range text {
		if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) {
			wide++
		}
	}
	words, lower := strings.Fields(text), strings.ToLower(text)
	isShort := len(words) <= maxLabelWords && len([]rune(text)) <= maxLetters && wide <= maxWide
	isSentence := strings.ContainsAny(text, "。！!") || (len(words) > 2 && strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "..."))
	isName := slices.ContainsFunc(p.brand, func(brand string) bool { return len(brand) > 2 && strings.Contains(lower, brand) }) || blueprint.Mask(text) != text
	if p.Original || !isShort || isSentence || isName {
		return p.reworded(text)
	}
	return filler.ForFigures(text)
}

// withContent makes the texts of ::before and ::after fit for placeholder content, where no icon font draws them.
func (p *page) withContent(style snapshot.Style) snapshot.Style {
	copied := false
	for i, b := range style {
		content := b.Declarations["content"]
		if p.Original || !strings.HasPrefix(content, `"`) || !strings.HasSuffix(content, `"`) || len(content) < 3 {
			continue
		}
		text := tailwind.Unquote(content)
		if tree.IsGlyph(text, pagetree.At(style, p.DesktopWidth, b.Pseudo)["font-family"]) {
			text = ""
			p.Losses[LostGlyph]++
		}
		if !copied {
			style, copied = slices.Clone(style), true
		}
		style[i].Declarations = maps.Clone(b.Declarations)
		style[i].Declarations["content"] = tailwind.Quote(p.labelOr(text))
	}
	return style
}
