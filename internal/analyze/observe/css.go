package observe

import (
	"bytes"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

const maxCustomProperties = 400

// Sheet is what a stylesheet, or a page's own style elements, declare.
type Sheet struct {
	// Breakpoints counts the media queries that name each width. An em is 16px.
	Breakpoints map[string]int `json:"breakpoints"`
	// DarkScheme and ReducedMotion are true if a media query asks for that preference.
	DarkScheme    bool `json:"dark_scheme,omitzero"`
	ReducedMotion bool `json:"reduced_motion,omitzero"`
}

var (
	sheet      = define("css-media", blueprint.SectionTokens, ofWhole(readSheet))
	properties = define("style-properties", blueprint.SectionTokens, customProperties)
)

// styleText returns a stylesheet's body, or the rules that are written in a page.
func (s *Source) styleText() ([]byte, error) {
	if s.render != nil {
		return s.stored(s.render.InlineCSS)
	}
	if s.response.Kind == ledger.KindStylesheet || s.response.MediaType() == "text/css" {
		return s.body()
	}
	root, err := s.dom()
	if err != nil {
		return nil, err
	}
	var rules []byte
	for _, style := range htmltree.All(root, "style") {
		if style.FirstChild != nil {
			rules = append(rules, style.FirstChild.Data...)
		}
	}
	return rules, nil
}

var widthQuery = regexp.MustCompile(`width(?::|[<>]=?)(\d*\.?\d+)(px|r?em)|(\d*\.?\d+)(px|r?em)[<>]=?width`)

func readSheet(s *Source) (Sheet, error) {
	text, err := s.styleText()
	if err != nil {
		return Sheet{}, err
	}
	result := Sheet{Breakpoints: map[string]int{}}
	for _, query := range mediaQueries(text) {
		result.DarkScheme = result.DarkScheme || strings.Contains(query, "prefers-color-scheme:dark")
		result.ReducedMotion = result.ReducedMotion || strings.Contains(query, "prefers-reduced-motion")
		// In 400px<=width<=700px both matches need the word.
		for _, m := range widthQuery.FindAllStringSubmatch(strings.ReplaceAll(query, "=width<", "=width width<"), -1) {
			width, _ := strconv.ParseFloat(m[1]+m[3], 64)
			if m[2]+m[4] != "px" {
				width *= 16
			}
			if width >= 200 && !math.IsInf(width, 0) { // min-width:0 and the like are hacks
				result.Breakpoints[Pixels(width)]++
			}
		}
	}
	if len(result.Breakpoints) == 0 && !result.DarkScheme && !result.ReducedMotion {
		return result, errNothing
	}
	return result, nil
}

// mediaQueries returns each @media rule's condition, in lower case and without white space.
func mediaQueries(text []byte) (queries []string) {
	lexer := css.NewLexer(parse.NewInputBytes(slices.Clip(text))) // it appends a NUL
	var query []byte
	for inQuery := false; ; {
		switch kind, data := lexer.Next(); {
		case kind == css.ErrorToken:
			return queries
		case kind == css.AtKeywordToken:
			inQuery, query = bytes.EqualFold(data, []byte("@media")), nil
		case !inQuery || kind == css.WhitespaceToken || kind == css.CommentToken:
		case kind == css.LeftBraceToken || kind == css.SemicolonToken:
			inQuery, queries = false, append(queries, strings.ToLower(string(query)))
		default:
			query = append(query, data...)
		}
	}
}

func customProperties(s *Source, view string) (map[string]string, error) {
	if s.render == nil || s.render.View(view) == nil {
		return nil, errNothing
	}
	all := s.render.View(view).CustomProperties
	var names []string
	for name, value := range all {
		if value != "" && !strings.HasPrefix(name, "--tw-") { // Tailwind's working variables
			names = append(names, name)
		}
	}
	if names == nil {
		return nil, errNothing
	}
	// Of a very large set, the short names are the general ones.
	slices.Sort(names)
	slices.SortStableFunc(names, func(a, b string) int { return len(a) - len(b) })
	kept := map[string]string{}
	for _, name := range head(names, maxCustomProperties) {
		kept[name] = clip(all[name], 200)
	}
	return kept, nil
}
