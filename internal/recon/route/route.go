// Package route tells which addresses are one page with different data, and
// which resource an address belongs to.
package route

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
)

// Table learns from the addresses that it is shown. Its zero value is ready.
type Table struct {
	families map[string]*family // by the path above the members
	routing  map[string]bool    // query keys that turned out to choose a page
}

// family is the segments that were seen below one path.
type family struct {
	listed map[string]bool // those that a page's content links to
	wordy  int             // how many of those look like a title or a code
	long   int             // how many have three words or more
	// fixed is set once the members prove to be pages of their own.
	fixed bool
	// records is set once a member was seen to be made by a form.
	records bool
	// holders are, for each collection seen below a member, the first member that has it.
	holders map[string]string
	// nests is set once two members have the same collection, as repositories have issues.
	nests bool
	// sample is the first member that was visited.
	sample struct {
		segment string
		shape   []string
	}
}

var (
	errorPage = regexp.MustCompile(`^(/errors?|/pages)?/(40[0-4]|50[0-3])(\.html?)?$`)
	wordy     = regexp.MustCompile(`[\pL\d][-_][\pL\d]|\d\d|[^\x00-\x7f]`)
	// Below these, each name is a screen.
	section = regexp.MustCompile(`(?i)^(#!?|admin|administrator|manage(ment)?|apps?|console|dashboards?|settings?|preferences|config|accounts?|auth|my|mypage|tools|reports|analytics|legal|about|company|examples|v\d|[a-z]{2})$`)
	plural  = regexp.MustCompile(`(?i)^([a-z_-]+[^su]s|blog|tag|category|author|wiki|people)$`)
)

var extension = regexp.MustCompile(`\.(html?|php|aspx?|jsp|cgi|do|action)$`)

func splitExtension(segment string) (stem, ext string) {
	ext = extension.FindString(segment)
	return strings.TrimSuffix(segment, ext), ext
}

// segments splits the path and the hash route, with ids replaced.
func segments(u *url.URL) []string {
	if errorPage.MatchString(u.Path) && !weburl.IsHashRoute(u) {
		return strings.Split(u.Path, "/")
	}
	parts := strings.Split(weburl.Pattern(u), "/")
	for i, part := range parts {
		if stem, ext := splitExtension(part); placeholder(stem) != "" {
			parts[i] = placeholder(stem) + ext
		}
	}
	return parts
}

func candidate(segment string) bool {
	stem, _ := splitExtension(segment)
	return strings.Trim(stem, "-_~") != "" && !strings.ContainsAny(stem, "[#") && roleOf(stem) == "" && !screenName.MatchString(stem)
}

// screenName is what stands among records without being one.
var screenName = regexp.MustCompile(`(?i)^(search|import|export|archive|all|mine|drafts|settings|tags|categories|feed|page|(log|sign)[-_]?(in|up|out)|(forgot|reset|change)[-_]password|password[-_](reset|change))$`)

func (t *Table) family(above []string) *family {
	key := strings.Join(above, "/")
	if t.families[key] == nil {
		if t.families == nil {
			t.families = map[string]*family{}
		}
		t.families[key] = &family{listed: map[string]bool{}, holders: map[string]string{}}
	}
	return t.families[key]
}

// See notes an address. listed says that a page's content, not its menus, links to it.
func (t *Table) See(u *url.URL, listed bool) {
	parts := segments(u)
	for i := 1; i < len(parts); i++ {
		if !candidate(parts[i]) {
			continue
		}
		f := t.family(parts[:i])
		// What has records of its own is a collection, not a record.
		if i+1 < len(parts) && (roleOf(parts[i+1]) == Create || strings.HasPrefix(parts[i+1], "[")) {
			f.fixed = true
		}
		if i+2 < len(parts) && candidate(parts[i+1]) && strings.HasPrefix(parts[i+2], "[") && listed {
			f.holders[parts[i+1]] = cmp.Or(f.holders[parts[i+1]], parts[i])
			f.nests = f.nests || f.holders[parts[i+1]] != parts[i]
		}
		if listed && !f.listed[parts[i]] {
			f.listed[parts[i]] = true
			if wordy.MatchString(parts[i]) {
				f.wordy++
			}
			if strings.Count(parts[i], "-") >= 2 {
				f.long++
			}
		}
	}
}

