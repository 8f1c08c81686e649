package plan

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/person"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// options returns the answers that a list or a group of choices offers.
func (f *field) options() []string { return f.question.Options() }

// pick answers with the first option that fits, and returns it.
func (p *planner) pick(f *field, fits func(option string) bool) (option string, found bool) {
	all := f.options()
	at := slices.IndexFunc(all, fits)
	if at < 0 {
		return "", false
	}
	if f.e.IsList() {
		p.act(f.e, form.Fill, &all[at])
	} else {
		p.tick(f.question[slices.IndexFunc(f.question, func(e *form.Element) bool { return e.Caption() == all[at] })])
	}
	return all[at], true
}

// tick leaves a ticked checkbox alone, since a click would clear it.
func (p *planner) tick(e *form.Element) {
	if e.Type != "checkbox" || !e.Ticked() {
		p.act(e, form.Click, nil)
	}
}

func means(concepts ...string) func(string) bool {
	return func(option string) bool { return vocab.Choices.Has(option, concepts...) }
}

func (p *planner) choose() {
	for _, f := range p.fields {
		if f.e.IsBox() || f.e.Action != nil || !f.e.IsList() && !f.e.IsChoice() {
			continue
		}
		options := f.options()
		asked := f.own.text + " " + f.placeholder.text
		twoSided := len(options) <= 3 && slices.ContainsFunc(options, means("business")) && slices.ContainsFunc(options, means("private"))
		switch {
		case len(options) <= 2 && f.e.Type != "checkbox" && (vocab.Choices.Has(asked, "newsletter") || slices.ContainsFunc(f.question, (*form.Element).IsNewsletter)):
			if f.question.Required() || f.e.IsList() || slices.ContainsFunc(f.question, func(e *form.Element) bool { return e.Ticked() }) {
				p.pick(f, means("decline", "refuse"))
			}
		case twoSided && f.kind != kindAddress && f.e.Type != "checkbox":
			if p.Person[person.Company] != "" {
				p.pick(f, means("business"))
			}
		case f.asksHowToReply(options):
			p.pickWayToReply(f)
		case p.agree(f, options), p.pickOwn(f):
		case f.asksForTopic(options):
			if best := bestTopic(options, p.Subject(), p.Message); best != "" {
				p.pick(f, func(option string) bool { return option == best })
				p.remarkf(f, "chose %q for %s", best, f.question)
			}
		}
	}
	for _, e := range p.members {
		if e.Type == "checkbox" && e.Ticked() && e.IsNewsletter() {
			p.notef("the page itself has ticked a newsletter, which the plan leaves as it is: %s", e)
		}
	}
}

// asksHowToReply reports whether the question is 連絡方法, by its label or by offering just e-mail and phone.
func (f *field) asksHowToReply(options []string) bool {
	offers := func(way string) bool { return slices.ContainsFunc(options, means(way)) }
	labelled := vocab.Match("contact-method", f.own.text+" "+f.over.text+" "+f.placeholder.text)
	both := offers("by_email") && offers("by_phone") && len(options) <= 3 && f.kind != kindOther && !f.asksForTopic(options)
	return both || (labelled && (offers("by_email") || offers("by_phone")))
}

// pickWayToReply prefers e-mail, among the ways that the person gave. An optional question stays open.
func (p *planner) pickWayToReply(f *field) {
	preset := slices.ContainsFunc(f.question, (*form.Element).Ticked)
	ways := map[string]bool{"by_email": p.Person[person.Email] != "", "by_phone": p.Person[person.Phone]+p.Person[person.Mobile] != ""}
	given := func(e *form.Element) bool {
		return e.Ticked() && slices.ContainsFunc(vocab.Choices.Scan(vocab.Fold(e.Caption())), func(h vocab.Hit) bool { return ways[h.Concept] })
	}
	if (!f.question.Required() && !preset) || slices.ContainsFunc(f.question, given) {
		return
	}
	for _, way := range [][2]string{{"by_email", "by_phone"}, {"by_phone", "by_email"}} {
		if !ways[way[0]] {
			continue
		}
		if option, found := p.pick(f, func(o string) bool { return means(way[0])(o) && !means(way[1], "decline", "newsletter")(o) }); found {
			p.remarkf(f, "chose %q for %s", option, f.question)
			return
		}
	}
}

