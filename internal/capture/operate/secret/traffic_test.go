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

func TestTheCredentialsInAnAnswerAreMasked(t *testing.T) {
	var v Vault
	body := []byte(`{"smtp": {"host": "mail.test", "password": "Smtp-Hunter2-9931"}, "access_key_id": "made-up-access-key-1",
		"private_key": "-----START----\nMIIfakefakefake\n-----END", "database_url": "postgres://app:madeup-pass@db.test/app",
		"recovery_codes": ["8842-1193-5521"], "password_hash": "$2b$10$fakefakefakefakefakefake", "value": "tok_9a8b7c6d5e4f9a8b7c6d5e4f",
		"labels": {"password": "Password", "api_key": "Enter your key", "secret": "required", "new_password": "パスワード"},
		"password_changed_at": "2026-01-02", "postal_code": "100-0001"}`)
	v.AddResponse(http.Header{}, body)
	clean := string(v.CleanBody(body))
	for _, secret := range []string{"Hunter2", "made-up-access", "MIIfake", "madeup-pass", "8842", "$2b$", "tok_"} {
		if strings.Contains(clean, secret) {
			t.Errorf("%s is not masked", secret)
		}
	}
	for _, plain := range []string{"mail.test", "db.test/app", `"Password"`, "Enter your key", "required", "パスワード", "2026-01-02", "100-0001"} {
		if !strings.Contains(clean, plain) {
			t.Errorf("%s is masked", plain)
		}
	}
}

func TestTokensAreLearntFromAddressesAndEscapedJSON(t *testing.T) {
	var v Vault
	v.AddRequest(&url.URL{Path: "/invites/k3J9x0Qp2m/accept", RawQuery: "code=4f9Xk2LmQ8rT5vWz1&input=" + url.QueryEscape(`{"token":"t8Rp3c9a8b7c"}`)}, nil, nil)
	v.AddResponse(nil, []byte(`<p data-page="{&quot;token&quot;:&quot;a7Tr1b9a8b7c&quot;}"><script>JSON.parse("{\"accessToken\":\"e5Cp4d9a8b7c\"}")</script>`))
	if got := v.CleanKnown("k3J9x0Qp2m 4f9Xk2LmQ8rT5vWz1 t8Rp3c9a8b7c a7Tr1b9a8b7c e5Cp4d9a8b7c "); got != strings.Repeat(Mask+" ", 5) {
		t.Error(got)
	}
}

func TestOnlyCookiesThatAreCredentialsAreMasked(t *testing.T) {
	const project, board, session = "7f3c2a10-5b1e-4c9d-9a77-0e6f1d2b3c4d", "0b9c1d52-7e0a-4c1b-9d3e-5f6a7b8c9d0e", "5d41402a-bc4b-4a76-b971-9d911017c592"
	var v Vault
	cookies := http.Header{"Cookie": {"workspace=acme-labs-2; last_project=" + project + "; b=" + board + "; s=" + session + "; sid=plain-words"}}
	v.AddRequest(&url.URL{Path: "/"}, cookies, nil)
	v.AddResponse(nil, []byte(`<a href="/b/`+board+`">`))
	v.AddRequest(&url.URL{Path: "/next"}, cookies, nil)
	plain := "acme-labs-2 " + project + " " + board
	if got := v.CleanKnown(plain + " " + session + " plain-words"); got != plain+" "+Mask+" "+Mask {
		t.Error(got)
	}
}
