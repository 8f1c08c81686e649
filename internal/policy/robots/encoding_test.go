package robots

import "testing"

func TestIsUTF8(t *testing.T) {
	for text, want := range map[string]bool{
		"Disallow: /会員\n":                    true,
		"# \x89\xef\x88\xf5\nDisallow: /a\n": true,
		"Disallow: /\x89\xef\x88\xf5\n":      false, // Shift_JIS
		"# a\rDisallow: /\xb2\xf1\xb0\xf7\r": false, // EUC-JP
		"Disallow: /\x1b$B2q0w\x1b(B\n":      false, // ISO-2022-JP
		"A\x00:\x00 \x00/\x00":               false, // UTF-16 with no mark
	} {
		if IsUTF8([]byte(text)) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}
