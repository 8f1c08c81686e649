// Package page extracts the element objects of a page: its controls, the text
// that labels each, whether a visitor sees it, and XPaths that find it.
package page

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// Page is a document with its elements.
type Page struct {
	Root *html.Node
	// Elements are the document's own, and then those of its frames.
	Elements []*form.Element
	// Path holds an XPath for each iframe on the way to the document.
	Path []string

	frames       []*Page
	formCount    int // with those of the frames
	instructions []string
	ordered      []*html.Node // the controls, in document order
	nodes        map[*form.Element]*html.Node
	hosts        map[*html.Node]*html.Node // of the nodes in shadow roots
	roles        []*html.Node              // those that may be the handles of drawn controls
	popups       map[*html.Node]bool
	drawn        map[*html.Node]*Drawn // by each of its nodes

	rendered *Rendered
	sheet    *sheet
	looks    map[*html.Node]form.Look
	order    map[*html.Node]int
	ids      map[scopedID]*html.Node
	labels   map[scopedID][]*html.Node // by their for attribute
	byTag    map[string][]*html.Node   // the tags that an element can have, in document order
	attrs    map[attrKey][]*html.Node
	texts    []*html.Node
	byText   map[textKey][]*html.Node
	controls map[*html.Node]int // how many controls a node is or holds
	fields   map[*html.Node]int // how many of them are boxes and lists
	forms    map[*html.Node]int
	owners   map[*html.Node]*html.Node
	read     map[*html.Node]string
	elements map[*html.Node]*form.Element
}

// Rendered is what a browser knows of a document beyond its tree.
type Rendered struct {
	Looks   map[*html.Node]form.Look
	Owners  map[*html.Node]*html.Node    // the form of each control that has one
	Hosts   map[*html.Node]*html.Node    // the host of each node in a shadow root
	Options map[*html.Node][]form.Option // what each drawn list offered when it was opened
}

// Read extracts the elements of an HTML file; "-" is stdin.
func Read(path string) (*Page, error) {
	data, err := textfile.Read(path, form.MaxFileBytes)
	if err != nil {
		return nil, err
	}
	p, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}

// Parse extracts the elements of an HTML document. UTF-8 is taken as such
// whatever it declares, since saving a page often leaves the declaration stale.
func Parse(data []byte) (*Page, error) {
	if encoding, name, _ := charset.DetermineEncoding(data, ""); !utf8.Valid(data) || name == "iso-2022-jp" {
		if !bytes.Contains(bytes.ToLower(data[:min(len(data), 1024)]), []byte("charset")) {
			return nil, errors.New(`it is not UTF-8, and its first 1024 bytes declare no encoding; save it as UTF-8 or add <meta charset="...">`)
		}
		data, _ = encoding.NewDecoder().Bytes(data) // these decoders replace, never fail
	}
	return parseDocument(bytes.NewReader(data), 0)
}

func parseDocument(source io.Reader, depth int) (*Page, error) {
	root, err := html.Parse(source)
	if err != nil {
		return nil, err
	}
	p, err := New(root, nil)
	if err != nil {
		return nil, err
	}
	return p, p.embedWritten(depth)
}

// New extracts the elements under root. Without a rendering, looks come from
// the document's own styles and from conventional class names.
func New(root *html.Node, rendered *Rendered) (*Page, error) {
	p := &Page{
		Root: root, rendered: rendered, looks: map[*html.Node]form.Look{}, order: map[*html.Node]int{},
		ids: map[scopedID]*html.Node{}, labels: map[scopedID][]*html.Node{}, byTag: map[string][]*html.Node{},
		attrs: map[attrKey][]*html.Node{}, byText: map[textKey][]*html.Node{}, controls: map[*html.Node]int{},
		fields: map[*html.Node]int{}, forms: map[*html.Node]int{}, owners: map[*html.Node]*html.Node{},
		read: map[*html.Node]string{}, elements: map[*html.Node]*form.Element{},
		nodes: map[*form.Element]*html.Node{}, hosts: map[*html.Node]*html.Node{}, popups: map[*html.Node]bool{}, drawn: map[*html.Node]*Drawn{},
	}
	if rendered != nil {
		p.hosts = rendered.Hosts
	}
	p.index()
	p.findDrawn()
	p.indexControls()
	if len(p.ordered) > form.MaxElements {
		return nil, fmt.Errorf("its %d controls are more than the limit of %d", len(p.ordered), form.MaxElements)
	}
	p.findOwners()
	p.formCount, p.instructions = len(p.forms), p.findInstructions()
	for i, n := range p.ordered {
		e := p.describe(n)
		e.Index = i + 1
		p.Elements, p.elements[n], p.nodes[e] = append(p.Elements, e), e, n
	}
	return p, nil
}

func (p *Page) index() {
	var styles strings.Builder
	for n := range p.Root.Descendants() {
		p.order[n] = len(p.order)
		switch {
		case n.Type == html.TextNode && n.Parent.Data == "style":
			if htmltree.Keyword(n.Parent, "media") != "print" {
				styles.WriteString(n.Data)
			}
		case n.Type == html.TextNode && n.Parent.Data != "script" && n.Parent.Namespace == "":
			if text := normalize(n.Data); text != "" {
				key := textKey{n.Parent.Data, text}
				p.texts, p.byText[key] = append(p.texts, n), append(p.byText[key], n)
			}
		case n.Type == html.ElementNode && n.Namespace == "":
			p.indexElement(n)
		}
	}
	if p.rendered == nil {
		p.sheet = parseSheet(styles.String())
	}
}

