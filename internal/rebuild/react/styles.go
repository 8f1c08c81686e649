package react

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/style"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// customVariants define the states that Tailwind does not know, or knows otherwise.
var customVariants = [][2]string{
	{"chosen", `:is([aria-selected="true"], [aria-pressed="true"]) &`},
	{"agreed", "form:has([data-consent]:checked) &"},
	{"data-open", `&[data-state="open"]`}, {"data-active", `&[data-state="active"]`}, {"current", `&[aria-current="page"]`},
}

const revealRule = `@media (prefers-reduced-motion: no-preference) {
  .` + dom.RevealClass + ` {
    animation: reveal linear;
    animation-timeline: view();
    animation-range: entry 0 entry 160px;
  }
}

@keyframes reveal {
  from {
    opacity: 0;
    translate: 0 24px;
  }
}
`

const sceneRule = `/* Sections that lie on top of one another give way in turn as the page is scrolled. */
.` + dom.SceneClass + ` {
  animation-name: leave;
  animation-fill-mode: both;
  animation-timeline: scroll(root);

  @supports not (animation-timeline: scroll()) {
    position: relative;
    animation-name: none;
  }
}

@keyframes leave {
  to {
    opacity: 0;
    visibility: hidden;
  }
}
`

// printStyles writes theme.css and layer.css. Tailwind's own reset is left out: the pages rest on the browser's defaults and the site's.
func (p *printer) printStyles() {
	s := p.Sheets
	imports := `@layer theme, base, components, utilities;

/* Tailwind without its reset, since the base rules below are this site's own. */
@import "tailwindcss/theme.css" layer(theme);
@import "tailwindcss/utilities.css" layer(utilities) source(".");
`
	if len(s.Named) > 0 {
		imports += "@import \"./layer.css\" layer(components);\n"
		p.files["src/layer.css"] = []byte(rules(s.Named, 0))
	}
	if len(s.Fonts) > 0 {
		imports += "@import \"./fonts.css\";\n"
		p.files["src/fonts.css"] = []byte(rules(s.Fonts, 0))
	}
	blocks := []string{imports}
	if len(s.Unclaimed) > 0 {
		line := "/* Classes of layer.css that are named like utilities. */\n"
		for _, class := range s.Unclaimed {
			line += "@source not inline(" + tsx.Quote(class) + ");\n"
		}
		blocks = append(blocks, line)
	}
	variants := "@custom-variant hover (&:hover);\n"
	if p.Theme.ByClass {
		variants += "@custom-variant dark (&:where(.dark, .dark *));\n"
	}
	for _, variant := range customVariants {
		if slices.Contains(s.Variants, variant[0]) {
			variants += "@custom-variant " + variant[0] + " (" + variant[1] + ");\n"
		}
	}
	blocks = append(blocks, variants, "@theme static {\n"+tokens(s)+"}\n")
	if len(s.Base) > 0 {
		blocks = append(blocks, "@layer base {\n"+rules(s.Base, 1)+"}\n")
	}
	if len(s.AtRules) > 0 {
		blocks = append(blocks, rules(s.AtRules, 0))
	}
	if p.reveals {
		blocks = append(blocks, revealRule)
	}
	if p.hasScenes {
		blocks = append(blocks, sceneRule)
	}
	p.files["src/theme.css"] = []byte(strings.Join(blocks, "\n"))
}

func tokens(s *style.Sheets) (text string) {
	group := ""
	for _, token := range s.Tokens {
		kind, _, _ := strings.Cut(token.Name[2:], "-")
		if group != "" && kind != group {
			text += "\n"
		}
		text, group = text+tsx.Declaration(1, token.Name, token.Value), kind
	}
	return text
}

// rules writes rules, with those that are in the same at-rule inside one block.
func rules(all []style.Rule, depth int) string {
	var blocks []string
	indent := strings.Repeat("  ", depth)
	for i := 0; i < len(all); i++ {
		r := all[i]
		if len(r.Within) == 0 {
			// The same selector at other widths stands inside its rule.
			var widths []style.Rule
			for ; i+1 < len(all) && len(all[i+1].Within) == 1 && strings.HasPrefix(all[i+1].Within[0], "@media") && slices.Equal(all[i+1].Selectors, r.Selectors); i++ {
				widths = append(widths, all[i+1])
			}
			blocks = append(blocks, rule(r, widths, depth))
			continue
		}
		var inner []style.Rule
		for ; i < len(all) && len(all[i].Within) > 0 && all[i].Within[0] == r.Within[0]; i++ {
			inner = append(inner, style.Rule{Within: all[i].Within[1:], Selectors: all[i].Selectors, Declarations: all[i].Declarations})
		}
		i--
		blocks = append(blocks, indent+strings.ReplaceAll(r.Within[0], ":-", ": -")+" {\n"+rules(inner, depth+1)+indent+"}\n")
	}
	return strings.Join(blocks, "\n")
}

func rule(r style.Rule, widths []style.Rule, depth int) string {
	var text strings.Builder
	for i, selector := range r.Selectors {
		end := ","
		if i == len(r.Selectors)-1 {
			end = " {"
		}
		text.WriteString(tsx.Selector(depth, selector, end))
	}
	for _, d := range r.Declarations {
		if d.Important {
			d.Value += " !important"
		}
		text.WriteString(tsx.Declaration(depth+1, d.Name, d.Value))
	}
	for _, inner := range widths {
		text.WriteString("\n" + rule(style.Rule{Selectors: inner.Within, Declarations: inner.Declarations}, nil, depth+1))
	}
	return text.String() + strings.Repeat("  ", depth) + "}\n"
}
