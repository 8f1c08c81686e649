package screen

import (
	"bytes"
	"image"
	"image/png"
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

func TestEncodeIsReadBackAsItWas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := image.NewRGBA(image.Rect(0, 0, rapid.IntRange(1, 9).Draw(t, "width"), rapid.IntRange(1, 9).Draw(t, "height")))
		want.Pix = rapid.SliceOfN(rapid.Byte(), len(want.Pix), len(want.Pix)).Draw(t, "pixels")
		for alpha := 3; alpha < len(want.Pix); alpha += 4 {
			want.Pix[alpha] = 0xff
		}
		if got, err := png.Decode(bytes.NewReader(encode(want))); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}
