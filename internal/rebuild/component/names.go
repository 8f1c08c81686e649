package component

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jinzhu/inflection"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/markup"
)

const longestLabel = 40

// nounOf says what a component of these elements is.
func nounOf(elements []*markup.Element, isItem bool) (noun string, hints []string) {
	e := elements[0]
	for inner := e; noun == ""; inner = inner.Children[0] {
		// A grid's column is named for the card in it.
		if inner.Part || (inner.Node != nil && inner.Node.Component != "") {
			noun, hints = inner.Noun, inner.Hints
		}
		if len(inner.Children) != 1 {
			break
		}
	}
	if len(elements) > 1 && e.Node != nil && (!allCalled(elements, noun) || noun == "") {
		noun = ""
		if e.Tag == "Toggle" && e.Noun == "accordion item" {
			noun = e.Noun
		} else if e.Tag == "Toggle" {
			noun = tree.Words(tree.RepeatNoun([]*pagetree.Node{e.Node})+" "+fmt.Sprint(e.Attr("kind").Value), 4)
		}
	}
	if noun == "" && e.Node != nil && e.Tag != markup.Text && e.Tag != markup.Fragment && (isItem || len(elements) > 1) {
		nodes := []*pagetree.Node{}
		for _, each := range elements[:min(len(elements), 8)] {
			nodes = append(nodes, cmp.Or(each.Node, e.Node))
		}
		noun = tree.RepeatNoun(nodes)
	}
	if hints = append(slices.Clone(hints), e.Hints...); len(elements) > 1 && e.Node != nil && e.Node.Up != nil {
		hints = []string{tree.ClassNoun(e.Node.Up), tree.IDNoun(e.Node.Up), tree.ClassNoun(e.Node)} // one item's heading says nothing of the others
	}
	var inside []string
	for d := range e.All() {
		if d != e && d.Noun != "" && !tree.IsVague(d.Noun) && len(inside) < 4 {
			inside = append(inside, d.Noun)
		}
	}
	if noun = cmp.Or(noun, e.Noun); tree.IsVague(noun) && len(inside) > 0 {
		noun = tree.Words(inside[0]+" "+cmp.Or(noun, "group"), 4)
	}
	// The first words of anything longer than a label may be anyone's name.
	if e.Node != nil && len(elements) == 1 && len(e.Node.Words(longestLabel)) < longestLabel {
		hints = append(hints, tree.Words(tree.Label(e.Node), 2))
	}
	return cmp.Or(noun, "block"), append(hints, inside...)
}

func allCalled(elements []*markup.Element, noun string) bool {
	for _, e := range elements {
		if !e.Holds(func(d *markup.Element) bool { return d.Noun == noun }) {
			return false
		}
	}
	return true
}

// name names the components and works out their props. One that a single page uses goes in a folder of that page's.
func (p *Project) name(taken map[string]bool) {
	owners := map[*Component]*Component{}
	var visit func(at *part, owner *Component)
	visit = func(at *part, owner *Component) {
		if c := at.call; c != nil {
			if earlier, seen := owners[c]; !seen {
				owners[c] = owner
				visit(c.root, owner)
			} else if earlier != owner && earlier != nil {
				owners[c] = nil
				visit(c.root, nil)
			}
		}
		for _, child := range at.children {
			visit(child, owner)
		}
	}
	for _, c := range p.components {
		if c.folder != "components" {
			c.Name = tree.Unique(taken, tree.Pascal, c.noun, c.hints...)
			visit(c.root, c)
		}
	}
	for _, c := range p.components {
		if owner := owners[c]; owner != nil && owner.folder == "pages" && len(p.Pages) > 1 {
			c.folder, c.hints = "components/"+markup.Camel(tree.Words(strings.TrimSuffix(owner.Name, "Page"), 6)), append(c.hints, owner.subject())
		}
	}
	for _, c := range p.components {
		c.bind(taken)
	}
}

// reserved are the words that no variable may have, and those that the components use themselves.
var reserved = strings.Fields("arguments await break case catch class const continue debugger default delete do else enum eval export extends false finally for function " +
	"if implements import in instanceof interface let new null package private protected public return static super switch this throw true try typeof var void while with yield " +
	"undefined content children index key ref cn placeholder variants")

func plural(noun string) string {
	if many := inflection.Plural(noun); many != noun {
		return many
	}
	return noun + " list"
}

// takeName names a component. One of several that are alike is told from the others by where it is used.
func (c *Component) takeName(taken map[string]bool) {
	hints := append(slices.Clone(c.hints), c.parent.subject())
	if len(c.root.elements) > 1 {
		hints = slices.Insert(hints, 0, c.parent.subject())
	}
	if subject := c.parent.subject(); tree.IsVague(c.noun) && subject != "" {
		c.noun = tree.Words(inflection.Singular(subject)+" "+c.noun, 3)
	}
	c.Name = tree.Unique(taken, tree.Pascal, c.noun, hints...)
}

// subject is what a component is about: "invoices" of InvoicesCard.
func (c *Component) subject() string {
	if c == nil || c.folder == "layouts" {
		return ""
	}
	words := strings.Fields(tree.Plain(tree.Words(c.Name, 4)))
	if len(words) > 1 {
		words = words[:len(words)-1]
	}
	return strings.Join(words[:min(2, len(words))], " ")
}
