package stage

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// audit is what js/audit.js reports.
type audit struct {
	// Samples are texts that the DOM says are in sight.
	Samples []textBox `json:"samples"`
	// Hidden is how far a box that holds much of the page can still scroll.
	Hidden int `json:"hidden"`
	// HidAgain and Unmounted count the elements that appeared during scrolling and are now invisible, or gone.
	HidAgain  int `json:"hidAgain"`
	Unmounted int `json:"unmounted"`
	// Bare is true for a page with hardly any text, and no picture.
	Bare bool `json:"bare"`
}

type textBox struct {
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Width   float64 `json:"width"`
	Height  float64 `json:"height"`
	Letters int     `json:"letters"`
}

const (
	// sharpEdge is the least step in brightness, out of 255, between two pixels of a
	// letter that can be read. Blurred, covered or unpainted text has none.
	sharpEdge = 20
	// maxUnseen is the share of its text that a right picture may lack, in slides under others and the like.
	maxUnseen = 0.25
)

// verdict compares a picture with the DOM, whatever the trick that makes them differ.
type verdict struct {
	blank bool
	// unseen is the share of the text in sight that left no mark.
	unseen float64
}

func (v verdict) sound() bool { return !v.blank && v.unseen <= maxUnseen }

func judge(img image.Image, samples []textBox) verdict {
	var all, unseen int
	for _, s := range samples {
		box := image.Rect(int(s.X), int(s.Y), int(s.X+s.Width), int(s.Y+s.Height))
		if !box.In(img.Bounds()) {
			continue
		}
		if all += s.Letters; !hasEdge(img, box) {
			unseen += s.Letters
		}
	}
	return verdict{blank: unseen == all && isPlain(img), unseen: float64(unseen) / float64(max(all, 1))}
}

func brightness(img image.Image, x, y int) int {
	return int(color.GrayModel.Convert(img.At(x, y)).(color.Gray).Y)
}

func hasEdge(img image.Image, box image.Rectangle) bool {
	for y := box.Min.Y + 1; y < box.Max.Y; y += 2 {
		left := brightness(img, box.Min.X, y)
		for x := box.Min.X + 1; x < box.Max.X; x++ {
			here := brightness(img, x, y)
			if max(here-left, left-here) >= sharpEdge {
				return true
			}
			left = here
		}
	}
	return false
}

func isPlain(img image.Image) bool {
	const stride = 3
	first := brightness(img, 0, 0)
	for y := 0; y < img.Bounds().Dy(); y += stride {
		for x := 0; x < img.Bounds().Dx(); x += stride {
			if brightness(img, x, y) != first {
				return false
			}
		}
	}
	return true
}

// Picture is a PNG and its pixels.
type Picture struct {
	File   []byte
	Pixels image.Image
}

// Picture takes the page's picture for the named view, and takes it again in a tall
// window if it lacks text that the page has. What it still lacks is a shortfall.
func (p *Page) Picture(view string) (picture *Picture, err error) {
	t := p.tab
	var best verdict
	take := func(samples []textBox) error {
		if _, err := run(t, stepOptions{}, stepStill); err != nil {
			return err
		}
		file, err := t.Picture(browser.Size{Width: p.Size.Width, Height: p.Size.Height})
		if err != nil {
			return err
		}
		pixels, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			return err
		}
		if v := judge(pixels, samples); picture == nil || v.sound() {
			picture, best = &Picture{file, pixels}, v
		}
		return nil
	}
	if err = take(p.audit.Samples); err == nil && best.unseen > maxUnseen {
		err = p.inTallWindow(func() error {
			found, err := run(t, stepOptions{}, stepAudit)
			if err != nil {
				return err
			}
			return take(found.Samples)
		})
	}
	switch {
	case err != nil:
		return nil, err
	case best.blank:
		t.FallShort(snapshot.PictureIncomplete, "the %s screenshot is blank", view)
	case !best.sound():
		t.FallShort(snapshot.PictureIncomplete, "%.0f%% of the page's text is covered, blurred or not drawn in the %s screenshot", 100*best.unseen, view)
	case p.audit.Unmounted > 0:
		t.FallShort(snapshot.PictureIncomplete, "the page removes what is out of sight, so parts of the %s screenshot are empty", view)
	}
	if p.Size.Height > browser.MaxPictureHeight || p.Size.Width > browser.MaxPictureWidth {
		t.FallShort(snapshot.ScreenshotCut, "the %s page is %d x %d px, and its screenshot stops at %d x %d px",
			view, p.Size.Width, p.Size.Height, min(p.Size.Width, browser.MaxPictureWidth), min(p.Size.Height, browser.MaxPictureHeight))
	}
	if slices.ContainsFunc(p.Overlays, func(o snapshot.Overlay) bool { return o.Kind == snapshot.CoverOverlay }) {
		t.FallShort(snapshot.StillBusy, "a loading screen never left the page, and the screenshot shows what lay beneath it")
	}
	if p.audit.Hidden > 0 {
		t.FallShort(snapshot.InnerScroll, "%d px of a scrolling area are not in the %s screenshot", p.audit.Hidden, view)
	}
	return picture, nil
}
