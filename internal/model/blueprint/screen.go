package blueprint

import "image"

// Screen is a page that was given to the browser, or would have been.
type Screen struct {
	// ID is safe as a file name.
	ID         string `json:"screen_id" jsonschema:"pattern=^[^./\\\\][^/\\\\]*$"`
	URL        string `json:"url"`
	Title      string `json:"title"`
	TemplateID string `json:"template_id"`
	// Route is the URL's path with ids replaced or, for a screen that stands for
	// several pages, the pattern of their paths.
	Route string `json:"route"`
	// PageCount is how many extracted pages the screen stands for, itself included.
	PageCount int `json:"page_count"`
	// Views is empty for a screen that was not rendered.
	Views  []View `json:"views"`
	Layout Layout `json:"layout"`
	Forms  []Form `json:"forms"`
	// Tree is absent for a screen that was not rendered, or was before there were trees.
	Tree *Tree `json:"tree,omitzero"`
	// Gaps are the ids of the gaps about this screen, such as a missing screenshot.
	Gaps Refs `json:"gaps"`
	Refs Refs `json:"refs"`
}

// Tree vouches for screens/ID/tree.json, and says what is in it.
type Tree struct {
	// Hash is the SHA-256 of the file, which is derived from the render SnapshotID.
	Hash       string `json:"hash"`
	SnapshotID string `json:"snapshot_id"`
	Nodes      int    `json:"nodes"`
	// Texts counts the visible texts in the tree, and MissingTexts those that it lacks.
	Texts        int           `json:"texts"`
	MissingTexts int           `json:"missing_texts,omitzero"`
	States       []ScreenState `json:"states"`
}

// TextNotInTree is the reason of the gap for a tree's missing texts.
const TextNotInTree = "text-not-in-tree"

// ScreenState is something that a control opens.
type ScreenState struct {
	ID   string `json:"id"`
	Kind string `json:"kind" jsonschema:"enum=menu,enum=dialog,enum=tab,enum=accordion,enum=navigation,enum=toggle"`
	Name string `json:"name"`
	// View is where it was opened, and Trigger the control's box there. A dialog that opens by itself has none.
	View    string `json:"view" jsonschema:"enum=desktop,enum=mobile"`
	Trigger *Box   `json:"trigger,omitzero"`
	// Words is the start of what it shows.
	Words string `json:"words,omitzero"`
}

// LacksTree reports whether a screen was rendered and has no tree.
func (s *Screen) LacksTree() bool { return len(s.Views) > 0 && s.Tree == nil }

// View is a screen at one size and colour scheme. Lengths are CSS pixels.
type View struct {
	Name       string `json:"name" jsonschema:"enum=desktop,enum=mobile,enum=dark"`
	Width      int    `json:"width"`
	Height     int    `json:"height"`
	PageWidth  int    `json:"page_width"`
	PageHeight int    `json:"page_height"`
	// Screenshot is the PNG's path in the output folder: screens/ID/NAME.png.
	// ScreenshotHash names its bytes in the snapshots, from where doc-emit copies them.
	Screenshot     string `json:"screenshot,omitzero"`
	ScreenshotHash string `json:"screenshot_hash,omitzero"`
}

// Layout is what a screen is made of, each list in document order.
type Layout struct {
	// Regions are landmarks and the other large parts of the page.
	Regions []Element `json:"regions"`
	// Components are tables, forms, dialogs, navigation lists and repeated items such as cards.
	Components []Element `json:"components"`
	// Controls are links, buttons and fields.
	Controls []Element `json:"controls"`
	// ControlCount counts the controls that are not listed too.
	ControlCount int  `json:"control_count"`
	Refs         Refs `json:"refs"`
}

