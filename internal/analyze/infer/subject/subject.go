// Package subject knows the words, in a dozen languages, for what sites commonly have: news, a cart, a way to log in.
package subject

import (
	_ "embed"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
)

//go:embed subjects.txt
var file string

// Trait says what evidence is enough for a subject. subjects.txt explains each.
type Trait string

// The traits.
const (
	Anywhere Trait = "anywhere"
	Button   Trait = "button"
	Section  Trait = "section"
	Listed   Trait = "listed"
)

// Subject is one thing that a site may have.
type Subject struct {
	// Feature is what a visitor does with it, and Entity what its records are. Either may be empty.
	Feature, Entity string
	// Needs are fields of which its records show at least one.
	Needs []string

	traits              []string
	label, ending, path *regexp.Regexp
}

// Has reports whether the subject has the trait. No subject has none.
func (s *Subject) Has(t Trait) bool { return s != nil && slices.Contains(s.traits, string(t)) }

// All returns the subjects, those that a visitor comes for before those that only inform.
var All = sync.OnceValue(func() (all []*Subject) {
	for _, block := range strings.Split(file, "\n[")[1:] {
		heading, body, _ := strings.Cut(block, "]\n")
		feature, entity, _ := strings.Cut(heading, " ")
		lines := map[string][]string{}
		for line := range strings.Lines(body) {
			kind, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
			lines[kind] = append(lines[kind], rest)
		}
		words := func(kind string) []string { return strings.Fields(strings.Join(lines[kind], " ")) }
		pattern := func(before, kind string) *regexp.Regexp {
			return regexp.MustCompile(before + `(?:` + strings.Join(lines[kind], "|") + `)$`)
		}
		all = append(all, &Subject{
			Feature: strings.TrimPrefix(feature, "-"), Entity: strings.TrimPrefix(entity, "-"), Needs: words("needs"), traits: words("trait"),
			label: pattern("^", "label"), path: pattern("^", "path"), ending: pattern(`(?:^|[^\p{Latin}])`, "label"),
		})
	}
	return all
})

// find tries the texts in order. The pattern of a subject with no such line matches only "", which is skipped.
func find(texts []string, matches func(*Subject, string) bool) *Subject {
	for _, text := range texts {
		if i := slices.IndexFunc(All(), func(s *Subject) bool { return text != "" && matches(s, text) }); i >= 0 {
			return All()[i]
		}
	}
	return nil
}

var (
	aside = regexp.MustCompile(`[(（][^)）]*[)）]`)
	// padding follows a Japanese label and says only that there is a page about it.
	padding = regexp.MustCompile(`(の?(一覧|ご?紹介|ご?案内|情報|概要|ページ))*(へ|を見る|を読む|はこちら)?$`)
	// twoScripts is a label that says one thing twice, as "会社概要 COMPANY" and "News お知らせ" do.
	twoScripts = regexp.MustCompile(`^([^\p{Latin}]{2,}) ?([\p{Latin} &]{3,})$|^([\p{Latin} &]{3,}) ?([^\p{Latin}]{2,})$`)
)

// spellings gives a label in lower case, without the arrows, counts and brackets around it, and then each half of one in two scripts.
func spellings(label string) (list []string) {
	const longest = 120 // bytes; what is longer is a sentence
	if len(label) > longest {
		return nil
	}
	label = aside.ReplaceAllString(strings.ToLower(strings.ReplaceAll(label, "’", "'")), "")
	texts := []string{label}
	if halves := twoScripts.FindStringSubmatch(bare(label)); halves != nil && !strings.ContainsFunc(halves[2]+halves[3], unicode.IsDigit) {
		texts = append(texts, halves[1]+halves[4], halves[2]+halves[3])
	}
	for _, text := range texts {
		list = append(list, bare(text), padding.ReplaceAllString(bare(text), ""))
	}
	return slices.Compact(list)
}

func bare(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
}

// OfLabel returns the subject that the whole of a label names, or nil.
func OfLabel(label string) *Subject {
	return find(spellings(label), func(s *Subject, text string) bool { return s.label.MatchString(text) })
}

// OfHeading returns the kind of record that a short heading ends in, as "Residential services" and 最新の施工事例 do, or nil.
func OfHeading(heading string) *Subject {
	const mostWords, mostLetters = 5, 40
	if s := OfLabel(heading); s != nil {
		return s
	} else if len(strings.Fields(heading)) > mostWords || len([]rune(heading)) > mostLetters {
		return nil
	}
	return find(spellings(heading), func(s *Subject, text string) bool {
		// "How we work" ends in a verb, and a list's heading in a plural.
		isLatin := text[len(text)-1] < unicode.MaxASCII
		return s.Entity != "" && s.Feature != "" && s.ending.MatchString(text) && (!isLatin || naming.IsPlural(text))
	})
}

// OfSegment returns the subject that a segment of an address names, or nil.
func OfSegment(segment string) *Subject {
	if plain, err := url.PathUnescape(segment); err == nil {
		segment = plain
	}
	segment = strings.ToLower(strings.TrimSuffix(segment, path.Ext(segment)))
	if strings.ContainsFunc(segment, func(r rune) bool { return r > unicode.MaxLatin1 }) {
		return OfLabel(segment)
	}
	return find([]string{segment}, func(s *Subject, text string) bool { return s.path.MatchString(text) })
}

// OfAddress returns the subject that the last segment of a route names, or nil. An index file is its folder.
func OfAddress(route string) *Subject {
	if segments := Segments(route); len(segments) > 0 {
		return OfSegment(segments[len(segments)-1])
	}
	return nil
}

// Segments splits a route, hash route and all, less its query and an index file.
func Segments(route string) []string {
	route, _, _ = strings.Cut(route, "?")
	segments := strings.FieldsFunc(route, func(r rune) bool { return r == '/' || r == '#' || r == '!' })
	if n := len(segments); n > 0 && strings.TrimSuffix(segments[n-1], path.Ext(segments[n-1])) == "index" {
		return segments[:n-1]
	}
	return segments
}

// itemWords follow the kind of record in a class such as news-item.
var itemWords = naming.NewSet("item items card cards list grid slide slider block box entry row")

// OfClass returns the kind of record that a class such as news-item or workCard names, or nil.
func OfClass(class string) *Subject {
	words := naming.Words(class)
	for i := 1; i < len(words); i++ {
		if s := OfSegment(words[i-1]); s != nil && s.Entity != "" && s.Feature != "" && itemWords[words[i]] {
			return s
		}
	}
	return nil
}
