package snapshot

import (
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// The views that a page is loaded in, each afresh.
const (
	Desktop = "desktop"
	Mobile  = "mobile"
	Dark    = "dark" // at desktop size; present only where the page looks different
)

// The reasons for which a render falls short.
const (
	BrowserUnavailable = "browser-unavailable"
	RenderFailed       = "render-failed"
	PageTimeout        = "page-timeout"
	DOMTooLarge        = "dom-too-large"
	ScreenshotCut      = "screenshot-cut"
	ScreenshotSkipped  = "screenshot-not-requested"
	InnerScroll        = "inner-scroll"
	PictureIncomplete  = "picture-incomplete"
	ThemeNotShown      = "theme-not-shown"
	URLTooLong         = "url-too-long"
	RequestLimit       = "request-limit"
	ServerError        = "server-error"
	StillBusy          = "still-busy"
	NoAccessibility    = "accessibility-tree-skipped"
)

// MaxElements is the largest page that is rendered.
const MaxElements = 100_000

// Render is what the browser saw of one page. Fields that hold a hash name a
// body in the same store.
type Render struct {
	SchemaVersion string `json:"schema_version"`
	// ID is the hash of this record, and what a fact's snapshot_id names.
	ID  string `json:"-"`
	URL string `json:"url"`
	// FinalURL is where the page's own scripts left the address bar.
	FinalURL   string    `json:"final_url"`
	CapturedAt time.Time `json:"captured_at"`
	Browser    string    `json:"browser"`
	Title      string    `json:"title"`
	// DOM is the hash of the desktop view's top document as UTF-8 HTML.
	DOM string `json:"dom,omitzero"`
	// InlineCSS is the hash of the rules that came from no URL: style elements, and what scripts inserted.
	InlineCSS string `json:"inline_css,omitzero"`
	// Views is empty when the render failed; Shortfalls then says why.
	Views []View `json:"views"`
	// Requests are all that the page attempted in any view, each once, sorted by URL.
	Requests []Attempt `json:"requests"`
	// Links are the absolute URLs of the rendered links and of routes pushed to the history.
	Links []Link `json:"links"`
	// Globals is the result of the technology probe.
	Globals map[string]string `json:"globals"`
	// CookieNames are those that scripts can read, and StorageKeys those of localStorage and sessionStorage.
	CookieNames []string     `json:"cookie_names"`
	StorageKeys []string     `json:"storage_keys"`
	States      []StateStyle `json:"states"`
	Overlays    []Overlay    `json:"overlays"`
	Vitals      *Vitals      `json:"vitals,omitzero"`
	Shortfalls  []Shortfall  `json:"shortfalls"`
}

// View returns the named view, or nil.
func (r *Render) View(name string) *View {
	for i := range r.Views {
		if r.Views[i].Name == name {
			return &r.Views[i]
		}
	}
	return nil
}

// View is the page at one size and colour scheme. Lengths are CSS pixels.
type View struct {
	Name   string `json:"name" jsonschema:"enum=desktop,enum=mobile,enum=dark"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// PageWidth and PageHeight are the size of the whole page.
	PageWidth  int `json:"page_width"`
	PageHeight int `json:"page_height"`
	// Layout is the hash of a Layout.
	Layout string `json:"layout"`
	// Styled is the hash of a Styled. A render from before the page tree has none.
	Styled string `json:"styled,omitzero"`
	// Sheets are the page's style sheets, in order. It is nil for a render from before they were recorded.
	Sheets []SheetRef `json:"sheets,omitzero"`
	// Screenshot is the hash of a PNG from the page's top left, one pixel to a CSS pixel.
	Screenshot string `json:"screenshot,omitzero"`
	// CustomProperties are the computed --* properties of the root element and the body.
	CustomProperties map[string]string `json:"custom_properties"`
	// LinkColor is the computed colour of a link with no class, in a paragraph.
	LinkColor string `json:"link_color,omitzero"`
	// Theme says how the dark view was turned on.
	Theme *ThemeSwitch `json:"theme,omitzero"`
}

// Switching is what makes a page dark.
type Switching string

// The ways of switching.
const (
	ByPreference Switching = "preference" // prefers-color-scheme
	ByControl    Switching = "control"    // the page's own control was pressed
	ByRoot       Switching = "root"       // we set the class or attribute that its styles name
)

// ThemeSwitch is how a dark theme is turned on. Where the dark page's html or body
// element gains a class or an attribute, Element and one of those two are set.
type ThemeSwitch struct {
	By        Switching `json:"by" jsonschema:"enum=preference,enum=control,enum=root"`
	Element   string    `json:"element,omitzero"`
	Class     string    `json:"class,omitzero"`
	Attribute string    `json:"attribute,omitzero"`
	Value     string    `json:"value,omitzero"`
}

// Attempt is one request that a page tried to make.
type Attempt struct {
	Method string      `json:"method"`
	URL    string      `json:"url"`
	Kind   ledger.Kind `json:"kind"`
	// Views lists the views that asked.
	Views []string `json:"views"`
	// ContentType and BodyShape describe a request body. BodyShape is the JSON, or the
	// form as an object, with strings emptied, numbers zeroed and arrays cut short. GraphQL's
	// query, less its literals, its operationName and JSON-RPC's method are kept.
	ContentType string       `json:"content_type,omitzero"`
	BodyShape   jsonfile.Raw `json:"body_shape,omitzero"`
	// Either SnapshotID names the Response, or Refused says why there is none.
	SnapshotID string     `json:"snapshot_id,omitzero"`
	Refused    *Shortfall `json:"refused,omitzero"`
}

// Link is a way to another page.
type Link struct {
	URL string `json:"url"`
	// Nav is true inside the page's navigation or header.
	Nav bool `json:"nav,omitzero"`
}

// StateStyle is how one desktop element changes under a forced state.
type StateStyle struct {
	// Node is an index into the desktop Layout's Nodes.
	Node  int    `json:"node"`
	State string `json:"state" jsonschema:"enum=hover,enum=focus"`
	// Changed holds the computed values that differ from the resting ones.
	Changed map[string]string `json:"changed"`
}

// OverlayKind says what lay over a page. A consent banner's is empty.
type OverlayKind string

// The kinds of overlay.
const (
	ConsentOverlay OverlayKind = ""
	DialogOverlay  OverlayKind = "dialog" // it opened unasked
	CoverOverlay   OverlayKind = "cover"  // a splash screen or a spinner that never left
)

// Overlay is what was hidden, unanswered, before the picture and the layout were
// taken. In the DOM its attribute data-esb-overlay is "consent", or its kind.
type Overlay struct {
	Kind     OverlayKind `json:"kind,omitzero" jsonschema:"enum=dialog,enum=cover"`
	Selector string      `json:"selector"`
	Text     string      `json:"text"`
	Buttons  []string    `json:"buttons"`
}

// Vitals are lab values from a load that did not wait for the network.
type Vitals struct {
	View       string  `json:"view"`
	LCPMS      float64 `json:"lcp_ms"`
	LCPElement string  `json:"lcp_element,omitzero"`
	CLS        float64 `json:"cls"`
}

// Layout is a view's flat tree, frames and shadow trees included, in document
// order, so that a parent comes before its children.
type Layout struct {
	SchemaVersion string `json:"schema_version"`
	// Properties names the columns of Styles.
	Properties []string `json:"properties"`
	// Styles holds each distinct row of computed values once. Colours are as Chromium
	// serialises them: rgb(), rgba(), oklch(), color(srgb ...) and so on.
	Styles [][]string `json:"styles"`
	Nodes  []Node     `json:"nodes"`
}

// The tags of nodes that are no element.
const (
	TagText     = "#text"
	TagDocument = "#document" // the root, and the only child of a frame
)

// Node is an element, a run of text or a document. Scripts, style elements and
// comments are left out, and text that is only white space is one space.
type Node struct {
	// Parent is an index into Nodes, or -1 for the root.
	Parent int               `json:"parent"`
	Tag    string            `json:"tag"`
	Attrs  map[string]string `json:"attrs,omitzero"`
	// Text is the content of a text node, or the URL of a document.
	Text string `json:"text,omitzero"`
	// Shadow is true for a node inside a shadow tree. Its host is the nearest ancestor that has Host set.
	Shadow bool `json:"shadow,omitzero"`
	Host   bool `json:"host,omitzero"`
	// Box is x, y, width and height on the page, or nil for a node that is not laid out.
	Box []float64 `json:"box,omitzero"`
	// Style is an index into Styles, for an element that has a Box.
	Style int `json:"style,omitzero"`
	// Role and Name come from the accessibility tree, in the desktop view.
	Role string `json:"role,omitzero"`
	Name string `json:"name,omitzero"`
	// Clickable is true where the node answers a click, also through a script's listener.
	Clickable bool `json:"clickable,omitzero"`
}

// StyleProperties are the computed properties that a Layout records.
var StyleProperties = []string{
	"display", "visibility", "opacity", "position", "overflow-x", "overflow-y", "z-index", "cursor", "clip",
	"color", "background-color", "background-image", "fill",
	"border-top-color", "border-right-color", "border-bottom-color", "border-left-color",
	"border-top-width", "border-right-width", "border-bottom-width", "border-left-width", "border-radius", "box-shadow",
	"font-family", "font-size", "font-weight", "font-style", "line-height", "letter-spacing",
	"text-align", "text-transform", "text-decoration-line",
	"padding-top", "padding-right", "padding-bottom", "padding-left",
	"margin-top", "margin-right", "margin-bottom", "margin-left", "row-gap", "column-gap",
	"flex-direction", "grid-template-columns", "max-width", "color-scheme",
	"transition-property", "transition-duration", "transition-timing-function", "animation-name", "animation-duration",
}
