package lang

import (
	"maps"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// messages returns every message of a language.
func messages(l Lang) map[ID]entry {
	all := map[ID]entry{}
	for file, load := range loaders() {
		if file.lang == l {
			for key, m := range load() {
				all[ID(file.subject+"."+key)] = m
			}
		}
	}
	return all
}

var verb = regexp.MustCompile(`%%|%(?:\[(\d+)\])?([+#0]?\d*(?:\.\d+)?[sdvqfgx])`)

// placeholders gives the verb of each argument of a format, by the argument's number.
func placeholders(format string) map[int]string {
	verbs, n := map[int]string{}, 0
	for _, m := range verb.FindAllStringSubmatch(format, -1) {
		if m[0] == "%%" {
			continue
		}
		if n++; m[1] != "" {
			n, _ = strconv.Atoi(m[1])
		}
		verbs[n] = m[2]
	}
	return verbs
}

func TestBothLanguagesHaveEveryMessage(t *testing.T) {
	english, japanese := messages(English), messages(Japanese)
	for id := range japanese {
		if _, ok := english[id]; !ok {
			t.Errorf("%s is missing in English", id)
		}
	}
	for id, en := range english {
		ja := japanese[id]
		if en.Other == "" || ja.Other == "" {
			t.Errorf("%s is missing or empty: %q, %q", id, en.Other, ja.Other)
			continue
		}
		for _, format := range []string{en.One, ja.One, ja.Other} {
			if format != "" && !maps.Equal(placeholders(format), placeholders(en.Other)) {
				t.Errorf("%s: the placeholders of %q and %q differ", id, en.Other, format)
			}
		}
		if strings.Count(en.Other, "|") != strings.Count(ja.Other, "|") {
			t.Errorf("%s: %q and %q list different numbers of items", id, en.Other, ja.Other)
		}
	}
}

func TestMessagesAreFilledIn(t *testing.T) {
	for _, c := range [][2]string{
		{English.Count("count.pages", 1), "1 page"},
		{English.Count("count.pages", 1200), "1,200 pages"},
		{Japanese.Count("count.pages", 1), "1 ページ"},
		{Lang("").T("format.quoted", "a"), "“a”"},
		{Say("format.quoted", Text{"en", "ja"}).EN, "“en”"},
		{Say("format.quoted", Text{"en", "ja"}).JA, "「ja」"},
		{Japanese.T("format.quoted", Text{EN: "only"}), "「only」"},
		{Japanese.T("format.quoted", []string{"a"}), "「[a]」"},
		{Japanese.Term("fact"), "事実"},
		{Japanese.Term("100% unknown"), "100% unknown"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
