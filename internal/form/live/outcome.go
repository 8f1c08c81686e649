package live

import (
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// aftermath is what followed the press of a button.
type aftermath struct {
	*view
	before *view
	button *form.Element // in the view before
	fields []*Field      // of all steps so far
	traffic
	// early is set if the button was one that leads to a confirmation page, whose greeting is no receipt.
	early bool
	said  []string // dialogs, and the lines of text that are new
}

const maxMessages = 10

// saying returns the page's new sentences that match a pattern. It leaves out
// our own words, which a page may echo, and conditions such as 届かない場合は.
func (a *aftermath) saying(pattern string) (found []string) {
	for _, line := range a.said {
		for sentence := range strings.SplitAfterSeq(strings.ReplaceAll(line, ". ", ".。"), "。") {
			sentence = strings.Replace(sentence, ".。", ".", 1)
			folded := vocab.Fold(sentence)
			if len(found) == maxMessages || !vocab.Match(pattern, folded) || vocab.Match("conditional", folded) && pattern != "not-yet" {
				continue
			}
			if !slices.ContainsFunc(a.fields, func(f *Field) bool { return f.echoedBy(sentence, pattern) }) {
				found = append(found, form.Shorten(sentence, 200))
			}
		}
	}
	return found
}

// echoedBy reports whether a sentence matches the pattern only by quoting the field.
func (f *Field) echoedBy(sentence, pattern string) bool {
	value := vocab.Fold(f.Want)
	return vocab.Match(pattern, value) && (strings.Contains(gist(value), gist(sentence)) ||
		slices.ContainsFunc(strings.SplitAfter(strings.ReplaceAll(f.Want, "\n", "。"), "。"), func(own string) bool {
			return vocab.Match(pattern, vocab.Fold(own)) && strings.Contains(gist(sentence), gist(own))
		}))
}

// judge tells the outcome. Only a submission that was answered with thanks counts as sent.
func (a *aftermath) judge() (_ Outcome, messages, obstacles []string) {
	errors, thanks := a.saying("error"), a.saying("thanks")
	if a.early {
		thanks = a.saying("done")
	}
	for _, f := range a.fields {
		// The browser's own validation shows nothing in the page.
		if e := a.find(f.action); e != nil && len(a.passed) == 0 && a.state[e].Invalid != "" {
			errors = append(errors, fmt.Sprintf("%s: %s", e, a.state[e].Invalid))
		}
	}
	for _, request := range a.held {
		obstacles = append(obstacles, "held back, since one press lets one submission through: "+request)
	}
	status := 0
	if len(a.passed) > 0 {
		status = a.passed[len(a.passed)-1].Status
	}
	switch {
	case len(a.passed) > 0 && (status == 0 || status >= 500):
		return Unknown, errors, append(obstacles, fmt.Sprintf("the submission got no usable answer (status %d); it may have arrived", status))
	case len(errors) > 0 && len(a.held) == 0 && len(a.saying("done")) == 0:
		return Validation, errors, nil
	case len(a.passed) == 0:
		return Unknown, append(errors, thanks...), append(obstacles, "the button caused no submission")
	case len(thanks) > 0 && status < 300 && len(errors)+len(a.saying("not-yet")) == 0 && !a.rivalHeld:
		return Sent, thanks, obstacles
	}
	for _, line := range a.said[:min(len(a.said), maxMessages)] {
		messages = append(messages, form.Shorten(line, 200))
	}
	return Unknown, messages, append(obstacles, fmt.Sprintf("the submission was answered with status %d, and the page does not say that it arrived; see result.png before you try again", status))
}
