package style

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
)

// tier is where a rule ends up. A higher one beats a lower, whatever their specificity.
type tier int

const (
	base    tier = iota // in theme.css
	named               // in layer.css
	utility             // as classes on its elements
)

// written is one rule of the site, with its whole selector list.
type written struct {
	*snapshot.Rule
	// key is the same for rules that say the same.
	key        string
	shorthands map[string][]string
	// loads gives its place, from 1, in each list of sheets that has it. file is the address of its sheet, or "" for one in a page.
	loads map[string]int
	file  string
}

// rule is one selector of a written rule, or an element's own style.
type rule struct {
	source   *written
	id       int
	selector css.Selector
	pseudo   string
	// when is what its at-rules ask for.
	when               condition
	layer, specificity int
	decls              []*decl
	// own is true for a style attribute, and for the looks that attributes such as bgcolor give.
	own bool

	tier   tier
	family *family
	// hits are the elements that it may match. leaks is true if it would match on a page that does not load it.
	hits           []*element
	leaks, inProse bool
	// isDark is true where its media query became the class "dark".
	isDark bool
	// isRightToLeft says which sides its logical properties mean.
	isRightToLeft bool
}

// decl is a declaration.
type decl struct {
	snapshot.Declaration
	// longhands name the properties that it sets, by their physical names.
	longhands []string
	// live is true if it wins somewhere. resolved is its value with variables filled in, unless that varies by element.
	live, varies bool
	resolved     string
}

func (d *decl) isVariable() bool { return strings.HasPrefix(d.Name, "--") }

// unlayered is the layer of the rules that are in none, which beat all others.
const unlayered = 1 << 20

// addWritten files a rule of the site: a style rule in the index, and an at-rule for when something refers to it.
func (c *compiler) addWritten(w *written) {
	when, layer, isDark := condition{}, unlayered, false
	if name, isStatement := strings.CutPrefix(w.Selector, "@layer "); isStatement {
		c.layerOf(name)
		return
	}
	for _, at := range w.Within {
		if name, isFrame := strings.CutPrefix(at, "@keyframes "); isFrame {
			c.keyframes[name] = append(c.keyframes[name], w)
			return
		} else if name, isLayer := strings.CutPrefix(at, "@layer"); isLayer {
			layer = min(layer, c.layerOf(strings.TrimSpace(name)))
			continue
		}
		if c.site.Pages[0].Tree.Viewport != "" { // without one, a phone's window is wider than the phone
			at = strings.ReplaceAll(at, "device-width", "width")
		}
		inner, holds := conditionOf(at)
		if when, holds = when.and(inner, holds); !holds {
			return
		}
		isDark = isDark || (c.DarkByClass && inner.variant == "dark")
	}
	if strings.HasPrefix(w.Selector, "@") {
		c.atRules = append(c.atRules, w)
		return
	}
	for _, selector := range withFocus(w, css.ParseSelectors(w.Selector)) {
		selector = selector.Map(func(part css.Simple) []css.Simple { return []css.Simple{c.Rename(part)} })
		for _, r := range c.byDirection(rule{source: w, selector: selector, pseudo: selector.Pseudo(), when: when, layer: layer, specificity: selector.Specificity(), isDark: isDark}) {
			c.count++
			r.id, c.rules = c.count, append(c.rules, r)
			c.index.add(r)
		}
	}
}

// submenu matches a selector for a list that shows while its item is hovered.
var submenu = regexp.MustCompile(`(?i)(^|[ >])(li|[\w.-]*(item|menu|nav|drop)[\w-]*)[\w.-]*:hover[ >]+(ul|[\w.-]*(sub|menu|drop|child)[\w-]*)$`)

// withFocus lets a keyboard open the menus that the site opened only under a pointer.
func withFocus(w *written, selectors []css.Selector) []css.Selector {
	shows := slices.ContainsFunc(w.Declarations, func(d snapshot.Declaration) bool { return d.Name == "display" || d.Name == "visibility" })
	if !shows || strings.Contains(w.Selector, ":focus") {
		return selectors
	}
	for _, selector := range css.Split(w.Selector, ',') {
		if submenu.MatchString(selector) {
			selectors = append(selectors, css.ParseSelectors(strings.Replace(selector, ":hover", ":focus-within", 1))...)
		}
	}
	return selectors
}

