package sample

import (
	"regexp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/safemode"
)

// group is the checkboxes or radio buttons that share a name.
type group struct {
	size int
	// answered is set once one of them is ticked, by the page or by us.
	answered bool
}

func groupsOf(f *operate.Form) map[string]*group {
	groups := map[string]*group{}
	for _, c := range f.Fields {
		if !c.Ticks() {
			continue
		}
		if groups[c.Key()] == nil {
			groups[c.Key()] = &group{}
		}
		g := groups[c.Key()]
		g.size++
		g.answered = g.answered || (c.Checked && safemode.Choice(c.Label, c.Value) == "")
	}
	return groups
}

var (
	// Many forms insist on consent, or mark a box, without the required attribute.
	insisted = regexp.MustCompile(`(?i)\b(agree|accept|consent|acknowledge)|\bi (have|confirm|understand)\b|同意|承諾|確認しました|必須|\*\s*$`)
	ticksAll = regexp.MustCompile(`(?i)\b(toggle|select|check) all\b|^all$|すべて|全て|全選択`)
)

// ticks reports whether to tick c. A checkbox is ticked only if the form needs it: it is
// required, or the app rejected the first try and named it or may have missed one of its group.
func (g *group) ticks(c *operate.Control, again, blamed bool) bool {
	harmful := safemode.Choice(c.Label, c.Attributes["name"]+" "+c.Value) != "" || safemode.Grants(c.Words())
	var needed bool
	switch {
	case harmful:
	case c.Type == "radio":
		needed = !g.answered
	case ticksAll.MatchString(c.Label) && !insisted.MatchString(c.Label):
	default:
		needed = c.Required || insisted.MatchString(c.Label) || (!g.answered && (blamed || (again && g.size > 1)))
	}
	g.answered = g.answered || needed
	return needed
}

// noRights returns the blank option of a list of roles that starts on a real one.
func noRights(c *operate.Control) (value string, ok bool) {
	if blank := safemode.BlankOption(c); blank != nil && !blank.Selected {
		return blank.Value, true
	}
	return "", false
}

func option(c *operate.Control, again, blamed bool) (string, bool) {
	if _, multiple := c.Attributes["multiple"]; multiple && !c.Required && (!again || !blamed) {
		return "", false
	}
	choices := slices.DeleteFunc(slices.Clone(c.Options), func(o operate.Option) bool { return o.Disabled || !safemode.Offered(o.Label, o.Value) })
	if modest := slices.DeleteFunc(slices.Clone(choices), func(o operate.Option) bool { return safemode.Grants(o.Label) }); len(modest) > 0 {
		choices = modest
	}
	switch {
	case len(choices) == 0:
		return "", false
	case blamed && len(choices) > 1 && choices[0].Selected:
		return choices[1].Value, true
	}
	return choices[0].Value, true
}

// Lacks reports whether a form has a select with nothing to choose, as when the records that it lists do not exist yet.
func Lacks(f *operate.Form) bool {
	return slices.ContainsFunc(f.Editable(), func(c operate.Control) bool {
		_, multiple := c.Attributes["multiple"]
		return c.Type == "select" && (c.Required || !multiple) && !slices.ContainsFunc(c.Options, func(o operate.Option) bool { return safemode.Offered(o.Label, o.Value) })
	})
}
