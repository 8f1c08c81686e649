package weburl

import (
	"net/url"
	"testing"
)

var spellings = map[string]string{
	"example.com":                           "https://example.com/",
	" localhost:3000/a ":                    "https://localhost:3000/a",
	"HTTP://Example.COM:80/a/../b?q=a b#x":  "http://example.com/b?q=a%20b",
	"ｅｘａｍｐｌｅ．ｃｏｍ":                           "https://example.com/",
	"https://日本語.jp/会社":                     "https://xn--wgv71a119e.jp/%E4%BC%9A%E7%A4%BE",
	"https://a.example/100%?utm_source=x&p": "https://a.example/100%25?p",
	"https://a.example/a;jsessionid=1#/b":   "https://a.example/a#/b",
	"https://a.example/#/":                  "https://a.example/",
	"mailto:a@example.com":                  "",
	"file:///etc/hosts":                     "",
	"https://me:pw@a.example/":              "",
	"https://":                              "",
}

func TestAPageHasOneSpelling(t *testing.T) {
	for typed, want := range spellings {
		got := ""
		if u, err := Parse(typed); err == nil {
			got = Page(u).String()
		}
		if got != want {
			t.Errorf("%q is %q, want %q", typed, got, want)
		}
	}
}

// A URL that is stored and read back must name the same resource.
func FuzzResolveIsStable(f *testing.F) {
	for typed := range spellings {
		f.Add(typed)
	}
	base := &url.URL{Scheme: "https", Host: "a.example", Path: "/b/c"}
	f.Fuzz(func(t *testing.T, ref string) {
		u, err := Resolve(base, ref)
		if err != nil || len(u.String()) > MaxLength {
			return
		}
		again, err := Absolute(u.String())
		if err != nil || again.String() != u.String() {
			t.Errorf("%q became %q and then %v (%v)", ref, u, again, err)
		}
	})
}

func TestIsLogin(t *testing.T) {
	for ref, want := range map[string]bool{"/login": true, "/login.html": true, "/wp-login.php?a=1": true, "/#/signin": true, "/blog/login-forms": false} {
		if u, err := Absolute("https://a.example" + ref); err != nil || IsLogin(u) != want {
			t.Errorf("%s: want %v (%v)", ref, want, err)
		}
	}
}