// pickOwn answers a list of departments or positions with the person's own, as
// in 企画 for 企画部 and 部長クラス for 部長.
func (p *planner) pickOwn(f *field) bool {
	own := vocab.Bare(map[kind]string{kindDepartment: p.Person[person.Department], kindPosition: p.Person[person.Position]}[f.kind])
	// An English "Department" mostly asks whom the message is for.
	if own == "" || f.kind == kindDepartment && (!p.japanese || f.says("inquiry", "type")) {
		return false
	}
	for _, fits := range []func(string) bool{
		func(part string) bool { return part == own },
		func(part string) bool {
			return strings.HasPrefix(part, own) || f.kind == kindDepartment && strings.HasPrefix(own, part) || f.kind == kindPosition && strings.HasSuffix(own, part)
		},
	} {
		if _, found := p.pick(f, func(option string) bool {
			return slices.ContainsFunc(strings.FieldsFunc(option, func(r rune) bool { return strings.ContainsRune("・/／、", r) }), func(part string) bool {
				return utf8.RuneCountInString(vocab.Bare(part)) > 1 && fits(vocab.Bare(part))
			})
		}); found {
			return true
		}
	}
	return false
}

// agree ticks what asks for consent or confirmation, and reports whether the question did.
func (p *planner) agree(f *field, options []string) bool {
	heading := strings.Join(f.question.Heading(), " ")
	if f.e.Type != "checkbox" {
		yes := func(option string) bool {
			return !means("refuse", "decline")(option) && (means("consent")(option) && !vocab.Match("topic-only", vocab.Fold(option)) || means("yes")(option) && means("consent")(heading+f.own.text))
		}
		if len(options) > 2 || len(options) == 2 && !slices.ContainsFunc(options, means("refuse", "decline")) {
			return false
		}
		option, found := p.pick(f, yes)
		if found {
			p.remarkf(f, "agreed to: %s", form.Shorten(heading+" "+option, 200))
		}
		return found
	}
	found := false
	for _, e := range f.question {
		caption, c := e.Caption(), e.Around()
		said := vocab.Choices.Scan(vocab.Fold(caption))
		coded := vocab.Choices.ScanCode(vocab.Words(e.Name() + " " + e.Attr("id")))
		alone := len(f.question) == 1
		// A box with no words of its own, or only "yes", answers the text around it.
		mute := said.Has("yes") || utf8.RuneCountInString(vocab.Bare(caption)) <= 4 || caption == e.Attr("value") && !vocab.Japanese(caption)
		around := vocab.Choices.Scan(vocab.Fold(heading + " " + c.After))
		switch {
		case e.IsNewsletter(), said.Has("refuse") && !said.Has("consent"), said.Has("aside") && !said.Has("consent"), mute && around.Has("newsletter") && !said.Has("consent"):
		case !alone && vocab.Match("topic-only", vocab.Fold(caption)):
		case said.Has("consent"), alone && (coded.Has("consent") && !coded.Has("aside") || around.Has("consent") && (mute || e.Required()) || vocab.Fields.Has(caption+" "+f.own.text, "again")):
			p.tick(e)
			if mute || utf8.RuneCountInString(caption) < 8 {
				caption = heading + " " + caption
			}
			p.remarkf(f, "agreed to: %s", form.Shorten(caption, 200))
			found = true
		}
	}
	return found
}

// asksForTopic reports whether the options are kinds of inquiry.
func (f *field) asksForTopic(options []string) bool {
	topical := 0
	for _, option := range options {
		folded := vocab.Fold(option)
		if vocab.Match("about", folded) || len(topicsOf(folded)) > 0 {
			topical++
		}
	}
	switch {
	case f.e.Type == "checkbox" && len(options) == 1 && (f.e.IsNewsletter() || f.kind != kindType && f.kind != kindMessage):
		return false
	case f.kind == kindType || f.kind == kindMessage || f.kind == kindSubject:
		return f.own.hits.Has("inquiry", "message", "subject") || topical > 0 || f.clean
	case f.kind == kindOther && (f.own.kind == kindOther || f.over.kind == kindOther):
		return false
	}
	return topical > 0 && topical*2 >= len(options) && (f.kind == kindNone || f.kind == kindOther || f.kind == kindDepartment)
}
