package style

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/colour"
	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

// A custom property is filled in where it is used, unless its value changes while a page is shown.

const (
	// maxValueLength stops custom properties that name each other, and so may double at each step.
	maxValueLength   = 100_000
	maxVariableDepth = 24
	invalid          = "\x00"
)

// resolve fills in the variables of a value.
func (k *cascade) resolve(value, pseudo string, width int, variant string) string {
	if !strings.Contains(value, "var(") {
		return value
	}
	if value = k.substitute(value, pseudo, width, variant, 0); strings.Contains(value, invalid) || strings.TrimSpace(value) == "" {
		return "unset"
	}
	return simplify(idleSpaces.Replace(strings.Join(strings.Fields(value), " ")))
}

var (
	idleSpaces  = strings.NewReplacer("( ", "(", " )", ")", " ,", ",")
	product     = regexp.MustCompile(`^(-?[\d.]+)([a-z%]*) ?([*/]) ?(-?[\d.]+)([a-z%]*)$`)
	difference  = regexp.MustCompile(`^([\d.]+) - ([\d.]+)$`)
	translucent = regexp.MustCompile(`^in \w+, ?(.+) ([\d.]+)%, ?transparent$`)
)

// simplify works out what frameworks write as sums over their variables: calc(0.25rem * 3), or a colour mixed with nothing.
func simplify(value string) string {
	return css.ReplaceCalls(value, func(name string) bool { return name == "calc" || name == "color-mix" }, func(name, args string) string {
		args = simplify(args)
		if found := product.FindStringSubmatch(args); found != nil && (found[5] == "" || (found[2] == "" && found[3] == "*")) {
			a, _, _ := css.Dimension(found[1])
			if b, _, _ := css.Dimension(found[4]); found[3] == "*" {
				return css.Number(a*b) + found[2] + found[5]
			} else if b != 0 {
				return css.Number(a/b) + found[2]
			}
		} else if found := difference.FindStringSubmatch(args); found != nil {
			a, _, _ := css.Dimension(found[1])
			b, _, _ := css.Dimension(found[2])
			return css.Number(a - b)
		} else if _, _, isPlain := css.Dimension(args); isPlain {
			return args
		} else if found := translucent.FindStringSubmatch(args); found != nil {
			percent, _, _ := css.Dimension(found[2])
			if c, ok := colour.Parse(found[1]); ok {
				c.A = uint8(math.Round(float64(c.A) * min(percent, 100) / 100))
				return c.Hex()
			} else if percent >= 100 {
				return found[1]
			}
		}
		return name + "(" + args + ")"
	})
}

func (k *cascade) substitute(value, pseudo string, width int, variant string, depth int) string {
	return css.ReplaceCalls(value, css.Named("var"), func(_, args string) string {
		name, fallback, hasFallback := strings.Cut(args, ",")
		name = strings.TrimSpace(name)
		if depth > maxVariableDepth {
			return invalid
		}
		found := k.variable(name, pseudo, width, variant, depth+1)
		switch isSet := !strings.Contains(found, invalid) && len(found) < maxValueLength; {
		case k.changing[name] && (isSet || !hasFallback):
			return "var(" + cmp.Or(k.tokens[name], name) + ")"
		case k.changing[name]:
			return "var(" + cmp.Or(k.tokens[name], name) + ", " + strings.ReplaceAll(k.substitute(strings.TrimSpace(fallback), pseudo, width, variant, depth+1), invalid, "") + ")"
		case isSet:
			return found + " " // a minifier leaves none after var()
		case hasFallback:
			return k.substitute(strings.TrimSpace(fallback), pseudo, width, variant, depth+1) + " "
		}
		return invalid
	})
}

func (k *cascade) variable(name, pseudo string, width int, variant string, depth int) string {
	registered, isRegistered := k.registered[name]
	for on := k; on != nil; {
		if e, ok := on.winner(propertyKey{pseudo, name}, width, variant, nil); ok && e.decl.Value == "initial" {
			break
		} else if ok && e.decl.Value != "inherit" && e.decl.Value != "unset" {
			return on.substitute(e.decl.Value, pseudo, width, variant, depth)
		}
		if isRegistered && !registered.inherits {
			break
		} else if pseudo == "" {
			on = on.parent
			if variant != "not-dark" { // any other state is the element's own
				variant = ""
			}
		}
		pseudo = ""
	}
	return cmp.Or(registered.initial, invalid)
}

// registration is what an @property rule says.
type registration struct {
	initial  string
	inherits bool
}

