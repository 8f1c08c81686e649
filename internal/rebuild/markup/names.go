package markup

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

var (
	controlWord = regexp.MustCompile(`\b(dropdown|menu|link|button|toggle|toggler|trigger|open|show|modal|dialog|tab)\b`)
	dotsIcon    = regexp.MustCompile(`^(ellipsis|dots|kebab|three dots|more)\b`)
)

// stateNoun names a state after its trigger.
func (p *page) stateNoun(state *pagetree.State) string {
	subject := tree.Words(state.Name, 3)
	if len(state.Triggers) > 0 && state.Kind != pagetree.Tab {
		trigger := p.Nodes[state.Triggers[0]]
		plain := func(words string) string { return strings.TrimSpace(controlWord.ReplaceAllString(words, "")) }
		label := dotsIcon.ReplaceAllString(plain(tree.Words(tree.Label(trigger), 3)), "actions")
		if subject = cmp.Or(label, subject); trigger.Name == "" && !strings.Contains(tree.Words(trigger.Words(40), 6), label) {
			subject = cmp.Or(plain(tree.IDNoun(trigger)), subject)
		}
		if isPerson := personMark.MatchString(marksOf(trigger) + trigger.Attrs["aria-label"]); isPerson && state.Kind == pagetree.Menu && trigger.Find(isImage) != nil {
			subject = "user"
		}
	}
	if state.Kind == pagetree.Navigation {
		subject = "phone"
	}
	return tree.Words(subject+" "+string(state.Kind), 4)
}

func isImage(n *pagetree.Node) bool { return n.Pictures(pagetree.Image, pagetree.Backdrop) }

var partNouns = regexp.MustCompile(`(^| )(header|footer|sidebar|topbar|navbar|hero|masthead|toolbar|section)$`)

// name gives an element the words that its component would be called by.
func (p *page) name(e *Element) {
	n := e.Node
	e.Noun = cmp.Or(tree.Plain(tree.Words(n.Component, 4)), ownNoun(n))
	if len(n.Children) < 2 && len(n.Elements()) == 0 {
		return
	}
	heading, isCard := subjectOf(tree.Heading(n)), strings.HasSuffix(n.Component, "Card")
	if isCard && isAboutSomeone(n) {
		heading = "profile"
	}
	if e.Hints = []string{tree.IDNoun(n), heading}; !n.Up.Is("body") {
		e.Hints = append(e.Hints, tree.ClassNoun(n.Up), tree.IDNoun(n.Up))
	}
	isLandmark := n.Is("header", "nav", "aside", "footer", "section", "article", "form", "table") || partNouns.MatchString(tree.ClassNoun(n))
	state := p.State(cmp.Or(n.OpenedBy, p.wiring.roots[n].stateID()))
	e.Part = isLandmark || isCard || (state != nil && (state.Kind == pagetree.Dialog || p.wiring.roots[n] != nil))
	switch subject := cmp.Or(tree.IDNoun(n), heading); {
	case state != nil && e.Part:
		e.Noun = p.stateNoun(state)
	case isLandmark && isHero(n):
		e.Noun = "hero"
	case hasSidebarShape(n, p.Tree):
		e.Noun, e.Part = "sidebar", true
	case !e.Part || subject == "":
	case isCard && !strings.HasSuffix(n.Component, "StatCard"):
		e.Noun = tree.Words(subject+" card", 4)
	case tree.IsVague(e.Noun) || n.Is("section"):
		e.Noun = tree.Words(subject+" section", 4)
	}
}

// isAboutSomeone tells a card with a portrait and a few words, whose heading is then a person's name.
func isAboutSomeone(card *pagetree.Node) bool {
	isPortrait := func(d *pagetree.Node) bool {
		return strings.Contains(d.Attrs["class"], "avatar") && d.Find(isImage) != nil
	}
	return tree.IsBrief(card) && card.Find(isPortrait) != nil
}

var smallWords = strings.Fields("a an the and or of in on at to by for with from our your you we is are over")

// subjectOf takes from a heading the first words that say something.
func subjectOf(heading string) string {
	words := slices.DeleteFunc(strings.Fields(tree.Words(heading, 8)), func(word string) bool { return slices.Contains(smallWords, word) })
	return strings.Join(words[:min(len(words), 2)], " ")
}

// isHero tells the large opening of a page.
func isHero(n *pagetree.Node) bool {
	b := n.Desktop
	return b != nil && b.Y < 200 && b.Height > 400 && b.Height < 1100 && b.Width > 900 && n.Is("header", "section") && n.Find(func(d *pagetree.Node) bool { return d.Is("nav") }) == nil
}

// ownNoun prefers a landmark's name to its classes.
func ownNoun(n *pagetree.Node) string {
	switch {
	case n.Role == "banner" || n.Role == "contentinfo":
		return n.Tag
	case n.Is("nav") && tree.Noun(n) == "nav":
		return "navigation"
	case n.Is("form", "table") && !strings.Contains(tree.Noun(n), n.Tag):
		return n.Tag
	}
	return tree.Noun(n)
}

func hasSidebarShape(n *pagetree.Node, t *pagetree.Tree) bool {
	b := n.Desktop
	return b != nil && b.X <= 10 && b.Y <= 200 && b.Width >= 120 && b.Width <= 400 && b.Height >= 540 && n.Up.Desktop != nil && n.Up.Desktop.Width > t.DesktopWidth/2
}
