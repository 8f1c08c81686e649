package demo

import (
	"encoding/xml"
	"fmt"
	"html/template"
	"net/http"
	"net/mail"
	"strings"
)

// page is a route and the template that draws it.
type page struct {
	Path, Template, Title, Description string
}

// publicPages are those of the sitemap, beside one for each plant.
var publicPages = []page{
	{"/", "home", "Houseplants that arrive happy", "Fernway matches houseplants to your light and your schedule, and delivers them potted, with a care card."},
	{"/plants", "plants", "All plants", "Every plant that Fernway grows, by kind."},
	{"/care", "care", "Care guide", "How much light and water each plant needs."},
	contactPage,
	{"/privacy", "privacy", "Privacy policy", "What Fernway stores about its visitors."},
	{"/terms", "terms", "Terms of service", "The terms on which this site is offered."},
}

var (
	accountPage  = page{"/account", "account", "Your account", "Orders and watering reminders."}
	notFoundPage = page{"", "missing", "Page not found", "Nothing grows here."}
	contactPage  = page{"/contact", "contact", "Ask a grower", "Send a question about a plant or an order."}
)

// view is what a template may read.
type view struct {
	page
	*catalog
	Origin string
	Plant  plant
	// Outcome is "sent" or "invalid" after the contact form was posted, and the rest what was typed.
	Outcome, Name, Email, Message string
}

func addPages(mux *http.ServeMux, c *catalog) {
	for _, p := range append([]page{accountPage}, publicPages...) {
		route := p.Path
		if route == "/" {
			route = "/{$}"
		}
		mux.HandleFunc("GET "+route, func(w http.ResponseWriter, r *http.Request) {
			render(w, r, http.StatusOK, view{page: p, catalog: c, Message: r.FormValue("message")})
		})
	}
	mux.HandleFunc("GET /plants/{id}", c.servePlantPage)
	mux.HandleFunc("POST /contact", c.receiveQuestion)
	mux.HandleFunc("GET /", serveNotFound)
}

func serveNotFound(w http.ResponseWriter, r *http.Request) {
	render(w, r, http.StatusNotFound, view{page: notFoundPage})
}

func (c *catalog) servePlantPage(w http.ResponseWriter, r *http.Request) {
	p, ok := c.plant(r.PathValue("id"))
	if !ok {
		serveNotFound(w, r)
		return
	}
	render(w, r, http.StatusOK, view{page: page{r.URL.Path, "plant", p.Name, p.Description}, Plant: p})
}

func (c *catalog) receiveQuestion(w http.ResponseWriter, r *http.Request) {
	v := view{page: contactPage, catalog: c, Outcome: "sent", Name: r.FormValue("name"), Email: r.FormValue("email"), Message: r.FormValue("message")}
	status := http.StatusOK
	if _, err := mail.ParseAddress(v.Email); err != nil || strings.TrimSpace(v.Name) == "" || strings.TrimSpace(v.Message) == "" {
		v.Outcome, status = "invalid", http.StatusUnprocessableEntity
	}
	render(w, r, status, v)
}

func render(w http.ResponseWriter, r *http.Request, status int, v view) {
	t, err := template.ParseFS(files, "templates/layout.html", "templates/"+v.Template+".html")
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	v.Origin = origin(r)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_ = t.Execute(w, v) // a test draws every page, so this fails only when the client has left
}

func (c *catalog) serveSitemap(w http.ResponseWriter, r *http.Request) {
	type location struct {
		Loc string `xml:"loc"`
	}
	var sitemap struct {
		XMLName xml.Name   `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
		URLs    []location `xml:"url"`
	}
	for _, p := range publicPages {
		sitemap.URLs = append(sitemap.URLs, location{origin(r) + p.Path})
	}
	for _, p := range c.Plants {
		sitemap.URLs = append(sitemap.URLs, location{fmt.Sprintf("%s/plants/%d", origin(r), p.ID)})
	}
	w.Header().Set("Content-Type", "application/xml")
	fmt.Fprint(w, xml.Header)
	_ = xml.NewEncoder(w).Encode(sitemap) // fails only when the client has left
}
