package blueprint

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var masks = map[string]string{
	"write to a.b@example.co.jp.": "write to [email].", "TEL 03-5555-0100": "TEL [phone]", "０３－５５５５－０１００": "[phone]", "+1 (415) 555-0100": "[phone]",
	"key=" + strings.Repeat("a1", 20): "key=[token]", "logo@2x.png": "logo@2x.png", "2026-01-02 03:04:05": "2026-01-02 03:04:05", "3.14159265358979": "3.14159265358979",
}

func TestMask(t *testing.T) {
	var pieces []string
	for text, want := range masks {
		if got := Mask(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
		pieces = append(pieces, text)
	}
	rapid.Check(t, func(t *rapid.T) {
		once := Mask(strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6).Draw(t, "pieces"), ", "))
		if Mask(once) != once || strings.Contains(once, "example.co.jp") || strings.Contains(once, "5555") {
			t.Errorf("%q is not masked whole", once)
		}
	})
}