// Element is a region, a component or a control.
type Element struct {
	// ID is unique in its screen: r1, c1 and k1 begin the three lists.
	ID string `json:"id"`
	// Parent is the ID of the nearest region around the element.
	Parent string `json:"parent,omitzero"`
	// Role is, for a region, header, navigation, main, sidebar, footer, search or section;
	// for a component, table, form, dialog, menu, tabs, card, list or chart; for a control, its ARIA role.
	Role string `json:"role"`
	Name string `json:"name,omitzero"`
	// Text is what a control shows, where an ARIA attribute gives it another Name.
	Text     string `json:"text,omitzero"`
	Disabled bool   `json:"disabled,omitzero"`
	// Component is a component's name in the screen's tree.
	Component string `json:"component,omitzero"`
	Tag       string `json:"tag"`
	// Locator is a CSS selector. " >>> " enters a frame or a shadow tree.
	Locator string `json:"locator"`
	// Count is how many items a component has: cards, rows, links or fields.
	Count int    `json:"count,omitzero"`
	Href  string `json:"href,omitzero"`
	// Desktop and Mobile are absent where the element is not shown, or was not rendered.
	Desktop *Box `json:"desktop,omitzero"`
	Mobile  *Box `json:"mobile,omitzero"`
	// Style holds the desktop view's telling computed values, colours as #rrggbbaa.
	// For repeated items they are those of the first.
	Style map[string]string `json:"style,omitzero"`
}

// Box is a place on the page.
type Box struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

// Rect is the box in the pixels of a screenshot.
func (b Box) Rect() image.Rectangle { return image.Rect(b.X, b.Y, b.X+b.Width, b.Y+b.Height) }

// Form is a form element, or fields that stand outside any.
type Form struct {
	Locator string `json:"locator"`
	Name    string `json:"name,omitzero"`
	// Method and Action are empty where the markup names none, as when a script sends the form.
	Method string      `json:"method,omitzero"`
	Action string      `json:"action,omitzero"`
	Submit string      `json:"submit,omitzero"`
	Fields []FormField `json:"fields"`
	// Purpose is the key of the feature that the form serves, and Entity what it creates. Both are inferred, so no fact holds them.
	Purpose string `json:"purpose,omitzero"`
	Entity  string `json:"entity,omitzero"`
	Refs    Refs   `json:"refs,omitzero"`
}

// FormField is one input. A group of radio buttons or check boxes is one field.
type FormField struct {
	// Name is the name attribute or, where NameIsID, the id of a field that has none.
	Name     string `json:"name,omitzero"`
	NameIsID bool   `json:"name_is_id,omitzero"`
	Label    string `json:"label,omitzero"`
	Type     string `json:"type"`
	Required bool   `json:"required,omitzero"`
	// Constraints holds attributes such as maxlength, pattern and autocomplete.
	Constraints map[string]string `json:"constraints,omitzero"`
	Options     []string          `json:"options,omitzero"`
}

// Transition is a way from one screen to another, or to a route that was not captured.
type Transition struct {
	From string `json:"from"`
	// To is a screen's id. Where it is empty, ToRoute names pages that are still pending.
	To      string `json:"to,omitzero"`
	ToRoute string `json:"to_route"`
	// Label is the link's or the submit button's own text.
	Label string `json:"label,omitzero"`
	Via   string `json:"via" jsonschema:"enum=navigation,enum=link,enum=form"`
	Refs  Refs   `json:"refs"`
}

// PageContent is a screen's own words, verbatim but for Mask.
type PageContent struct {
	ScreenID      string            `json:"screen_id"`
	URL           string            `json:"url"`
	Title         string            `json:"title"`
	Language      string            `json:"language,omitzero"`
	Description   string            `json:"description,omitzero"`
	Meta          map[string]string `json:"meta,omitzero"`
	Headings      []Heading         `json:"headings"`
	CallsToAction []string          `json:"calls_to_action"`
	KeyText       []string          `json:"key_text"`
	Navigation    []Link            `json:"navigation"`
	// StructuredData lists the types of the page's JSON-LD.
	StructuredData []string `json:"structured_data"`
	Refs           Refs     `json:"refs"`
}

// Heading is an h1 to h6.
type Heading struct {
	Level int    `json:"level"`
	Text  string `json:"text"`
}

// Link is a link's text and its absolute URL.
type Link struct {
	Text string `json:"text"`
	URL  string `json:"url"`
}
