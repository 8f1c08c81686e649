package diagram

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Mermaid returns the diagram's source. Ids are ours, so a site's text appears only inside labels.
func (d *Diagram) Mermaid() string {
	var b strings.Builder
	header := map[Form]string{Flow: "flowchart LR", Sequence: "sequenceDiagram", Entities: "erDiagram"}[d.Form]
	fmt.Fprintf(&b, "%s\n  %%%% blueprint-diagram: %s\n", header, d.Slug)
	switch d.Form {
	case Flow:
		d.flowSource(&b)
	case Sequence:
		d.sequenceSource(&b)
	case Entities:
		d.entitySource(&b)
	}
	return b.String()
}

var classStyles = []struct {
	class Class
	style string
}{
	{Fact, "fill:#e6f4ef,stroke:#17795e,color:#11221d"},
	{Inference, "fill:#efecfd,stroke:#6248d0,color:#1d1836"},
	{Gap, "fill:#fdf3e0,stroke:#9a6200,color:#2e2108,stroke-dasharray:4 3"},
}

func (d *Diagram) flowSource(b *strings.Builder) {
	members := func(group, indent string) {
		for i, n := range d.Nodes {
			if n.Group != group {
				continue
			}
			text := label(n.Title, maxLines*labelColumns)
			if n.Note != "" {
				text += "<br/>" + label(n.Note, maxLines*labelColumns)
			}
			fmt.Fprintf(b, "%sn%d[\"%s\"]", indent, i, text)
			if n.Class != "" {
				b.WriteString(":::" + string(n.Class))
			}
			b.WriteByte('\n')
		}
	}
	members("", "  ")
	for i, group := range d.groups() {
		fmt.Fprintf(b, "  subgraph g%d[\"%s\"]\n", i, label(group, labelColumns))
		members(group, "    ")
		b.WriteString("  end\n")
	}
	for _, e := range d.Edges {
		arrow := "-->"
		if e.Dashed {
			arrow = "-.->"
		}
		if e.Both {
			arrow = "<" + arrow
		}
		if e.Label != "" {
			arrow += `|"` + label(e.Label, labelColumns) + `"|`
		}
		fmt.Fprintf(b, "  n%d %s n%d\n", e.From, arrow, e.To)
	}
	for _, c := range classStyles {
		fmt.Fprintf(b, "  classDef %s %s\n", c.class, c.style)
	}
}

func (d *Diagram) sequenceSource(b *strings.Builder) {
	for i, n := range d.Nodes {
		fmt.Fprintf(b, "  participant n%d as %s\n", i, label(n.Title, labelColumns))
	}
	for _, e := range d.Edges {
		arrow := "->>"
		if e.Refused {
			arrow = "--x"
		} else if e.Dashed {
			arrow = "-->>"
		}
		fmt.Fprintf(b, "  n%d%sn%d: %s\n", e.From, arrow, e.To, label(e.Label, 2*messageColumns))
	}
}

func (d *Diagram) entitySource(b *strings.Builder) {
	for i, n := range d.Nodes {
		fmt.Fprintf(b, "  n%d[\"%s\"]", i, label(n.Title, labelColumns))
		if len(n.Fields) > 0 {
			b.WriteString(" {\n")
			for _, f := range n.Fields {
				name := word(f.Name)
				b.WriteString(strings.TrimRight(fmt.Sprintf("    %s %s %s", word(f.Type), name, f.Key), " "))
				if name != f.Name {
					fmt.Fprintf(b, ` "%s"`, label(f.Name, messageColumns))
				}
				b.WriteByte('\n')
			}
			b.WriteString("  }")
		}
		b.WriteByte('\n')
	}
	for _, e := range d.Edges {
		from, to := "||", "||"
		if e.FromMany {
			from = "}o"
		}
		if e.ToMany {
			to = "o{"
		}
		fmt.Fprintf(b, "  n%d %s--%s n%d : \"%s\"\n", e.From, from, to, e.To, label(e.Label, labelColumns))
	}
}

var (
	harmless = regexp.MustCompile(`[\pL\pN]:[ \d]|/\[[a-z]+\](?:/|$)`)
	// After these words, Mermaid gives a colon a meaning.
	keywords = regexp.MustCompile(`(?i)style|classDef|wrap|title|accDescr`)
)

// label writes text so that Mermaid shows it as it is. All but harmless
// characters become its #NN; codes.
func label(text string, width int) string {
	text = cmp.Or(clip(text, width), "-")
	// An AI reads the source, so routes and sentences keep the punctuation that is safe where it stands.
	kept := map[int]bool{}
	if !keywords.MatchString(text) {
		for _, at := range harmless.FindAllStringIndex(text, -1) {
			for i := at[0]; i < at[1]; i++ {
				kept[i] = true
			}
		}
	}
	var b strings.Builder
	for i, r := range text {
		plain := kept[i] || r > unicode.MaxASCII && r != '¶' && r != 'ﬂ' || // Mermaid's own stand-ins for a code
			unicode.IsLetter(r) && r <= unicode.MaxASCII || unicode.IsDigit(r) || strings.ContainsRune(" .,/-+=?!()'", r) ||
			r == '_' && i > 0 && text[i-1] != ' ' && text[i-1] != '_'
		// "direction LR" anywhere on a line is read as a statement.
		if !plain || r == ' ' && strings.HasSuffix(strings.ToLower(text[:i]), "direction") {
			fmt.Fprintf(&b, "#%d;", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// word makes an attribute's name or type, which cannot be quoted.
func word(text string) string {
	w := strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) && r <= 0xffff || r == 'ー' {
			return r
		}
		return '_'
	}, clip(text, messageColumns))
	lower := strings.ToLower(w)
	// The lexer takes a leading PK, FK or UK for a key, also before a letter that is not ASCII.
	isKey := len(w) >= 2 && slices.Contains([]string{"pk", "fk", "uk"}, lower[:2]) && (len(w) == 2 || w[2] > unicode.MaxASCII)
	if w == "" || unicode.IsDigit(rune(w[0])) || isKey {
		return "_" + w
	}
	if strings.HasSuffix(lower, "direction") {
		return w + "_"
	}
	return w
}