func (c *compiler) layerOf(name string) int {
	if !slices.Contains(c.layers, name) {
		c.layers = append(c.layers, name)
	}
	return slices.Index(c.layers, name)
}

// declarations returns a rule's own copies, made when it first matches.
func (c *compiler) declarations(r *rule) []*decl {
	if r.decls == nil {
		r.decls = []*decl{}
		for _, written := range r.source.Declarations {
			if d := c.newDecl(r, written, r.source.shorthands[written.Name]); d != nil {
				r.decls = append(r.decls, d)
			}
		}
	}
	return r.decls
}

// touchingCalls matches where a minifier has taken out a space, which a browser puts back only in values with no variable.
var touchingCalls = regexp.MustCompile(`\)([a-zA-Z\d])`)

func (c *compiler) newDecl(r *rule, written snapshot.Declaration, longhands []string) *decl {
	// A variable may be empty on purpose, as the parts of Tailwind 3's filters are.
	if isLost := written.Value == "" && !strings.HasPrefix(written.Name, "--"); isLost || isObsolete(written.Name) || strings.Contains(written.Value, "javascript:") {
		return nil
	}
	if !strings.ContainsAny(written.Value, `"'`) {
		written.Value = touchingCalls.ReplaceAllString(written.Value, ") $1")
	}
	c.inheritsSizing = c.inheritsSizing || (written.Name == "box-sizing" && written.Value == "inherit")
	c.mayRunLeft = c.mayRunLeft || (written.Name == "direction" && written.Value == "rtl")
	d := &decl{Declaration: written, longhands: slices.Clone(longhands)}
	if len(longhands) == 0 {
		d.longhands = []string{written.Name}
	}
	for i, name := range d.longhands {
		d.longhands[i] = physical(name, r.isRightToLeft)
	}
	d.Value, d.Parts = c.Rewrite(d.Name, d.Value), slices.Clone(d.Parts)
	for i, part := range d.Parts {
		d.Parts[i] = c.Rewrite(d.longhands[i], part)
	}
	return d
}

var plainTransform = regexp.MustCompile(`(^|[ ;])transform:`)

// ownRule makes a rule of an element's own declarations. Elements that have the same share it.
func (c *compiler) ownRule(text, pseudo string, layer int, page *dom.Page) *rule {
	isFromRight := c.rightToLeft
	if c.runsBothWays && strings.Contains(text, "-inline") {
		isFromRight = isRightToLeft(page)
	}
	key := fmt.Sprint(layer, isFromRight, pseudo, " ", text)
	if c.ownRules[key] == nil {
		c.count++
		r := &rule{source: &written{Rule: &snapshot.Rule{}}, id: c.count, pseudo: pseudo, layer: layer, own: true, tier: utility, decls: []*decl{}, isRightToLeft: isFromRight}
		for _, part := range css.Split(text, ';') {
			name, value, _ := strings.Cut(part, ":")
			value, important := strings.CutSuffix(strings.TrimSpace(value), "!important")
			if name = strings.TrimSpace(name); !strings.HasPrefix(name, "--") {
				name = strings.ToLower(name)
			}
			if _, _, isLength := css.Dimension(strings.TrimSpace(value)); isLength {
				value = strings.ToLower(value)
			}
			if name == "transform-style" || (name == "-webkit-transform" && plainTransform.MatchString(text)) {
				continue // an animation library sets these on all that it may move
			} else if name == "transform" {
				value = withoutIdentities(value)
			}
			if d := c.newDecl(r, snapshot.Declaration{Name: name, Value: strings.TrimSpace(value), Important: important}, longhandsOf(name)); d != nil && css.Name(name) == name {
				r.decls = append(r.decls, d)
			}
		}
		c.ownRules[key] = r
	}
	return c.ownRules[key]
}

// withoutIdentities leaves of a script's transform the steps that move something.
func withoutIdentities(transform string) string {
	return cmp.Or(strings.Join(slices.DeleteFunc(css.Words(transform), tailwind.IsIdentity), " "), transform)
}
