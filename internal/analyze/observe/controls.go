package observe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// How many links, and how many other controls, a screen lists.
const (
	maxLinkControls  = 40
	maxOtherControls = 60
)

// Controls are a page's interactive elements. Count includes those past the limits.
type Controls struct {
	Count int                 `json:"count"`
	List  []blueprint.Element `json:"list"`
}

var controls = define("layout-controls", blueprint.SectionScreens, ofSurveyor((*surveyor).controls))

var (
	controlRoles = strings.Fields("link button textbox searchbox checkbox radio switch combobox listbox slider spinbutton tab menuitem")
	inputRoles   = map[string]string{
		"hidden": "", "submit": "button", "button": "button", "reset": "button", "image": "button", "file": "button",
		"checkbox": "checkbox", "radio": "radio", "range": "slider", "number": "spinbutton", "search": "searchbox",
	}
	tagRoles = map[string]string{"button": "button", "summary": "button", "select": "combobox", "textarea": "textbox"}
)

// controlRole is n's ARIA role if it is a control, and else "".
func controlRole(n *html.Node) string {
	if role := htmltree.Keyword(n, "role"); slices.Contains(controlRoles, role) {
		return role
	}
	switch {
	case htmltree.Is(n, "a") && htmltree.Has(n, "href"):
		return "link"
	case htmltree.Is(n, "input"):
		if role, known := inputRoles[htmltree.Keyword(n, "type")]; known {
			return role
		}
		return "textbox"
	case n.Type == html.ElementNode:
		return tagRoles[n.Data]
	}
	return ""
}

// isButton reports whether n is a button, or a link that is dressed as one.
func (p *page) isButton(n *html.Node) bool {
	switch controlRole(n) {
	case "button":
		return n.Data != "summary" && (n.Data != "a" || named(n, "btn", "button") || p.color(n, "background-color") != "")
	case "link":
		b := p.box(n)
		padded := p.style(n, "padding-left") != "0px" || strings.HasSuffix(p.style(n, "display"), "flex")
		return named(n, "btn", "button", "cta") || b != nil && b.Height >= 24 && b.Height <= 90 && b.Width <= 480 && padded && p.color(n, "background-color") != ""
	}
	return false
}

func (v *surveyor) controls() Controls {
	var c Controls
	listed, styled := map[bool]int{}, map[string]bool{}
	for n := range v.body.Descendants() {
		role := controlRole(n)
		if l := v.looks[n]; role == "" && l != nil && l.Clickable && l.shown && n.Data != "label" && v.style(n, "cursor") == "pointer" && v.style(n.Parent, "cursor") != "pointer" {
			role = "button" // made one by a script's listener
		}
		// A menu button may exist on the phone alone.
		if role == "" || !v.shown(n) && (role != "button" || listed[false] == maxOtherControls || v.mobileBox(n) == nil) {
			continue
		}
		c.Count++
		plainLink := role == "link" && !v.isButton(n)
		if plainLink && listed[true] == maxLinkControls || !plainLink && listed[false] == maxOtherControls {
			continue
		}
		listed[plainLink]++
		e := v.describe(n, "k", len(c.List), role, controlStyle)
		e.Name, e.Disabled = v.name(n), htmltree.Has(n, "disabled") || htmltree.Keyword(n, "aria-disabled") == "true"
		if text := v.text(n, labelLength); v.label(n) != "" && text != e.Name {
			e.Text = text
		}
		if href := htmltree.Attr(n, "href"); href != "" && href != "#" {
			if u, err := weburl.Resolve(v.base, href); err == nil {
				e.Href = blueprint.MaskURL(u.String())
			}
		}
		// Only the first control of each look carries the style.
		if look := fmt.Sprint(e.Style); styled[look] {
			e.Style = nil
		} else {
			styled[look] = true
		}
		c.List = append(c.List, e)
	}
	return c
}

// label is the name that n's ARIA attributes give it.
func (p *page) label(n *html.Node) string {
	if id, _, _ := strings.Cut(htmltree.Attr(n, "aria-labelledby"), " "); id != "" && p.byID(id) != nil {
		return p.text(p.byID(id), labelLength)
	}
	return clip(htmltree.Attr(n, "aria-label"), labelLength)
}

// name is n's accessible name: the browser's, or else an approximation from the markup.
func (p *page) name(n *html.Node) string {
	if l := p.looks[n]; l != nil && l.Name != "" {
		return clip(strings.Map(dropIcon, p.withoutIcons(l.Name, n)), labelLength)
	}
	if label := p.label(n); label != "" {
		return label
	}
	name := ""
	switch {
	case n.Data == "input" && controlRole(n) == "button":
		name = cmp.Or(htmltree.Attr(n, "value"), htmltree.Attr(n, "alt"))
	case htmltree.Is(n, "input", "select", "textarea"):
		name = cmp.Or(p.fieldLabel(n), htmltree.Attr(n, "placeholder"))
	default:
		if name = p.text(n, labelLength); name == "" {
			if img := htmltree.First(n, "img"); img != nil {
				name = htmltree.Attr(img, "alt")
			}
		}
	}
	return clip(cmp.Or(name, htmltree.Attr(n, "title")), labelLength)
}

// dropIcon removes the private-use characters of icon fonts.
func dropIcon(r rune) rune {
	if r >= 0xe000 && r <= 0xf8ff {
		return -1
	}
	return r
}
