package style

import (
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// Rule is a style rule, a keyframe or an at-rule of the project.
type Rule struct {
	// Within are the at-rules around it, outermost first.
	Within       []string
	Selectors    []string
	Declarations []Declaration
	// isUsedOnce is true for a rule that styles one line of code.
	isUsedOnce bool
}

// Declaration is a property and its value.
type Declaration struct {
	Name, Value string
	Important   bool
}

// print writes the kept rules, each beside the others that style the same thing.
func (c *compiler) print(kept []*keptRule, sheets *Sheets) {
	var values []string
	for _, r := range gather(kept) {
		out := Rule{Selectors: []string{r.selector.String()}, isUsedOnce: r.family != nil && r.family.uses == 1}
		for _, at := range append(slices.Clip(r.source.Within), r.widths) {
			if at != "" && !strings.HasPrefix(at, "@layer") && (!r.isDark || !strings.Contains(at, "prefers-color-scheme")) {
				out.Within = append(out.Within, c.atRule(at))
			}
		}
		out.Within = slices.DeleteFunc(out.Within, func(at string) bool { return at == "" })
		for _, d := range withoutNoBorder(r.decls) {
			values = append(values, d.Value)
			out.Declarations = append(out.Declarations, Declaration{d.Name, c.theme.Value(d.Name, tidyShorthand(d)), d.Important})
		}
		list := map[tier]*[]Rule{base: &sheets.Base, named: &sheets.Named}[r.tier]
		*list = append(*list, out)
	}
	sheets.Base, sheets.Named = shortest(sheets.Base), shortest(sheets.Named)
	sheets.NamedOnce = len(dom.Without(sheets.Named, func(r Rule) bool { return !r.isUsedOnce }))
	for _, k := range c.used {
		values = append(values, k.inline)
		for _, g := range k.groups {
			values = slices.AppendSeq(values, maps.Values(g.declarations))
		}
	}
	slices.Sort(values)
	c.printAtRules(strings.Join(slices.Compact(values), "\n"), sheets)
}

// gather moves each rule up to the earlier ones for the same thing, unless it would pass one that it must follow.
func gather(kept []*keptRule) (ordered []*keptRule) {
	type traits struct {
		subject, text string
		strength      int
		positions     map[int]bool
	}
	all := map[*keptRule]traits{}
	for _, r := range kept {
		t := traits{atRest(r.selector).String(), r.selector.String() + strings.Join(r.source.Within, ""), r.selector.Specificity(), map[int]bool{}}
		t.subject, _, _ = strings.Cut(t.subject, "::")
		for _, e := range r.hits {
			t.positions[e.position] = true
		}
		all[r] = t
	}
	mustFollow := func(r, earlier *keptRule) bool {
		meet := r.inProse && earlier.inProse || slices.ContainsFunc(r.hits, func(e *element) bool { return all[earlier].positions[e.position] })
		return r.tier == earlier.tier && all[r].strength == all[earlier].strength && r.pseudo == earlier.pseudo && meet && setsSame(r.rule, earlier.rule)
	}
	for i, r := range kept {
		at := len(ordered)
		// The selectors of one list stay together, if they are many.
		isListed := func(k int) bool {
			return k >= 0 && k < len(kept) && kept[k].source == r.source && slices.Equal(kept[k].decls, r.decls)
		}
		for k := len(ordered) - 1; k >= 0 && !isListed(i-1) && !isListed(i+1); k-- {
			other := ordered[k]
			isInList := k+1 < len(ordered) && ordered[k+1].source == other.source || k > 0 && ordered[k-1].source == other.source
			if other.tier == r.tier && all[other].subject == all[r].subject && !isInList && (at == len(ordered) || all[other].text == all[r].text) {
				if at = k + 1; all[other].text == all[r].text {
					break
				}
			}
			if mustFollow(r, other) {
				break
			}
		}
		ordered = slices.Insert(ordered, at, r)
	}
	return ordered
}

// setsSame reports whether two rules have a property in common.
func setsSame(a, b *rule) bool {
	return slices.ContainsFunc(a.decls, func(x *decl) bool {
		return x.live && slices.ContainsFunc(b.decls, func(y *decl) bool {
			return y.live && slices.ContainsFunc(x.longhands, func(name string) bool { return slices.Contains(y.longhands, name) })
		})
	})
}

// withoutNoBorder writes "border: none" as its author did, and not as the three declarations that the browser makes of it.
func withoutNoBorder(declarations []Declaration) (short []Declaration) {
	for i := 0; i < len(declarations); i++ {
		d, rest := declarations[i], declarations[i+1:]
		if border, isWidth := strings.CutSuffix(d.Name, "-width"); isWidth && d.Value == "medium" && len(rest) > 0 && rest[0].Name == border+"-style" && rest[0].Value == "none" {
			for d = (Declaration{border, "none", d.Important}); len(rest) > 0 && strings.HasPrefix(rest[0].Name, border+"-") && (rest[0].Value == "none" || rest[0].Value == "currentcolor"); rest = rest[1:] {
				i++
			}
		}
		short = append(short, d)
	}
	return short
}

// tidyShorthand leaves out what the browser adds to a shorthand when it writes it.
func tidyShorthand(d Declaration) string {
	idle := map[string]string{"animation": "ease 0s 1 normal none running", "transition": "ease 0s"}[d.Name]
	if idle == "" || strings.Contains(d.Value, "var(") {
		return d.Value
	}
	layers := css.Split(d.Value, ',')
	for i, layer := range layers {
		words := css.Words(layer)
		isDelayed := slices.ContainsFunc(words[1:], func(word string) bool {
			_, unit, ok := css.Dimension(word)
			return ok && strings.HasSuffix(unit, "s") && word != "0s"
		})
		words = slices.DeleteFunc(words, func(word string) bool {
			return slices.Contains(strings.Fields(idle), word) && (word != "0s" || !isDelayed) || word == "auto"
		})
		if layers[i] = strings.Join(words, " "); len(words) == 0 {
			layers[i] = "none"
		}
	}
	return strings.Join(layers, ", ")
}

// atRule writes a media query that is only about the width in its shortest form, or gives "" for one that always holds.
func (*compiler) atRule(at string) string {
	when, _ := conditionOf(at)
	if when.variant != "" || strings.Contains(at, "hover") {
		return at
	}
	var bounds []string
	if when.from > 0 {
		bounds = append(bounds, "(width >= "+css.Number(float64(when.from))+"px)")
	}
	if when.below > 0 {
		bounds = append(bounds, "(width < "+css.Number(float64(when.below))+"px)")
	}
	if bounds == nil {
		return ""
	}
	return "@media " + strings.Join(bounds, " and ")
}

// printAtRules keeps the fonts, keyframes and counter styles that the used values name.
func (c *compiler) printAtRules(used string, sheets *Sheets) {
	words := map[string]bool{}
	css.ReplaceWords(used, func(word string) string {
		words[word] = true
		return word
	})
	body, lower := c.bodies[0].cascade, strings.ToLower(used)
	convert := func(w *written, within ...string) (out Rule, ok bool) {
		out = Rule{Within: within, Selectors: css.Split(w.Selector, ',')}
		for _, d := range w.Declarations {
			value := c.Rewrite(d.Name, d.Value)
			if within != nil {
				value = c.theme.Value(d.Name, body.resolve(value, "", 0, ""))
			}
			if value == "" && d.Name == "src" {
				return out, false
			} else if value != "" {
				out.Declarations = append(out.Declarations, Declaration{Name: d.Name, Value: value})
			}
		}
		return out, len(out.Declarations) > 0
	}
	seen := map[string]bool{}
	for _, w := range c.atRules {
		kind, name, _ := strings.Cut(w.Selector, " ")
		isUsed := kind == "@page" || (kind == "@counter-style" && words[name])
		for _, d := range w.Declarations {
			isUsed = isUsed || (kind == "@font-face" && d.Name == "font-family" && strings.Contains(lower, strings.ToLower(css.Unquote(d.Value))))
		}
		if !isUsed || seen[keyOf(*w.Rule)] {
			continue
		}
		if out, ok := convert(w); ok {
			if seen[keyOf(*w.Rule)] = true; kind == "@font-face" {
				sheets.Fonts = addFace(sheets.Fonts, out)
			} else {
				sheets.AtRules = append(sheets.AtRules, out)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.keyframes)) {
		frames := map[string]bool{}
		for _, w := range c.keyframes[name] {
			if !words[name] || frames[w.Selector] {
				continue
			}
			if out, ok := convert(w, "@keyframes "+name); ok {
				frames[w.Selector], sheets.AtRules = true, append(sheets.AtRules, out)
			}
		}
	}
}

// addFace adds a font, or widens the weights of one that has the same file.
func addFace(faces []Rule, face Rule) []Rule {
	isWeight := func(d Declaration) bool { return d.Name == "font-weight" }
	at := slices.IndexFunc(face.Declarations, isWeight)
	for _, known := range faces {
		if at >= 0 && slices.Equal(dom.Without(known.Declarations, isWeight), dom.Without(face.Declarations, isWeight)) && len(known.Declarations) == len(face.Declarations) {
			weights := strings.Fields(strings.NewReplacer("normal", "400", "bold", "700").Replace(known.Declarations[at].Value + " " + face.Declarations[at].Value))
			known.Declarations[at].Value = strings.Join(slices.Compact([]string{slices.Min(weights), slices.Max(weights)}), " ")
			return faces
		}
	}
	return append(faces, face)
}
