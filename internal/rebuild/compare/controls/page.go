package controls

import (
	"context"
	"embed"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/camera"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

//go:embed js/*.js
var scripts embed.FS

func script(name string) string {
	data, _ := scripts.ReadFile("js/" + name + ".js") // it is embedded
	return strings.TrimSuffix(strings.TrimSpace(string(data)), ";")
}

// call runs a script of the js folder, with the kit as its first argument.
func call[T any](v *camera.Visit, name string, args ...any) (T, error) {
	kit := script("kit") + "(" + script("survey") + ",\n" + script("fields") + ")"
	return browser.Eval[T](v.Tab, script(name)+".bind(null,\n"+kit+")", args...)
}

// The types below are those of js/types.d.ts, and what the scripts return.

type mark struct {
	Box      looks.Rect `json:"box"`
	Label    string     `json:"label"`
	Tag      string     `json:"tag"`
	Classes  string     `json:"classes"`
	Selector string     `json:"selector"`
}

type sight struct {
	Text string     `json:"text"`
	Box  looks.Rect `json:"box"`
}

type field struct {
	Family   string            `json:"family"`
	Name     string            `json:"name"`
	Label    string            `json:"label"`
	Form     string            `json:"form"`
	Box      looks.Rect        `json:"box"`
	Selector string            `json:"selector"`
	Rules    map[string]string `json:"rules"`
}

type resting struct {
	Texts  []string `json:"texts"`
	Fields []field  `json:"fields"`
}

type aiming struct {
	Original bool `json:"original"`
	Moved    bool `json:"moved"`
	Depth    int  `json:"depth"`
}

// target is a control that was found, and the point of the window to press.
type target struct {
	Mark     mark       `json:"mark"`
	InWindow looks.Rect `json:"in_window"`
	X        float64    `json:"x"`
	Y        float64    `json:"y"`
	// IsSelect is true for the browser's own list, whose choices are not in the page.
	IsSelect bool `json:"is_select"`
}

type watching struct {
	Depth   int  `json:"depth"`
	Closing bool `json:"closing"`
}

// change is what a press did.
type change struct {
	// Shown has come into reach. Beyond has appeared where a visitor cannot get at it.
	Shown  []sight `json:"shown"`
	Beyond []sight `json:"beyond"`
	// Hidden counts what has gone out of reach.
	Hidden int `json:"hidden"`
	// Moved counts what has gone up or down, and Lightened is how much lighter the texts have become, from -1 to 1.
	Moved     int     `json:"moved"`
	Lightened float64 `json:"lightened"`
	Fields    []field `json:"fields"`
	Links     []link  `json:"links"`
	// Left is true where the press led to another page.
	Left bool `json:"left"`
}

// link is one that a press has shown. Href is as it was written.
type link struct {
	Href  string `json:"href"`
	URL   string `json:"url"`
	Words string `json:"words"`
	// Acts is true where a script would send it as a POST or a DELETE.
	Acts bool `json:"acts"`
}

// press clicks a point or, on a phone, taps it.
func press(v *camera.Visit, at *target) error {
	if !v.Phone {
		return v.Click(at.X, at.Y)
	}
	return v.Do(func(ctx context.Context) error {
		for _, event := range []input.DispatchTouchEventParams{
			{Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: at.X, Y: at.Y}}},
			{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}},
		} {
			if _, err := chromedp.Call(ctx, input.DispatchTouchEvent, event); err != nil {
				return err
			}
		}
		return nil
	})
}

// point moves the mouse.
func point(v *camera.Visit, x, y float64) error {
	return v.Do(func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: x, Y: y})
		return err
	})
}
