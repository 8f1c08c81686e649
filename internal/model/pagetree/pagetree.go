// Package pagetree holds the types of screens/ID/tree.json: a whole page, with
// the styles that its authors wrote, its repeats and what its controls open.
package pagetree

import (
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// The names in a screen's folder.
const (
	File        = "tree.json"
	OutlineFile = "outline.md"
)

// Tree is one page in all its views.
type Tree struct {
	SchemaVersion string `json:"schema_version"`
	URL           string `json:"url"`
	Title         string `json:"title"`
	// Viewport is the content of the page's viewport meta element.
	Viewport string `json:"viewport,omitzero"`
	// DesktopWidth and MobileWidth are those that the boxes were measured at.
	DesktopWidth int `json:"desktop_width"`
	MobileWidth  int `json:"mobile_width,omitzero"`
	// DesktopHeight and MobileHeight are the windows'. They stand in the renders.
	DesktopHeight int `json:"-"`
	MobileHeight  int `json:"-"`
	// Breakpoints are the widths from which some node's declarations differ.
	Breakpoints []int `json:"breakpoints"`
	// Quirks is true for a page that has no standard doctype.
	Quirks bool `json:"quirks,omitzero"`
	// Head holds the meta and link elements that describe the page, and its JSON-LD.
	Head []HeadTag `json:"head,omitempty"`
	// Sheets name the author's rules in the snapshots, in the order of the cascade.
	Sheets     []snapshot.SheetRef `json:"sheets,omitzero"`
	Behaviours []Behaviour         `json:"behaviours,omitempty"`
	// Dark is what differs in the data attributes of the html and body elements in the dark theme.
	Dark []snapshot.Edit `json:"dark,omitempty"`
	// PhoneBelow is the width below which nodes follow the phone's load, where scripts made it differ.
	PhoneBelow int         `json:"phone_below,omitzero"`
	Components []Component `json:"components"`
	States     []State     `json:"states"`
	// Missing are visible texts that no node holds, such as those of a closed shadow tree.
	Missing []string            `json:"missing"`
	Fonts   []snapshot.FontFace `json:"fonts"`
	// Nodes are in document order, beginning with the html element. A node's ID is its index.
	Nodes  []*Node          `json:"nodes"`
	Styles []snapshot.Style `json:"styles"`
}

// HeadTag is a meta, link or JSON-LD script element.
type HeadTag struct {
	Tag   string            `json:"tag"`
	Attrs map[string]string `json:"attrs,omitempty"`
	Text  string            `json:"text,omitzero"`
}

// Node is an element or a text.
type Node struct {
	ID int `json:"id"`
	// Parent is a node's ID, or -1.
	Parent int    `json:"parent"`
	Tag    string `json:"tag"`
	Role   string `json:"role,omitzero"`
	// Text is what a text node shows, and MobileText what it shows on a phone, if that differs.
	Text       string `json:"text,omitzero"`
	MobileText string `json:"mobile_text,omitzero"`
	// Name is the accessible name, where an attribute or a label gives one.
	Name   string            `json:"name,omitzero"`
	States []Flag            `json:"states,omitempty" jsonschema:"enum=disabled,enum=checked,enum=current,enum=expanded,enum=required"`
	Attrs  map[string]string `json:"attrs,omitempty"`
	// MobileAttrs holds the class and the style, where a phone's scripts gave it others.
	MobileAttrs map[string]string `json:"mobile_attrs,omitempty"`
	// Shadow is true where a shadow tree's rules may apply, which Sheets lack.
	Shadow bool `json:"shadow,omitzero"`
	// Added is true for what a press added to the document.
	Added bool `json:"added,omitzero"`
	// Desktop and Mobile are absent where the node is hidden in that view.
	Desktop *blueprint.Box `json:"desktop,omitzero"`
	Mobile  *blueprint.Box `json:"mobile,omitzero"`
	// Absent names a view whose document lacks the node altogether, though it has its parent.
	Absent string `json:"absent,omitzero" jsonschema:"enum=desktop,enum=mobile"`
	// Style is an index into Styles. Inline names the properties that a style attribute set.
	Style     int      `json:"style,omitzero"`
	Inline    []string `json:"inline,omitempty"`
	Picture   *Picture `json:"picture,omitzero"`
	Component string   `json:"component,omitzero"`
	// Opens is the state that the node opens, and OpenedBy the one that shows it and all inside it.
	Opens    string `json:"opens,omitzero"`
	OpenedBy string `json:"opened_by,omitzero"`
	// Open is how the node differs while a state is open.
	Open []OpenLook `json:"open,omitempty"`

	Up       *Node   `json:"-"`
	Children []*Node `json:"-"`
}

// Flag is a state that a control is in.
type Flag string

// The flags.
const (
	Disabled Flag = "disabled"
	Checked  Flag = "checked"
	Current  Flag = "current"
	Expanded Flag = "expanded"
	Required Flag = "required"
)

// OpenLook is a node while a state is open.
type OpenLook struct {
	State string `json:"state"`
	// Style is an index into Styles, and holds only what differs. "unset" takes a declaration away.
	Style int `json:"style,omitzero"`
	// Box is absent where the node is hidden then.
	Box *blueprint.Box `json:"box,omitzero"`
}

// PictureKind says what a node pictures.
type PictureKind string

// The kinds of picture. A backdrop is a background image, and a frame another page.
const (
	Image    PictureKind = "image"
	Icon     PictureKind = "icon"
	Logo     PictureKind = "logo"
	Chart    PictureKind = "chart"
	Map      PictureKind = "map"
	Video    PictureKind = "video"
	Frame    PictureKind = "frame"
	Backdrop PictureKind = "backdrop"
)

// Picture is what a node shows that is no text.
type Picture struct {
	Kind PictureKind `json:"kind" jsonschema:"enum=image,enum=icon,enum=logo,enum=chart,enum=map,enum=video,enum=frame,enum=backdrop"`
	// Name is an icon's name in its set, or else the picture's alternative text.
	Name   string `json:"name,omitzero"`
	Source string `json:"source,omitzero"`
	// Width and Height are a file's own size, or else that of the box.
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Mean   string `json:"mean_color,omitzero"`
	// Broken is true for an image that did not load.
	Broken bool `json:"broken,omitzero"`
	// Glyph is the character or ligature of an icon font.
	Glyph string `json:"glyph,omitzero"`
	// Labels are the texts in a chart or a frame.
	Labels []snapshot.Label `json:"labels,omitempty"`
	// Mobile is set where a phone gets another picture.
	Mobile *Picture `json:"mobile,omitzero"`
	// Drawing is an inline SVG's markup. It stays in the snapshots.
	Drawing string `json:"-"`
}

// Component is a set of similar subtrees, or a single one with a job of its own, such as a form.
type Component struct {
	Name string `json:"name"`
	// Kind is card, list, menu, tabs, table, form, dialog or chart.
	Kind  string `json:"kind"`
	Nodes []int  `json:"nodes"`
}

// StateKind says what a control opens.
type StateKind string

// The kinds of state. Navigation is the phone's; a toggle changes the page in another way.
const (
	Menu       StateKind = "menu"
	Dialog     StateKind = "dialog"
	Tab        StateKind = "tab"
	Accordion  StateKind = "accordion"
	Navigation StateKind = "navigation"
	Toggle     StateKind = "toggle"
)

// State is something that a press opens.
type State struct {
	ID   string    `json:"id"`
	Kind StateKind `json:"kind" jsonschema:"enum=menu,enum=dialog,enum=tab,enum=accordion,enum=navigation,enum=toggle"`
	Name string    `json:"name"`
	// View is where it was opened.
	View string `json:"view" jsonschema:"enum=desktop,enum=mobile"`
	// Triggers are the nodes that open it. A dialog that opens by itself has none.
	Triggers []int `json:"triggers"`
	// Panels are the outermost nodes that it shows.
	Panels []int `json:"panels"`
	// Within is the state that shows its trigger.
	Within string `json:"within,omitzero"`
	// Hover is true where a script opens it as the pointer comes to the trigger.
	Hover bool `json:"hover,omitzero"`
	// Delayed is true where the pointer has to rest there first.
	Delayed bool `json:"delayed,omitzero"`
	// Group is the same for the items of an accordion in which opening one closes the others.
	Group string `json:"group,omitzero"`
	// Edits are what the site's script does to attributes. Their nodes are IDs.
	Edits []snapshot.Edit `json:"edits,omitempty"`
	// Closers are the nodes that look as if they close it: close buttons and backdrops.
	Closers []int `json:"closers,omitempty"`
}
