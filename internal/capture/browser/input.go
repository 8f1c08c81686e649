package browser

import (
	"context"

	"github.com/chromedp/cdproto/input"
)

// Key is a key that Press can strike.
type Key struct {
	name, text string
	code       int64
}

// The keys that forms answer to.
var (
	Backspace = Key{"Backspace", "", 8}
	TabKey    = Key{"Tab", "", 9}
	Enter     = Key{"Enter", "\r", 13}
	Escape    = Key{"Escape", "", 27}
	ArrowDown = Key{"ArrowDown", "", 40}
)

// Click presses the mouse at a point of the viewport. Unlike a script's click,
// the page sees it as a user's.
func (t *Tab) Click(x, y float64) error {
	return t.Do(func(ctx context.Context) error {
		for _, event := range []input.DispatchMouseEventParams{
			{Type: input.DispatchMouseEventTypeMouseMoved, X: x, Y: y},
			{Type: input.DispatchMouseEventTypeMousePressed, X: x, Y: y, Button: input.MouseButtonLeft, Buttons: 1, ClickCount: 1},
			{Type: input.DispatchMouseEventTypeMouseReleased, X: x, Y: y, Button: input.MouseButtonLeft, ClickCount: 1},
		} {
			if err := do(ctx, input.DispatchMouseEvent, event); err != nil {
				return err
			}
		}
		return nil
	})
}

// Type enters text into the focused field, in place of what is selected there.
func (t *Tab) Type(text string) error {
	return t.Do(func(ctx context.Context) error {
		return do(ctx, input.InsertText, input.InsertTextParams{Text: text})
	})
}

// Press strikes one key in the focused element.
func (t *Tab) Press(key Key) error {
	return t.Do(func(ctx context.Context) error {
		event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: key.name, Code: key.name, Text: key.text, WindowsVirtualKeyCode: key.code}
		if err := do(ctx, input.DispatchKeyEvent, event); err != nil {
			return err
		}
		event.Type, event.Text = input.DispatchKeyEventTypeKeyUp, ""
		return do(ctx, input.DispatchKeyEvent, event)
	})
}
