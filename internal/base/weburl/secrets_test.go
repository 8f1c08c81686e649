package weburl

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var withSecrets = map[string]string{
	"/a?password=hunter2&page=2":                          "/a?password=[token]&page=2",
	"/a?x=1&PWD=a;b":                                      "/a?x=1&PWD=[token]",
	"/a?user%5Bpassword%5D=abc":                           "/a?user%5Bpassword%5D=[token]",
	"/a?api_key=k&apiKey=k&X-Amz-Signature=f":             "/a?api_key=[token]&apiKey=[token]&X-Amz-Signature=[token]",
	"/cart;jsessionid=A1B2?step=2":                        "/cart;jsessionid=[token]?step=2",
	"/cb#access_token=abc&token_type=bearer":              "/cb#access_token=[token]&token_type=bearer",
	"/#/in?token=abc":                                     "/#/in?token=[token]",
	"/a?x=1&amp;token=abc":                                "/a?x=1&amp;token=[token]",
	"/go?next=%2Fa%3Ftoken%3Dabc%26b%3D1":                 "/go?next=%2Fa%3Ftoken%3D[token]%26b%3D1",
	"/go?next=%2Freset%2Fk3J9x0Qp2m":                      "/go?next=%2Freset%2F[token]",
	"/cb?code=4f9Xk2LmQ8rT5vWz1&key=a8f3k2m9x":            "/cb?code=[token]&key=[token]",
	"https://example.com/reset/k3J9x0Qp2m":                "https://example.com/reset/[token]",
	"/users/ann.lee%40example.com/orders":                 "/users/[email]/orders",
	"/api/customers/Ann%20Lee/notes":                      "/api/customers/[name]/notes",
	"/share/QwErTy12AsDfGh34ZxCvBn56":                     "/share/[token]",
	"/invite/blue-fox-42":                                 "/invite/[token]",
	"/reset/qwertyuiopasdfgh":                             "/reset/[token]",
	"/reset/RESETSECRET":                                  "/reset/[token]",
	"/accounts/reset/MQ/c5k2p1-9f8e7d6c5b4a/":             "/accounts/reset/MQ/[token]/",
	"/verify-email/0b9c1d52-7e0a-4c1b-9d3e-5f6a7b8c9d0e":  "/verify-email/[token]",
	"/s/Zx81Kq0PmN4vB7cR2tY6uW9eA3sD5fGh":                 "/s/[token]",
	"/x/eyJhbGciOiJIUzI1NiJ9.eyJhIjoxfQ.sig":              "/x/[token]",
	"see https://me:pw@example.com/?token=abc, then (go)": "see https://example.com/?token=[token], then (go)",
}

var withoutSecrets = []string{
	"/search?q=password&key=price&session=morning&code=JP&sid=12", "/a?password_changed=1&token=", "/a?max_tokens=100&author=me",
	"/users?token={token}", "/blog/how-to-reset-your-password/20240101", "/docs/auth/getting-started", "/api/token/TokenStream.html",
	"/auth/oauth2/callback", "/docs/auth/migrate-to-v2", "/reset/confirmation", "/login/ForgotPassword", "/commit/3f786850e387550fdab836ed7e6dc881de23001b", "/view/4hG7kLm2Pq9RsT5uVw8XyZ",
	"/assets/Zx81Kq0PmN4vB7cR2tY6uW9eA3sD5fGh.js", "https://auth.example.com/items/20240101123", "/wiki/Windows_10_version_history_and_Editions",
	"/confirm/%E7%A2%BA%E8%AA%8D%E7%94%BB%E9%9D%A2", "50% of a/b = c", "/item?code=PROD12345",
	"/img/logo@2x.png", "/npm/vue@3.5.0/dist", "/wiki/Main%20Page", "/shared/20260102/a",
}

func TestHideSecrets(t *testing.T) {
	pieces := withoutSecrets
	for text, want := range withSecrets {
		if got := HideSecrets(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
		pieces = append(pieces, text)
	}
	for _, text := range withoutSecrets {
		if got := HideSecrets(text); got != text {
			t.Errorf("%q gives %q", text, got)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		chosen := rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 5).Draw(t, "pieces")
		var want []string
		for _, piece := range chosen {
			want = append(want, HideSecrets(piece))
		}
		if got := HideSecrets(strings.Join(chosen, " ")); got != strings.Join(want, " ") || HideSecrets(got) != got {
			t.Errorf("%q gives %q", chosen, got)
		}
	})
}

func FuzzHideSecrets(f *testing.F) {
	for text := range withSecrets {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := HideSecrets(text + " /a?password=hunter2"); !strings.HasSuffix(got, " /a?password=[token]") {
			t.Errorf("%q gives %q", text, got)
		}
	})
}
