package blueprint

// SiteKind is what sort of thing a site is.
type SiteKind string

// The kinds of site.
const (
	App         SiteKind = "app"
	Shop        SiteKind = "shop"
	Docs        SiteKind = "docs"
	ProductSite SiteKind = "product" // it presents a product that is used elsewhere, or after a login
	EventSite   SiteKind = "event"
	Company     SiteKind = "company"
	Blog        SiteKind = "blog"
)

// Product says what the site is. Where nothing shows that, Kind is absent and Refs cites a gap.
type Product struct {
	Kind SiteKind `json:"kind,omitzero" jsonschema:"enum=app,enum=shop,enum=docs,enum=product,enum=event,enum=company,enum=blog"`
	Refs Refs     `json:"refs"`
}
