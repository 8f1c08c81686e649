package content

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"
)

func page(tb testing.TB, source string) *Page {
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		tb.Fatal(err)
	}
	return Read(root, &url.URL{Scheme: "http", Host: "site.test", Path: "/a/"})
}

func TestRead(t *testing.T) {
	got := page(t, `<html lang=JA><title> Boats </title><meta property=og:image content=a.png><link rel=canonical href="https://live.test/a/">
		<body class=has-menu><ul class=gnav><li><a href=b>Hello, <!-- -->world</a></ul><a href="mailto:x">Mail</a><img src=/c.png alt=C><script>1</script>`)
	if diff := cmp.Diff(map[string]string{"lang": "ja", "title": "Boats", "og:image": present, "canonical": "/a/"}, got.Head); diff != "" {
		t.Error(diff)
	}
	var links []string
	for _, l := range got.Links {
		links = append(links, fmt.Sprint(l.URL.Path, " ", l.Words, " ", l.InNavigation))
	}
	if diff := cmp.Diff([][]string{{"Hello, world", "Mail"}, {"/a/b Hello, world true", "/c.png C false"}}, [][]string{got.Texts, links}); diff != "" {
		t.Error(diff)
	}
}

func TestLacking(t *testing.T) {
	for _, c := range []struct {
		expected, got string
		want          []Lack
	}{
		{"<p>Hire <b>a boat</b> today", "<p>Hire a boat today", nil},
		{"<p>Hire a boat for a day", "<p><i>H</i><i>i</i>re a boat <b>for a day</b>", nil},
		{"<p>ボートを<b>借りる</b>", "<p>ボートを借りる", nil},
		{"<p>Dinghy<p>18<p>Launch", "<p>Dinghy<p>180<p>Launch", []Lack{{"18", "180"}}},
		{"<p>A whole day costs 18", "<p>A whole day costs 180", []Lack{{"A whole day costs 18", "A whole day costs 180"}}},
		{"<p>A<p>18<p>B<p>18", "<p>A<p>18<p>B<p>81", []Lack{{"18", "81"}}},
		{"<p>One<p>Two", "<p>One", []Lack{{"Two", ""}}},
	} {
		if diff := cmp.Diff(c.want, Lacking(page(t, c.expected).Texts, page(t, c.got).Texts)); diff != "" {
			t.Errorf("%s against %s:\n%s", c.expected, c.got, diff)
		}
	}
}

func TestExcerptsShowWhereTextsDiffer(t *testing.T) {
	start := strings.Repeat("あ", 50)
	if a, b := Excerpts(start+"18円", start+"81円"+start, 8); a != "…ああ18円" || b != "…ああ81円あああ…" {
		t.Errorf("got %q and %q", a, b)
	}
}

func TestMistakes(t *testing.T) {
	const (
		home, news, rules = "Walk with us on Sundays, in any weather", "The footbridge at the mill is open again, so come", "Shut every gate behind you, and keep all dogs on a lead"
		filler1, filler2  = "Lorem ipsum dolor sit amet, consectetur", "Sed do eiusmod tempor incididunt ut labore et dolo"
		filler3           = "Ut enim ad minim veniam, quis nostrud exercitation ulla"
	)
	site := func(bodies ...string) (pages []*Page) {
		for _, body := range bodies {
			if body != "" {
				body = "<nav><a>Home</a><a>News</a><a>Rules</a></nav><p>" + body
			}
			pages = append(pages, page(t, body))
		}
		return pages
	}
	for name, c := range map[string]struct {
		rebuilt []*Page
		want    map[int]Mistake
	}{
		"itself":                {site(home, news, rules), map[int]Mistake{}},
		"placeholders":          {site(filler1, filler2, filler3), map[int]Mistake{}},
		"one for another":       {site(home, rules, rules), map[int]Mistake{1: {Shows: 2}}},
		"two swapped":           {site(home, rules, news), map[int]Mistake{1: {Shows: 2}, 2: {Shows: 1}}},
		"one placeholder twice": {site(filler1, filler3, filler3), map[int]Mistake{1: {Shows: 2}}},
		"a stub":                {site(home, news, "This page has not been built yet"), map[int]Mistake{2: {Shows: -1}}},
		"an empty shell":        {site(home, "", rules), map[int]Mistake{1: {Shows: -1, Empty: true}}},
	} {
		if diff := cmp.Diff(c.want, Mistakes(site(home, news, rules), c.rebuilt, nil)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func FuzzAPageLacksNothingOfItself(f *testing.F) {
	f.Add(`<base href="//["><title></title><a href="#%">18<b>0</b></a><svg><title>x</title></svg>`)
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := html.Parse(strings.NewReader(source)); err != nil {
			t.Skip("it is nested too deeply")
		}
		p := page(t, source)
		if lacks, mistakes := Lacking(p.Texts, p.Texts), Mistakes([]*Page{p}, []*Page{p}, nil); len(lacks)+len(mistakes) > 0 {
			t.Errorf("%v, %v", lacks, mistakes)
		}
	})
}
