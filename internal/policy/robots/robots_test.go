package robots

import (
	"bytes"
	"encoding/json"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func allows(t testing.TB, text, agent, target string) bool {
	t.Helper()
	u, err := url.Parse(target)
	if err != nil {
		t.Fatal(err)
	}
	ok, _ := Parse([]byte(text), agent).Allows(u)
	return ok
}

var cases = []struct {
	name, text, path string
	want             bool
}{
	{"no rules", "", "/a", true},
	{"prefix", "User-agent: *\nDisallow: /a", "/ab", false},
	{"longest wins", "User-agent: *\nDisallow: /a\nAllow: /a/b", "/a/b/c", true},
	{"allow wins a tie", "User-agent: *\nDisallow: /a\nAllow: /a", "/a", true},
	{"own group replaces *", "User-agent: *\nDisallow: /\nUser-agent: Bot/1.0\nDisallow: /b", "/a", true},
	{"anchor", "User-agent: *\nDisallow: /*.pdf$", "/a.pdf?x", true},
	{"query", "User-agent: *\nDisallow: /*?s=", "/a?s=1", false},
	{"Japanese path", "User-agent: *\nDisallow: /会社", "/%e4%bc%9a%e7%a4%be/a", false},
	{"escaped letters are no way round", "User-agent: *\nDisallow: /private", "/%70rivate", false},
	{"BOM, CRLF, case, blank lines", "\ufeffUSER-AGENT: *\r\n\r\nDISALLOW: /a\r\n", "/a", false},
	{"title line and full-width colon", "Our robots file\nUser-agent：*\nDisallow：　/a", "/a", false},
	{"the file itself", "User-agent: *\nDisallow: /", "/robots.txt", true},
}

func TestAllows(t *testing.T) {
	for _, c := range cases {
		if got := allows(t, c.text, "bot", "http://h"+c.path); got != c.want {
			t.Errorf("%s: allowed = %v", c.name, got)
		}
	}
}

func TestDelayAndSitemaps(t *testing.T) {
	r := Parse([]byte("Sitemap: http://h/s.xml\nUser-agent: other\nCrawl-delay: 9\nDisallow:\nUser-agent: *\nCrawl-delay: 1.5"), "bot")
	if r.CrawlDelay != 1.5 || len(r.Sitemaps) != 1 {
		t.Errorf("got %+v", r)
	}
}

func TestSpecificationCases(t *testing.T) {
	data, err := os.ReadFile("../../../../shared/cases/robots.jsonl")
	if err != nil {
		t.Skipf("outside data is absent: %v", err)
	}
	ran := 0
	for line := range bytes.Lines(data) {
		var c struct {
			ID, URL, Agent    string
			Text              []byte `json:"robots_b64"`
			Allowed, Standard bool
			Disputed          any
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		if !c.Standard || c.Disputed != nil {
			continue
		}
		ran++
		if got := allows(t, string(c.Text), c.Agent, c.URL); got != c.Allowed {
			t.Errorf("%s: %s as %s: allowed = %v under\n%s", c.ID, c.URL, c.Agent, got, c.Text)
		}
	}
	t.Logf("%d cases", ran)
}

func TestMatchesAgreesWithRegexp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pattern := rapid.StringMatching(`/[ab/*]{0,6}\$?`).Draw(t, "pattern")
		target := rapid.StringMatching(`/[ab/]{0,8}`).Draw(t, "target")
		want := regexp.MustCompile("^" + strings.ReplaceAll(pattern, "*", ".*")).MatchString(target)
		if matches(pattern, target) != want {
			t.Fatalf("want %v", want)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, c := range cases {
		f.Add(c.text, c.path)
	}
	f.Fuzz(func(t *testing.T, text, path string) {
		if ok, rule := Parse([]byte(text), "bot").Allows(&url.URL{Path: path}); !ok && rule.Pattern == "" {
			t.Error("denied by no rule")
		}
	})
}
