package secret

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
)

func TestCleanBody(t *testing.T) {
	var v Vault
	v.Exempt("tester1")
	v.Add("123456")
	v.AddRequest(&url.URL{RawQuery: "access_token=q8Zr2LmX0v&pageToken=c9Xw1KpQ7z"}, http.Header{
		"Cookie": {"back=%2Ftester1%2Fwidgets; user=tester1; sid=Zx81Kq0PmN4vB7cR2t+Y6uW9eA3sD5fGh1jK/="},
	}, nil)
	v.AddResponse(http.Header{}, []byte(`<a href="/out?sesskey=m4Tn8Bv2Cx">`))
	for body, want := range map[string]string{
		`{"123456": 123456, "a": "pin 123456\n"}`:                     `{"123456": 123456, "a": "pin REDACTED\n"}`,
		`<i title="Zx81Kq0PmN4vB7cR2t&#43;Y6uW9eA3sD5fGh1jK&#47;=">`:  `<i title="REDACTED&#43;REDACTED&#47;=">`,
		`/tester1/widgets?pageToken=c9Xw1KpQ7z q8Zr2LmX0v m4Tn8Bv2Cx`: `/tester1/widgets?pageToken=c9Xw1KpQ7z REDACTED REDACTED`,
		"\x89PNG\x00123456": "\x89PNG\x00123456",
	} {
		if got := string(v.CleanBody([]byte(body))); got != want {
			t.Errorf("%q gives %q, want %q", body, got, want)
		}
	}
}

func TestJSONStaysJSONWithoutThePassword(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		password := rapid.StringMatching(`[a-z0-9"\\<&/ é]{3,9}[0-9][a-z"\\]{2}`).Draw(t, "password")
		var v Vault
		v.Add(password)
		body, _ := jsonfile.Compact(map[string][]string{"items": {"is " + password + "!", "other"}})
		var got map[string][]string
		if err := jsonfile.Decode(v.CleanBody(body), "", &got); err != nil || strings.Contains(got["items"][0], password) || got["items"][1] != "other" {
			t.Errorf("%s gives %q, %v", body, got, err)
		}
	})
}
