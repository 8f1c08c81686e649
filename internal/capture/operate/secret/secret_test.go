package secret

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestSecretsAreLearntWhereAppsPutThem(t *testing.T) {
	var v Vault
	v.AddHeader(http.Header{"Set-Cookie": {"theme=midnight; Path=/", "S=a1b2c3d4e5"}, "Cookie": {"sessionid=onlyletters"}, "Authorization": {"Bearer b3ar3r"}, "X-Csrf-Token": {"h3ad3r"}})
	v.AddBody([]byte(`<meta content="m3tam3ta" name="csrf-token"><meta name="csrf-param" content="authenticity_token"><input type=hidden name=_token value=hiddenvalue>
		<script>app = {"accessToken": "scriptvalue", tokenLabel: "Password"}</script>`))
	v.Add("abc")
	for _, text := range []string{"a1b2c3d4e5", "onlyletters", "b3ar3r", "h3ad3r", "m3tam3ta", "hiddenvalue", "scriptvalue", "abc", "eyJhbGciOiJI.eyJzdWIiOiIx.c2ln"} {
		if got := v.Clean("(" + text + ")"); got != "("+Mask+")" {
			t.Errorf("%s became %s", text, got)
		}
	}
	for _, text := range []string{"midnight", "Password", "authenticity_token", "abcdef", "/students?sid=12"} {
		if got := v.Clean(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
	if got := v.Clean("/a?x=1&_wpnonce=77&y=2"); got != "/a?x=1&_wpnonce="+Mask+"&y=2" {
		t.Error(got)
	}
}

func TestAPasswordIsMaskedInEverySpelling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		password := rapid.StringMatching(`[a-z][ -~あ-ん]{6,20}[a-z]`).Draw(t, "password")
		var v Vault
		v.Add(password)
		data := struct {
			Texts      []string
			Attributes map[string]string
		}{[]string{password, url.QueryEscape(password)}, map[string]string{"href": url.PathEscape(password)}}
		v.Scrub(&data)
		if got := strings.Join(data.Texts, "") + data.Attributes["href"]; got != strings.Repeat(Mask, 3) {
			t.Fatal(got)
		}
	})
}
