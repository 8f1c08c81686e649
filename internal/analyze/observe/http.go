package observe

import (
	"net/http"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Headers are a response's, by lower-case name. What is not among them was not sent.
type Headers map[string]string

// Connection is how a response came.
type Connection struct {
	Scheme   string        `json:"scheme"`
	Protocol string        `json:"protocol"`
	TLS      *snapshot.TLS `json:"tls,omitzero"`
}

// Storage is what a page's scripts can read in the browser, by name.
type Storage struct {
	Cookies []string `json:"cookies"`
	Keys    []string `json:"keys"`
}

var (
	headers    = define("http-headers", blueprint.SectionSecurity, ofResponse(readHeaders))
	cookies    = define("http-cookies", blueprint.SectionSecurity, ofResponse(readCookies))
	connection = define("http-connection", blueprint.SectionDelivery, ofResponse(func(r *snapshot.Response) (Connection, bool) {
		scheme, _, _ := strings.Cut(r.URL, ":")
		return Connection{scheme, r.Protocol, r.TLS}, true
	}))
	firstByte = define("http-ttfb-ms", blueprint.SectionNonfunctional, ofResponse(func(r *snapshot.Response) (float64, bool) {
		return r.TTFBMS, true
	}))
	vitals = define("lab-vitals", blueprint.SectionVitals, ofRender(func(r *snapshot.Render) (snapshot.Vitals, bool) {
		if r.Vitals == nil {
			return snapshot.Vitals{}, false
		}
		v := *r.Vitals
		v.LCPElement = clip(v.LCPElement, 200)
		return v, true
	}))
	storage = define("browser-storage", blueprint.SectionCompliance, ofRender(func(r *snapshot.Render) (Storage, bool) {
		return Storage{clipAll(r.CookieNames), clipAll(r.StorageKeys)}, len(r.CookieNames)+len(r.StorageKeys) > 0
	}))
	// An empty list is a fact too: the browser looked for a banner and found none.
	consent = define("consent-banner", blueprint.SectionCompliance, ofRender(func(r *snapshot.Render) (list []snapshot.Overlay, _ bool) {
		for _, o := range r.Overlays {
			if o.Kind == snapshot.ConsentOverlay {
				list = append(list, snapshot.Overlay{Selector: clip(o.Selector, 200), Text: clip(o.Text, 300), Buttons: clipAll(o.Buttons)})
			}
		}
		return list, r.View(snapshot.Desktop) != nil
	}))
)

func ofResponse[T any](derive func(*snapshot.Response) (T, bool)) func(*Source, string) (T, error) {
	return ofWhole(func(s *Source) (T, error) { return ofRecord(s.response, derive) })
}

func ofRender[T any](derive func(*snapshot.Render) (T, bool)) func(*Source, string) (T, error) {
	return ofWhole(func(s *Source) (T, error) { return ofRecord(s.render, derive) })
}

func ofRecord[R, T any](record *R, derive func(*R) (T, bool)) (none T, _ error) {
	if record != nil {
		if value, ok := derive(record); ok {
			return value, nil
		}
	}
	return none, errNothing
}

func clipAll(texts []string) (clipped []string) {
	for _, text := range texts {
		clipped = appendNew(clipped, clip(text, labelLength), 60)
	}
	return clipped
}

func readHeaders(r *snapshot.Response) (Headers, bool) {
	all := Headers{}
	for name, values := range r.Header {
		// The date is captured_at, and cookies have their own fact.
		if name = strings.ToLower(name); name != "date" && name != "set-cookie" {
			all[name] = clip(strings.Join(values, ", "), 8000)
		}
	}
	return all, true
}

func readCookies(r *snapshot.Response) (list []blueprint.Cookie, _ bool) {
	sameSite := map[http.SameSite]string{http.SameSiteLaxMode: "Lax", http.SameSiteStrictMode: "Strict", http.SameSiteNoneMode: "None"}
	for _, line := range r.Header.Values("Set-Cookie") {
		c, err := http.ParseSetCookie(line)
		if err != nil || c.MaxAge < 0 || !c.Expires.IsZero() && c.Expires.Before(r.CapturedAt) {
			continue // it deletes one
		}
		name := clip(c.Name, labelLength)
		if !slices.ContainsFunc(list, func(known blueprint.Cookie) bool { return known.Name == name }) {
			list = append(list, blueprint.Cookie{
				Name: name, SetBy: "server", Secure: c.Secure, HTTPOnly: c.HttpOnly, SameSite: sameSite[c.SameSite], Persistent: c.MaxAge > 0 || !c.Expires.IsZero(),
			})
		}
	}
	return list, list != nil
}