func (c *compiler) readRegistrations() {
	for _, w := range c.atRules {
		if name, ok := strings.CutPrefix(w.Selector, "@property "); ok {
			var r registration
			for _, d := range w.Declarations {
				if d.Name == "initial-value" {
					r.initial = d.Value
				}
				r.inherits = r.inherits || (d.Name == "inherits" && d.Value == "true")
			}
			isLength := func(d snapshot.Declaration) bool { return d.Name == "syntax" && strings.Contains(d.Value, "<length") }
			if r.initial == "0" && slices.ContainsFunc(w.Declarations, isLength) {
				r.initial = "0px" // a sum needs the unit
			}
			c.registered[name] = r
		}
	}
}

var variableName = regexp.MustCompile(`var\(\s*(--[^\s,)]+)`)

func variablesIn(value string) (names []string) {
	if strings.Contains(value, "var(") {
		for _, found := range variableName.FindAllStringSubmatch(value, -1) {
			names = append(names, found[1])
		}
	}
	return names
}

// findChanging finds the variables that a theme, the window's width or an ancestor's state changes.
func (c *compiler) findChanging() {
	roots := map[string]string{}
	for _, k := range c.used {
		isRoot := k.tag == "html" || k.tag == "body"
		for key, entries := range k.live {
			for _, e := range entries {
				isThemed := strings.Contains(e.variant, "dark") && !strings.HasPrefix(key.name, "--tw-")
				if e.decl.isVariable() && ((e.variant == unsayable && !strings.HasPrefix(key.name, "--tw-")) || isThemed || (isRoot && e.from+e.below > 0)) {
					c.changing[key.name] = true
				}
				if e.decl.isVariable() && isRoot && (e.variant == "" || e.variant == "not-dark") {
					roots[key.name] = ""
				}
			}
		}
	}
	body := c.bodies[0].cascade
	for _, name := range slices.Sorted(maps.Keys(roots)) {
		changing := c.changing
		c.changing = nil
		light, isColour := colour.Parse(body.resolve("var("+name+")", "", c.site.Pages[0].Tree.DesktopWidth, "not-dark"))
		if c.changing = changing; !isColour && !changing[name] {
			continue
		}
		words := variableWords(name, c.OnlyCommon)
		if changing[name] && isColour {
			c.lights[name] = themedColour{words, light}
		} else if hint := c.theme.Hints[light]; isColour && words != "" && (hint == "" || len(words) < len(hint)) && len(strings.Fields(words)) <= 2 {
			c.theme.Hints[light] = words
		}
	}
}

type themedColour struct {
	words string
	light colour.Colour
}

var variablePrefix = regexp.MustCompile(`^--(bs|tblr|ifm|md|wp--preset|e-global|tw|el|mat|mdc|vk|ast|aw|token)?-*`)

// variableWords is what the author called a colour: "--bs-primary-color" is "primary".
func variableWords(name string, onlyCommon bool) string {
	name = variablePrefix.ReplaceAllString(name, "")
	if naming.IsGenerated(name) || name == "" || (onlyCommon && !naming.IsCommon(name)) {
		return ""
	}
	words := slices.DeleteFunc(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '-' || r == '_' }), func(word string) bool {
		return slices.Contains([]string{"color", "colour", "clr", "c", "other", "extra"}, word) || css.Name("a"+word) != "a"+word || word[0] > 'z'
	})
	if len(words) == 0 || words[0][0] < 'a' {
		return ""
	}
	// A utility begins with bg- or text- itself.
	words[0] = cmp.Or(map[string]string{"bg": "surface", "background": "surface", "text": "ink", "font": "ink"}[words[0]], words[0])
	return strings.Join(words, " ")
}

// resolveDeclarations gives each declaration that wins somewhere its one value, if it has one.
func (c *compiler) resolveDeclarations() {
	for _, k := range c.used {
		done, variants := map[*decl]bool{}, k.variants()
		for key, entries := range k.live {
			for _, e := range entries {
				d := e.decl
				if done[d] || (!d.isVariable() && k.isIdle(key, e)) {
					continue
				}
				if d.live, done[d] = true, true; !strings.Contains(d.Value, "var(") {
					d.resolved = d.Value
					continue
				}
				for _, width := range k.edges {
					for _, variant := range variants {
						if when, holds := e.and(condition{variant, width, width + 1}, true); holds && !d.varies {
							value := k.resolve(d.Value, e.rule.pseudo, width, when.variant)
							d.varies, d.resolved = d.resolved != "" && d.resolved != value, value
						}
					}
				}
			}
		}
	}
}

// variants lists "" and the states in which something changes.
func (k *cascade) variants() []string {
	variants := []string{""}
	for _, m := range k.matches {
		if m.variant != unsayable && !slices.Contains(variants, m.variant) {
			variants = append(variants, m.variant)
		}
	}
	return variants
}
