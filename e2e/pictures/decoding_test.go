package pictures_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// WordPress and Next.js give every picture decoding="async", which lets Chromium paint a frame without it.
func TestAScreenshotHasThePicturesThatDecodeLate(t *testing.T) {
	const count, height = 8, 400
	red := color.RGBA{R: 200, A: 255}
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewPaletted(image.Rect(0, 0, 2000, 2000), color.Palette{red})); err != nil {
		t.Fatal(err)
	}
	site := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			_, _ = w.Write(picture.Bytes())
			return
		}
		fmt.Fprint(w, `<!doctype html><title>Pictures</title><body style="margin: 0">`)
		for i := range count {
			fmt.Fprintf(w, `<img src="/%d.png" decoding="async" loading="lazy" width="390" height="%d" style="display: block">`, i, height)
		}
		fmt.Fprint(w, "<h1>Eight red pictures</h1>")
	}))
	shots, _ := filepath.Glob(filepath.Join(harness.Extract(t, site.URL, "--own-site"), "screens", "*", "desktop.png"))
	if len(shots) != 1 {
		t.Fatalf("the screenshots are %q", shots)
	}
	data, _ := os.ReadFile(shots[0])
	shot, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	for i := range count {
		if got := color.RGBAModel.Convert(shot.At(200, i*height+height/2)); got != red {
			t.Errorf("picture %d is %v, want %v", i, got, red)
		}
	}
}
