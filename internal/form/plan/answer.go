package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// AnswerError is an answer of the user's that its question cannot take.
type AnswerError struct{ error }

// answer gives the questions the user's own answers, in place of the planner's.
func (p *planner) answer() (answered []form.Question, _ error) {
	values, err := p.Answers.Match(p.questions(), func(q form.Question) bool { return !q.HasAction() })
	for i, f := range p.fields {
		value, given := values[i]
		if !given || err != nil {
			continue
		}
		for _, e := range f.question {
			e.Action = nil
		}
		delete(p.remarks, f.e)
		err, answered = p.give(f, value), append(answered, f.question)
		if p.takesWholeDate(f, value) {
			answered = append(answered, p.fields[i+1].question, p.fields[i+2].question)
		}
		p.notef("answered %s with %q", f.question, form.Shorten(value, 60))
	}
	if err != nil {
		return nil, AnswerError{err}
	}
	return answered, nil
}

func (p *planner) give(f *field, value string) error {
	switch {
	case f.e.IsCaptcha(), f.e.Type == "file":
		return fmt.Errorf("%s takes no answer from a file; send the form yourself", f.e)
	case f.e.Type == "date", p.takesWholeDate(f, value):
		return p.giveDate(f, value)
	case f.e.IsBox():
		p.putText(f, value)
	case f.e.IsList() && len(f.options()) == 0: // it shows its options only in a browser
		p.act(f.e, form.Fill, &value)
	case len(f.question) == 1 && f.e.Type == "checkbox":
		return p.giveYesOrNo(f, value)
	default:
		return p.giveOptions(f, value)
	}
	return nil
}

func (p *planner) giveYesOrNo(f *field, value string) error {
	switch folded := vocab.Fold(value); {
	case vocab.Match("answer-yes", folded), vocab.Bare(value) == vocab.Bare(f.e.Caption()):
		p.tick(f.e)
	case !vocab.Match("answer-no", folded):
		return fmt.Errorf("%s takes yes or no, and not %q", f.e, value)
	case f.e.Ticked():
		return fmt.Errorf("the page itself has ticked %s, and no action clears it", f.e)
	}
	return nil
}

func (p *planner) giveOptions(f *field, value string) error {
	options, wanted := f.options(), []string{value}
	if f.e.Type == "checkbox" && optionNamed(options, value) == "" {
		wanted = strings.Split(value, "|")
		if len(wanted) == 1 {
			wanted = vocab.Pattern("answer-joint").Split(value, -1)
		}
	}
	for _, name := range wanted {
		option := optionNamed(options, name)
		if option == "" {
			return fmt.Errorf("%s has no option %q; it offers %s", f.question, strings.TrimSpace(name), form.Shorten(strings.Join(options, " | "), 500))
		}
		p.pick(f, func(o string) bool { return o == option })
	}
	return nil
}

// optionNamed returns the one option that name spells, in any width and with any signs, or "".
func optionNamed(options []string, name string) string {
	// Signs between digits count: 1〜10 is not 110.
	loosely := func(text string) string {
		return vocab.Bare(vocab.Pattern("digit-gap").ReplaceAllString(vocab.Fold(text), "${1}x$2"))
	}
	for _, spell := range []func(string) string{strings.TrimSpace, vocab.Fold, loosely} {
		alike := slices.DeleteFunc(slices.Clone(options), func(o string) bool { return spell(o) != spell(name) })
		if alike = slices.Compact(alike); len(alike) == 1 && spell(name) != "" {
			return alike[0]
		}
	}
	return ""
}