func (p *Page) indexElement(n *html.Node) {
	if id := htmltree.Attr(n, "id"); id != "" && p.byID(n, id) == nil {
		p.ids[p.scoped(n, id)] = n
	}
	if OpensList(n) || role(n) == "radio" || role(n) == "checkbox" {
		p.roles = append(p.roles, n)
	}
	switch n.Data {
	case "template":
		p.openTemplate(n)
	case "form":
		p.forms[n] = len(p.forms) + 1
	case "label":
		if id := htmltree.Attr(n, "for"); id != "" {
			p.labels[p.scoped(n, id)] = append(p.labels[p.scoped(n, id)], n)
		}
	}
	p.byTag[n.Data] = append(p.byTag[n.Data], n)
}

func (p *Page) indexControls() {
	for n := range p.Root.Descendants() {
		if n.Type == html.ElementNode && n.Namespace == "" && p.isControl(n) {
			p.indexControl(n)
		}
	}
	// What a drawn list shows changes, so it anchors no XPath.
	p.texts = slices.DeleteFunc(p.texts, p.inDrawnList)
}

func (p *Page) inDrawnList(n *html.Node) bool {
	return p.drawn[n] != nil && p.drawn[n].kind == form.DrawnList
}

// typeOf returns the type of the element that n becomes.
func (p *Page) typeOf(n *html.Node) string {
	if d := p.drawn[n]; d != nil && n == d.Handle {
		return d.kind
	}
	return typeOf(n)
}

func (p *Page) indexControl(n *html.Node) {
	p.ordered = append(p.ordered, n)
	e := form.Element{Tag: n.Data, Type: p.typeOf(n), Attributes: form.Attributes{"role": role(n)}}
	for a := n; a != nil; a = a.Parent {
		// A button between a label and its box, such as 住所検索, parts nothing.
		if !e.IsButton() {
			p.controls[a]++
		}
		if e.IsBox() || e.IsList() {
			p.fields[a]++
		}
	}
}

// longestCaption is the most bytes that a link may say and still be a button.
const longestCaption = 90

func (p *Page) isControl(n *html.Node) bool {
	if d := p.drawn[n]; d != nil {
		return n == d.control
	}
	switch n.Data {
	case "input":
		return typeOf(n) != "hidden"
	case "select", "textarea", "button":
		return true
	case "a", "div", "span", "p", "img", "li":
		href := htmltree.Keyword(n, "href")
		pressed := htmltree.Has(n, "onclick") || htmltree.Keyword(n, "role") == "button"
		if n.Data == "a" {
			pressed = pressed || href == "" || href[0] == '#' || strings.HasPrefix(href, "javascript:")
		}
		if !pressed {
			names := strings.ToLower(htmltree.Attr(n, "class") + " " + htmltree.Attr(n, "id"))
			styled := strings.Contains(names, "btn") || strings.Contains(names, "button") || strings.Contains(names, "submit") || strings.Contains(names, "send")
			pressed = styled && (n.Data == "a" && len(p.fields) > 0 || htmltree.First(n, "a") == nil)
		}
		if !pressed || htmltree.First(n, "input", "button", "select", "textarea") != nil || htmltree.Closest(n, "button", "label") != nil {
			return false
		}
		if last := len(p.ordered) - 1; last >= 0 && holds(p.ordered[last], n) {
			return false
		}
		caption := p.caption(n)
		if caption == "" {
			return vocab.Buttons.ScanCode(vocab.Words(htmltree.Attr(n, "onclick"))).Has("send")
		}
		return len(caption) <= longestCaption && vocab.Buttons.Has(caption, "send", "confirm")
	}
	return false
}

func holds(outer, inner *html.Node) bool {
	for n := inner; n != nil; n = n.Parent {
		if n == outer {
			return true
		}
	}
	return false
}

// A browser shows an input of any other type as a text box.
var inputTypes = strings.Fields("button checkbox color date datetime-local email file hidden image month number password radio range reset search submit tel time url week")

func typeOf(n *html.Node) string {
	switch kind := htmltree.Keyword(n, "type"); {
	case n.Data == "input" && !slices.Contains(inputTypes, kind):
		return "text"
	case n.Data == "button" && kind == "":
		return "submit"
	case n.Data == "input" || n.Data == "button":
		return kind
	}
	return ""
}

// findOwners gives each control its form. A <form> opened between table rows
// is left empty by the parser, and owns the controls that follow it.
func (p *Page) findOwners() {
	forms := p.byTag["form"]
	for _, n := range p.ordered {
		owner := htmltree.Closest(n, "form")
		if named := p.byID(n, htmltree.Attr(n, "form")); named != nil && named.Data == "form" {
			owner = named
		}
		if p.rendered != nil && p.rendered.Owners[n] != nil {
			owner = p.rendered.Owners[n]
		}
		if at := p.firstAfter(forms, n); owner == nil && at > 0 && p.controls[forms[at-1]] == 0 && htmltree.Is(forms[at-1].Parent, "table", "tbody", "tr") {
			owner = forms[at-1]
		}
		p.owners[n] = owner
	}
}

// firstAfter returns the position in nodes of the first one that starts after n does.
func (p *Page) firstAfter(nodes []*html.Node, n *html.Node) int {
	at, _ := slices.BinarySearchFunc(nodes, p.order[n]+1, func(m *html.Node, want int) int { return p.order[m] - want })
	return at
}

// ElementOf returns the element that n is, or is the label or a drawn part of, or nil.
func (p *Page) ElementOf(n *html.Node) *form.Element {
	if htmltree.Is(n, "label") {
		n = p.labelled(n)
	}
	if d := p.drawn[n]; d != nil {
		n = d.control
	}
	return p.elements[n]
}
