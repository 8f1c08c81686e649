package snapshot

import "github.com/extract-system-blueprint/esb/internal/base/jsonfile"

// The reasons for which a page's tree falls short.
const (
	TreeUnread    = "tree-unread"
	SheetUnread   = "stylesheet-unread"
	StateUnopened = "state-not-opened"
)

// Styled is a view's nodes with the declarations that win on them, and what its
// controls opened. The page tree is derived from it.
type Styled struct {
	SchemaVersion string `json:"schema_version"`
	// Width is that of the window as the page laid itself out: 980 on a phone, for a page with no Viewport.
	Width int `json:"width"`
	// Viewport is the content of the page's viewport meta element.
	Viewport string `json:"viewport,omitzero"`
	// Nodes begin with the html element, and a parent comes before its children.
	Nodes  []StyledNode `json:"nodes"`
	Styles []Style      `json:"styles"`
	Fonts  []FontFace   `json:"fonts"`
	States []Opened     `json:"states"`
	// Quirks is true for a page that has no standard doctype.
	Quirks   bool       `json:"quirks,omitzero"`
	Scrolled []Scrolled `json:"scrolled,omitempty"`
	// Sorting and Paging are recorded in the desktop view.
	Sorting []Sorting `json:"sorting,omitempty"`
	Paging  []Paging  `json:"paging,omitempty"`
}

// StyledNode is an element or a text.
type StyledNode struct {
	// Parent is an index into Nodes, or -1.
	Parent int               `json:"parent"`
	Tag    string            `json:"tag"`
	Attrs  map[string]string `json:"attrs,omitempty"`
	Text   string            `json:"text,omitzero"`
	// Style is an index into Styles. Inline names the properties of the style attribute.
	Style  int      `json:"style,omitzero"`
	Inline []string `json:"inline,omitempty"`
	// Box is x, y, width and height on the page, or nil for a node that is not laid out.
	Box []float64 `json:"box,omitzero"`
	// Hidden is true for what a visitor cannot see, nor scroll to.
	Hidden bool `json:"hidden,omitzero"`
	// Source is the URL of a picture, a poster or a frame, and Natural a picture's own size.
	Source  string `json:"source,omitzero"`
	Natural []int  `json:"natural,omitzero"`
	// Mean is the colour of a picture's box in the screenshot, as #rrggbb.
	Mean string `json:"mean,omitzero"`
	// Drawing is an svg element's shapes with their paint, and Labels are its texts.
	Drawing string  `json:"drawing,omitzero"`
	Labels  []Label `json:"labels,omitempty"`
	// OpenedBy is the number of the state that added the node, from 1.
	OpenedBy int `json:"opened_by,omitzero"`
	// Shadow is true where a shadow tree's rules may apply: inside one, on its host, or in its slot.
	Shadow bool `json:"shadow,omitzero"`
}

// Label is a text in a drawing.
type Label struct {
	Text   string    `json:"text"`
	Box    []float64 `json:"box"`
	Size   float64   `json:"size"`
	Weight string    `json:"weight"`
	Color  string    `json:"color"`
}

// Style is the declarations that win on an element. A later block overrides an earlier one.
type Style []Block

// The origins of a block that is not the site's rules.
const (
	FromBrowser   = "browser"   // the browser's own sheet, and attributes such as width
	FromAnimation = "animation" // where a fade or a slide ends
)

// Block is longhand declarations under one condition. Custom properties are
// filled in, colours are #rrggbbaa, and lengths are as the site wrote them.
type Block struct {
	// The block holds for windows from MinWidth and below BelowWidth. Zero is no bound.
	MinWidth   int    `json:"min_width,omitzero"`
	BelowWidth int    `json:"below_width,omitzero"`
	Pseudo     string `json:"pseudo,omitzero" jsonschema:"enum=before,enum=after,enum=placeholder,enum=marker"`
	// State is hover, focus, focus-visible, focus-within, checked, previous-checked (the
	// field before the element) or ancestor-hover-N (N levels up). With a State, a
	// Container query or a Theme, the block holds only what differs.
	State        string            `json:"state,omitzero"`
	Container    string            `json:"container,omitzero"`
	Theme        string            `json:"theme,omitzero" jsonschema:"enum=dark"`
	Origin       string            `json:"origin,omitzero" jsonschema:"enum=browser,enum=animation"`
	Declarations map[string]string `json:"declarations"`
}

// FontFace is an @font-face rule whose font the page loaded.
type FontFace struct {
	Descriptors map[string]string `json:"descriptors"`
	Sources     []string          `json:"sources"`
}

// Opened is what one press changed.
type Opened struct {
	// Trigger is an index into Nodes, and Path finds that element in another load.
	Trigger int    `json:"trigger"`
	Path    string `json:"path"`
	// Within is the number of the state that shows the trigger, or 0.
	Within int `json:"within"`
	// Hover is true where the pointer only came to the trigger.
	Hover bool `json:"hover,omitzero"`
	// Delayed is true where the pointer had to rest there.
	Delayed bool `json:"delayed,omitzero"`
	// Group numbers, from 1, the accordions in which opening one item closes the others.
	Group   int      `json:"group,omitzero"`
	Changes []Change `json:"changes"`
	Edits   []Edit   `json:"edits,omitempty"`
}

// Edit is an attribute that a script set or removed.
type Edit struct {
	Node      int    `json:"node"`
	Attribute string `json:"attribute"`
	Value     string `json:"value,omitzero"`
	Removed   bool   `json:"removed,omitzero"`
}

// Scrolled is what scripts do once the page is scrolled further than about After pixels.
type Scrolled struct {
	After float64 `json:"after"`
	Edits []Edit  `json:"edits"`
}

// Sorting is a table whose rows came in another order when one of Heads was pressed. Both are indexes into Nodes.
type Sorting struct {
	Table int   `json:"table"`
	Heads []int `json:"heads"`
}

// Paging is a table whose page numbers, in Pager, brought other rows. Both are indexes into Nodes.
type Paging struct {
	Table int `json:"table"`
	Pager int `json:"pager"`
	// Size is how many rows the first page has, and Rows is the markup of all the others.
	Size int      `json:"size"`
	Rows []string `json:"rows"`
	// IsCut is true where it has more pages than were turned.
	IsCut bool `json:"is_cut,omitzero"`
}

// Change is how a node is while a state is open.
type Change struct {
	Node   int       `json:"node"`
	Style  int       `json:"style,omitzero"`
	Box    []float64 `json:"box,omitzero"`
	Hidden bool      `json:"hidden,omitzero"`
	// Removed is true for a node that the state takes out of the document.
	Removed bool `json:"removed,omitzero"`
}

// Styled returns the Styled with that hash, which vouches for it.
func (s *Store) Styled(hash string) (*Styled, error) {
	v := &Styled{}
	return v, s.decode(hash, "", v)
}

// Encode returns the bytes that v is stored as.
func (v *Styled) Encode() ([]byte, error) {
	v.SchemaVersion = jsonfile.SchemaVersion
	return jsonfile.Compact(v)
}
