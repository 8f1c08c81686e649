package controls

import (
	"fmt"
	"math"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/content"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

// The properties of a control that does not work as the original's does.
const (
	propertyAbsent = "no-control"
	propertyDead   = "dead"
	propertyBeyond = "out-of-reach"
	propertyOther  = "shows-other"
	propertyPlace  = "misplaced"
)

// verdict has no property for a control that works. cost is the share of it that is lost.
type verdict struct {
	property, expected, got string
	cost                    float64
}

// wanted is what a press showed in the original, less what only happened to appear then.
func (c *Control) wanted(model *attempt) []sight {
	return slices.DeleteFunc(slices.Clone(model.Shown), func(s sight) bool {
		if len(c.words) == 0 {
			return s.Text != "" || !c.hasPanels
		}
		return !c.words[content.Key(s.Text)]
	})
}

// shows reports whether the original's control did what was recorded. One that has no panel hides something.
func (c *Control) shows(model *attempt) bool {
	switch {
	case !model.complete || model.err != nil || model.Left:
		return false
	case c.effect != nil:
		return c.effect.happens(model)
	}
	return len(c.wanted(model)) > 0 || !c.hasPanels && model.Hidden > 0
}

func (c *Control) judge(model, a *attempt, sameWords bool) verdict {
	want := c.wanted(model)
	expected := describe(want, model.Hidden)
	if c.effect != nil {
		expected = c.effect.expected
	}
	switch {
	case a.err != nil:
		return verdict{propertyDead, expected, a.err.Error(), 1}
	case !a.complete:
		return verdict{propertyAbsent, expected, "none", 1}
	case a.isSelect:
		return verdict{}
	case a.Left:
		return verdict{propertyOther, expected, "another page", 1}
	case c.effect != nil && c.effect.matches(model, a):
		return verdict{}
	case c.effect != nil:
		return verdict{c.effect.property, expected, "nothing", 1}
	case len(want) == 0 && 2*a.Hidden >= model.Hidden:
		return verdict{}
	case len(want) == 0:
		return verdict{propertyDead, expected, describe(nil, a.Hidden), 1}
	}
	return c.judgePanel(want, model, a, sameWords)
}

// judgePanel compares what came into reach, and where.
func (c *Control) judgePanel(want []sight, model, a *attempt, sameWords bool) verdict {
	const enough, fewBeyond, near = 0.7, 0.1, 48
	expected := describe(want, 0)
	got, beyond := alike(want, a.Shown), alike(want, a.Beyond)
	kept, keptBeyond := share(want, got, sameWords), share(want, slices.Concat(got, beyond), sameWords)
	moreBeyond := len(beyond) - len(alike(want, model.Beyond))
	switch {
	case keptBeyond-kept > fewBeyond && moreBeyond > 0:
		return verdict{propertyBeyond, placeOf(want), placeOf(beyond), 1}
	case len(got) == 0:
		return verdict{propertyDead, expected, "nothing", 1}
	case kept < enough:
		return verdict{propertyOther, expected, describe(got, 0), 1}
	}
	if sameWords {
		got = slices.DeleteFunc(got, func(s sight) bool { return len(c.words) > 0 && !c.words[content.Key(s.Text)] })
	}
	// A menu keeps its place by its button, and a dialog in the window.
	from, to := bounds(want), bounds(got)
	byButton := from
	byButton.X, byButton.Y = from.X+a.own().InWindow.X-model.own().InWindow.X, from.Y+a.own().InWindow.Y-model.own().InWindow.Y
	if len(got) > 0 && min(offset(from, to), offset(byButton, to)) > near {
		return verdict{propertyPlace, placeOf(want), placeOf(got), 0.5}
	}
	return verdict{}
}

// alike keeps the texts where texts are wanted, and else the pictures and fields.
func alike(want, all []sight) []sight {
	return slices.DeleteFunc(slices.Clone(all), func(s sight) bool { return (s.Text == "") != (want[0].Text == "") })
}

func textsOf(sights []sight) (texts []string) {
	for _, s := range sights {
		texts = append(texts, s.Text)
	}
	return texts
}

// share is how much of what is wanted was got: by its words or, where the rebuild has others, by their amount.
func share(want, got []sight, sameWords bool) float64 {
	if sameWords && want[0].Text != "" {
		return wordsKept(textsOf(want), textsOf(got))
	}
	byLetters := float64(content.Letters(textsOf(got)...)) / float64(max(1, content.Letters(textsOf(want)...)))
	return min(1, max(byLetters, float64(len(got))/float64(len(want))))
}

func bounds(sights []sight) (all looks.Rect) {
	for _, s := range sights {
		all = all.Union(s.Box)
	}
	return all
}

// offset is how far b is from a, whichever of their edges or middles they are set by.
func offset(a, b looks.Rect) float64 {
	along := func(start, length, otherStart, otherLength float64) float64 {
		first, last := otherStart-start, otherStart+otherLength-start-length
		return min(math.Abs(first), math.Abs(last), math.Abs(first+last)/2)
	}
	return max(along(a.X, a.W, b.X, b.W), along(a.Y, a.H, b.Y, b.H))
}

func placeOf(sights []sight) string {
	box := bounds(sights)
	return fmt.Sprintf("x %.0f…%.0f, y %.0f…%.0f", box.X, box.X+box.W, box.Y, box.Y+box.H)
}

func describe(shown []sight, hidden int) string {
	switch {
	case len(shown) == 0:
		return fmt.Sprintf("%d hidden", hidden)
	case shown[0].Text == "":
		return fmt.Sprintf("%d pictures or fields", len(shown))
	case len(shown) == 1:
		return looks.Quote(shown[0].Text)
	}
	return fmt.Sprintf("%s +%d", looks.Quote(shown[0].Text), len(shown)-1)
}
