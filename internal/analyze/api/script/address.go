package script

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

var (
	// address is an origin, or code that gives one, or nothing; a path; and a query.
	address = regexp.MustCompile(`^(?:((?:https?|wss?)://[A-Za-z0-9.-]+(?::\d+)?)|((?:\{\w*\}|wss?|https?):?//(?:\{\w*\}:?)+)|((?:\{\w*\})*))` +
		`(/[\p{L}\d_.~%@:,{}/-]*)(?:\?([^#\s]*))?$`)
	// A part that is computed after a segment's text is a query, or nothing.
	computedEnd  = regexp.MustCompile(`([^/{}.-]|\})(\{\w*\})+$`)
	namedSegment = regexp.MustCompile(`/:(\w+)`)
	plainSegment = regexp.MustCompile(`^([^{}]*|\{\w*\}(\.[a-z]+)?)$`)
	queryName    = regexp.MustCompile(`(?:^|&)([A-Za-z_][\w.\[\]-]{0,39})=`)
	apiPath      = regexp.MustCompile(`^(/[^/]+)?/(_?api|rest|graphql|trpc|wp-json|ajax)(/|$)|^/v\d+/`)
	assets       = naming.NewSet("js mjs cjs ts css map wasm svg png jpg jpeg gif webp avif ico woff woff2 ttf html htm md mdx mp3 mp4 webmanifest")
)

// LooksLikeAPI reports whether a path has a segment such as api at or near its start.
func LooksLikeAPI(path string) bool { return apiPath.MatchString(path) }

// addresses returns the addresses that e may evaluate to.
func (r *reader) addresses(e js.IExpr) (list []Mention) {
	if e == nil {
		return nil
	}
	for _, text := range r.texts(e) {
		if relative := strings.TrimPrefix(text, "./"); strings.HasPrefix(relative, "api/") {
			text = "{}/" + relative
		}
		text = strings.Replace(text, "}api/", "}/api/", 1)
		parts := address.FindStringSubmatch(text)
		if parts == nil || len(text) >= maxAddress || strings.Contains(parts[4], "//") {
			continue
		}
		m := Mention{Origin: parts[1], Base: parts[3], Path: namedSegment.ReplaceAllString(computedEnd.ReplaceAllString(parts[4], "$1"), "/{$1}")}
		if m.Base == "{origin}" {
			m.Base = ""
		}
		for _, name := range queryName.FindAllStringSubmatch(parts[5], -1) {
			m.Query = append(m.Query, name[1])
		}
		if m.Path = plainPath(m.Path); !assets.Has(path.Ext(m.Path)) {
			list = append(list, m)
		}
	}
	return list
}

// plainPath makes a placeholder of each segment that is computed in part, or that holds a secret.
func plainPath(path string) string {
	segments := strings.Split(hiddenAsHoles.Replace(weburl.HideSecrets(path)), "/")
	for i, segment := range segments {
		if !plainSegment.MatchString(segment) || blueprint.Mask(segment) != segment {
			segments[i] = "{}"
		}
	}
	return strings.Join(segments, "/")
}

// mention records the addresses that e may evaluate to, as used in the way that use says.
func (r *reader) mention(e js.IExpr, use Mention) {
	for _, m := range r.addresses(e) {
		if use.Use != Written {
			r.claimed[m.Path] = true
		}
		isSure := use.Use != Written && use.Use != Linked
		if !isSure && !LooksLikeAPI(m.Path) || !strings.ContainsFunc(placeholders.ReplaceAllString(m.Path, ""), func(c rune) bool { return c != '/' }) {
			continue
		}
		m.Use, m.Method, m.Body = use.Use, use.Method, use.Body
		key := strings.Join([]string{string(m.Use), m.Method, m.Base, m.Origin, m.Path}, " ")
		if _, known := r.known[key]; !known {
			r.known[key], r.Mentions = len(r.Mentions), append(r.Mentions, m)
		}
		known := &r.Mentions[r.known[key]]
		known.Body = shape.Merge(known.Body, m.Body)
		known.Query = slices.Compact(slices.Sorted(slices.Values(slices.Concat(known.Query, m.Query))))
	}
}

var placeholders = regexp.MustCompile(`\{\w*\}`)

// claimLiteral notes a path that the code compares or navigates to, and so does not call.
func (r *reader) claimLiteral(e js.IExpr) {
	if text := stringOf(e); strings.HasPrefix(text, "/") {
		r.claimed[text] = true
	}
}

var hiddenAsHoles = strings.NewReplacer(weburl.Hidden, "{}", "[email]", "{}", "[name]", "{}")
