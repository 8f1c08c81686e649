// Package demo is Fernway, the fictional plant shop that extract-blueprint --demo
// serves on loopback and extracts. It loads nothing from another host.
package demo

import (
	"embed"
	"fmt"
	"net/http"
)

var (
	//go:embed js static templates
	files embed.FS
	//go:embed catalog.json
	catalogFile []byte
)

// Handler serves the shop: its pages, its assets and its JSON API.
func Handler() http.Handler {
	c := readCatalog()
	mux := http.NewServeMux()
	addPages(mux, c)
	mux.HandleFunc("GET /api/categories", c.serveCategories)
	mux.HandleFunc("GET /api/plants", c.servePlants)
	mux.HandleFunc("GET /api/plants/{id}", c.servePlant)
	mux.HandleFunc("GET /api/reviews", c.serveReviews)
	mux.HandleFunc("GET /static/{file}", serveAsset)
	mux.HandleFunc("GET /js/{file}", serveAsset)
	mux.HandleFunc("GET /robots.txt", serveRobots)
	mux.HandleFunc("GET /sitemap.xml", c.serveSitemap)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "strict-origin-when-cross-origin")
		h.Set("Permissions-Policy", "camera=(), geolocation=(), microphone=()")
		h.Set("Cache-Control", "no-cache")
		mux.ServeHTTP(w, r)
	})
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "public, max-age=3600")
	http.ServeFileFS(w, r, files, r.URL.Path)
}

func origin(r *http.Request) string { return "http://" + r.Host }

func serveRobots(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	fmt.Fprintf(w, "User-agent: *\nDisallow: /account\n\nSitemap: %s/sitemap.xml\n", origin(r))
}
