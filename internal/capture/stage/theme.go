package stage

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// Appearance is what js/tone.js and theme.js report.
type Appearance struct {
	Tone struct {
		Text       string `json:"text"`
		Background string `json:"background"`
		Dark       bool   `json:"dark"`
	} `json:"tone"`
	// Roots are the html and the body element.
	Roots []rootElement `json:"roots"`
	// Ways are those in which a dark theme might be turned on, and Offered is true if the page has a control for it.
	Ways    []snapshot.Switching `json:"ways"`
	Offered bool                 `json:"offered"`
	// Heeds is true if the page's markup, scripts or the rules of its Origin go by the scheme that the visitor prefers.
	Heeds  bool   `json:"heeds"`
	Origin string `json:"origin"`
}

type rootElement struct {
	Tag        string            `json:"tag"`
	Attributes map[string]string `json:"attributes"`
}

// ErrNoDarkTheme is for a page that stays as it is in a light tab.
var ErrNoDarkTheme = errors.New("the page has no dark theme")

// Darken turns on the dark theme of a tab that already prefers one. Pressing a
// control could save a setting on the server, so from then on the tab is a replay.
func Darken(t *browser.Tab, light *Appearance, now Appearance) (*snapshot.ThemeSwitch, error) {
	switch {
	case light == nil:
		return nil, ErrNoDarkTheme
	case now.Tone != light.Tone:
		return describeSwitch(snapshot.ByPreference, light, &now), nil
	case light.Tone.Dark: // its control leads to a light theme
		return nil, ErrNoDarkTheme
	}
	t.ReplayFromNow()
	for i, way := range now.Ways {
		if _, err := run(t, stepOptions{Attempt: &i}, stepTheme); err != nil {
			return nil, err
		}
		if err := t.Settle(); err != nil {
			return nil, err
		}
		found, err := run(t, stepOptions{}, stepMeasure, stepTone)
		if err != nil {
			return nil, err
		}
		if found.Tone.Dark {
			return describeSwitch(way, light, &found.Appearance), nil
		}
	}
	if now.Offered {
		t.FallShort(snapshot.ThemeNotShown, "the page has a control for its theme, but no dark theme appeared without the network")
	}
	return nil, ErrNoDarkTheme
}

// describeSwitch finds the class or attribute that the dark page's root has and the light one's lacks.
func describeSwitch(by snapshot.Switching, light, dark *Appearance) *snapshot.ThemeSwitch {
	var marks []snapshot.ThemeSwitch
	for i, root := range dark.Roots[:min(len(dark.Roots), len(light.Roots))] {
		before := light.Roots[i].Attributes
		for class := range strings.FieldsSeq(root.Attributes["class"]) {
			if !slices.Contains(strings.Fields(before["class"]), class) {
				marks = append(marks, snapshot.ThemeSwitch{By: by, Element: root.Tag, Class: class})
			}
		}
		for _, name := range slices.Sorted(maps.Keys(root.Attributes)) {
			old, had := before[name]
			ignored := name == "class" || name == "style" || strings.HasPrefix(name, "data-esb-")
			if value := root.Attributes[name]; !ignored && (!had || old != value) {
				marks = append(marks, snapshot.ThemeSwitch{By: by, Element: root.Tag, Attribute: name, Value: value})
			}
		}
	}
	if len(marks) == 0 {
		return &snapshot.ThemeSwitch{By: by}
	}
	saysDark := func(m snapshot.ThemeSwitch) bool {
		return strings.Contains(strings.ToLower(m.Class+m.Attribute+m.Value), "dark")
	}
	return &marks[max(0, slices.IndexFunc(marks, saysDark))]
}
