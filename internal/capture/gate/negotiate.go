package gate

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/version"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// How requests introduce themselves. Servers know a phone by "Mobile", and many by "Android" before it.
const (
	UserAgent      = version.Product + "/" + version.Number + " (a study of how the site is built; obeys robots.txt)"
	PhoneUserAgent = UserAgent + " (as seen on an Android phone) Mobile"
	// engine follows our own name when another origin is asked for a stylesheet. A font host names small
	// slices of a font to an engine that it knows, and whole files of many megabytes to any other client.
	engine = " Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"
)

// View is how a page is being shown. The zero value is a light desktop.
type View struct{ Phone, Dark bool }

// The client hints in which a view differs from a light desktop.
var (
	phoneHints = map[string]string{
		"Sec-Ch-Ua-Mobile": "?1", "Sec-Ch-Ua-Platform": `"Android"`, "Sec-Ch-Ua-Form-Factors": `"Mobile"`,
		"Sec-Ch-Viewport-Width": "390", "Viewport-Width": "390",
	}
	darkHints = map[string]string{"Sec-Ch-Prefers-Color-Scheme": "dark"}
)

// hint returns the view's value for a header that tells views apart, and whether name is one.
func (v View) hint(name string) (value string, isHint bool) {
	switch {
	case name == "User-Agent" && v.Phone:
		return "phone", true
	case v.Phone && phoneHints[name] != "":
		return phoneHints[name], true
	case v.Dark && darkHints[name] != "":
		return darkHints[name], true
	}
	return "", name == "User-Agent" || phoneHints[name] != "" || strings.HasPrefix(name, "Sec-Ch-")
}

// These would get less than the whole body, or are the transport's to write.
var droppedHeaders = []string{
	"Accept-Encoding", "Connection", "Content-Length", "Host", "If-Modified-Since", "If-None-Match", "If-Range", "Range",
}

// header returns what the request says on the wire, but for the gate's own cookies.
func (r *Request) header() http.Header {
	h := http.Header{}
	for name, values := range r.Header {
		if _, isHint := r.View.hint(name); !isHint && !slices.Contains(droppedHeaders, name) {
			h[name] = values
		}
	}
	h.Set("Accept", r.accept())
	h.Set("Accept-Encoding", "gzip, br")
	h.Set("User-Agent", UserAgent)
	h.Set("Sec-Ch-Ua-Mobile", "?0")
	if r.View.Phone {
		h.Set("User-Agent", PhoneUserAgent)
	}
	for _, hints := range []map[string]string{phoneHints, darkHints} {
		for name := range hints {
			if value, _ := r.View.hint(name); value != "" {
				h.Set(name, value)
			}
		}
	}
	return h
}

// accept is the request's Accept, or what a browser would ask for.
func (r *Request) accept() string {
	switch given := r.Header.Get("Accept"); {
	case given != "":
		return given
	case r.Kind.IsPage():
		return "text/html,application/xhtml+xml,*/*;q=0.8"
	case r.Kind == ledger.KindStylesheet:
		return "text/css,*/*;q=0.1"
	case r.Kind == ledger.KindImage:
		return "image/*,*/*;q=0.8"
	}
	return "*/*"
}

// preferredType is the first type that the request accepts. Lists that start alike get the same answer.
func (r *Request) preferredType() string {
	first, _, _ := strings.Cut(strings.ToLower(r.accept()), ",")
	if strings.HasPrefix(first, "image/") {
		return "image/*"
	}
	return strings.TrimSpace(first)
}

// refusesHTML reports whether a script asked for something that a page cannot be.
func (r *Request) refusesHTML() bool {
	accept := strings.ToLower(r.accept())
	return r.Kind == ledger.KindData && !strings.Contains(accept, "html") && !strings.Contains(accept, "/*")
}

// sameForEveryone matches the headers that say who asks or from where, and not what is asked for.
var sameForEveryone = regexp.MustCompile(`(?i)^(accept-encoding|cookie|origin|referer|cache-control|pragma|(sec|access-control|if)-.*)$|auth|token|csrf|xsrf|key`)

// variantOf names which of a URL's answers this request should get, given one of
// them: the request's values of the headers by which that answer says it differs.
func (r *Request) variantOf(answer *snapshot.Response) string {
	names := headerNames(answer.Header, "Vary")
	if answer.Kind.IsPage() || answer.MediaType() == "text/html" {
		names = append(names, headerNames(answer.Header, "Accept-Ch")...)
	}
	var parts []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if value := r.negotiated(name); value != "" {
			parts = append(parts, name+": "+shorten(value))
		}
	}
	return strings.Join(parts, "; ")
}

// negotiated is the request's value for a header, or "" where that cannot change what is wanted.
func (r *Request) negotiated(name string) string {
	// Many servers put "Vary: User-Agent" on every file. Pictures and fonts would double a visit for nothing.
	sameInEveryView := r.Kind == ledger.KindImage || r.Kind == ledger.KindFont
	switch value, isHint := r.View.hint(name); {
	case isHint && sameInEveryView:
		return ""
	case isHint:
		return value
	case name == "Accept":
		return r.preferredType()
	case r.Kind == ledger.KindData && !sameForEveryone.MatchString(name): // only a script sets headers of its own
		return r.Header.Get(name)
	}
	return ""
}

// storedVariant is the variant that an answer was fetched as. One that does not say was asked for plainly.
func storedVariant(answer *snapshot.Response) string {
	if answer.Variant != "" {
		return answer.Variant
	}
	return (&Request{Kind: answer.Kind}).variantOf(answer)
}

func headerNames(h http.Header, list string) (names []string) {
	for _, value := range h.Values(list) {
		for name := range strings.SplitSeq(value, ",") {
			names = append(names, http.CanonicalHeaderKey(strings.TrimSpace(name)))
		}
	}
	return names
}

func shorten(value string) string {
	const longest = 60
	if len(value) > longest {
		return snapshot.Hash([]byte(value))[:12]
	}
	return value
}

// isForAnotherView reports whether the request asks for the phone's or the dark version of what is stored. That is no new page.
func (r *Request) isForAnotherView() bool { return r.variant != "" && r.View != View{} }
