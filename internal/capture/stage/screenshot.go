package stage

import "github.com/extract-system-blueprint/esb/internal/capture/browser"

// Extent is the size of a whole page, as js/measure.js reports it.
type Extent struct {
	Width    int `json:"width"`
	Height   int `json:"height"`
	Elements int `json:"elements"`
}

// measure also jumps animations to their end.
func measure(t *browser.Tab) (Extent, error) {
	found, err := run(t, stepOptions{}, stepMeasure)
	return found.Size, err
}

// Screenshot returns a PNG of the whole page as it is, cut at the largest size.
func Screenshot(t *browser.Tab) ([]byte, error) { return ScreenshotTop(t, browser.MaxPictureHeight) }

// ScreenshotTop returns a PNG of the page down to height, in CSS pixels.
func ScreenshotTop(t *browser.Tab, height int) ([]byte, error) {
	size, err := measure(t)
	if err != nil {
		return nil, err
	}
	if height < browser.MaxPictureHeight && size.Height > browser.MaxPictureHeight {
		return t.WindowPicture(height)
	}
	return t.Picture(browser.Size{Width: size.Width, Height: min(size.Height, height)})
}