// Record notes that u is the page of a record that was just made with stamp in its text, so that a name in it is data.
func (t *Table) Record(u *url.URL, stamp string) {
	parts := segments(u)
	named := slices.IndexFunc(parts, func(part string) bool { return stamp != "" && strings.Contains(part, stamp) })
	if named < 0 && IsDynamic(t.Pattern(u)) {
		return
	}
	for i := len(parts) - 1; i > 0; i-- {
		if candidate(parts[i]) && (named < 0 || i == named) {
			f := t.family(parts[:i])
			f.listed[parts[i]], f.records = true, wordy.MatchString(parts[i]) && i > 1
			return
		}
	}
}

// placeholder also takes a number after a prefix, such as tbl_108570809, for an id.
func placeholder(value string) string {
	if prefixed.MatchString(value) {
		return "[id]"
	}
	return weburl.Placeholder(value)
}

var prefixed = regexp.MustCompile(`^[a-z]{2,5}_\d{6,}$`)

// IsID reports whether a segment or a parameter's value is a record's id.
func IsID(text string) bool {
	stem, _ := splitExtension(text)
	return placeholder(stem) != ""
}

var (
	unset = regexp.MustCompile(`/(undefined|null|NaN|\[object Object\])($|[/?#])`)
	// A manual may have a page on each of those words.
	reference = regexp.MustCompile(`(?i)/(docs?|reference|manual|wiki)/`)
)

// Unset reports whether a script built the address from a value that it did not have, as in /view/undefined.
func Unset(u *url.URL) bool {
	return (unset.MatchString(u.Path+"#"+u.Fragment) && !reference.MatchString(u.Path)) || u.Query().Get("id") == "undefined"
}

// Visited compares a page's shape with a sibling's: records share a template.
func (t *Table) Visited(u *url.URL, shape []string) {
	parts := segments(u)
	if parts[len(parts)-1] == "" {
		parts = parts[:len(parts)-1]
	}
	last := len(parts) - 1
	if last < 1 || !t.isSlug(parts, last) {
		return
	}
	f := t.family(parts[:last])
	if f.sample.segment == "" {
		f.sample.segment, f.sample.shape = parts[last], shape
		return
	}
	shared := 0
	for _, mark := range shape {
		if slices.Contains(f.sample.shape, mark) {
			shared++
		}
	}
	// Prose differs in its markup, so only a clear difference counts.
	f.fixed = f.fixed || 2*shared < min(len(shape), len(f.sample.shape))
}

func (t *Table) isSlug(parts []string, i int) bool {
	f := t.families[strings.Join(parts[:i], "/")]
	if f == nil || f.fixed || !candidate(parts[i]) {
		return false
	}
	switch above := path.Base("/" + parts[i-1]); {
	case f.records:
		return f.listed[parts[i]] || wordy.MatchString(parts[i])
	case i == 1 || section.MatchString(above) || strings.HasSuffix(above, "#"):
		return f.long >= 4 && f.listed[parts[i]] && strings.Count(parts[i], "-") >= 2
	case !f.listed[parts[i]] && !wordy.MatchString(parts[i]):
		return false
	default:
		return f.nests || (f.wordy >= 2 && 2*f.wordy >= len(f.listed)) || (len(f.listed) >= 3 && plural.MatchString(above))
	}
}

// Pattern is the address with [id], [uuid] and [slug] for what varies, and only
// those parameters that choose a page or a record.
func (t *Table) Pattern(u *url.URL) string {
	parts := segments(u)
	out := slices.Clone(parts)
	for i := 1; i < len(parts); i++ {
		if t.isSlug(parts, i) {
			_, ext := splitExtension(parts[i])
			out[i] = "[slug]" + ext
		}
	}
	kept, _ := t.parameters(u)
	if len(kept) == 0 {
		return strings.Join(out, "/")
	}
	return strings.Join(out, "/") + "?" + strings.Join(kept, "&")
}

// IsDynamic reports whether a pattern stands for many addresses.
func IsDynamic(pattern string) bool {
	return strings.Contains(pattern, "[id]") || strings.Contains(pattern, "[uuid]") || HasSlug(pattern)
}

// HasSlug reports whether a pattern rests on siblings, which a second visit can disprove.
func HasSlug(pattern string) bool { return strings.Contains(pattern, "[slug]") }

// IsCollection reports whether a pattern ends in the plural that names a list of records.
func IsCollection(pattern string) bool { return plural.MatchString(path.Base(pattern)) }
