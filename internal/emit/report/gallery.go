package report

import (
	"fmt"
	"html/template"
	"image"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/emit/screen"
	"github.com/extract-system-blueprint/esb/internal/emit/tokens"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// shot is a screenshot, with the marks that are laid over it.
type shot struct {
	Src, Alt, View string
	Size           image.Point
	Marks          []mark
}

type mark struct {
	ID, Label, Title string
	Region           bool
	Frame, Tag       template.CSS
}

type shots struct{ Desktop, Mobile, Dark *shot }

// All lists the screenshots that there are.
func (s shots) All() []*shot {
	return slices.DeleteFunc([]*shot{s.Desktop, s.Mobile, s.Dark}, func(one *shot) bool { return one == nil })
}

func (p *page) Shots(s *blueprint.Screen) shots {
	return shots{p.shot(s, snapshot.Desktop), p.shot(s, snapshot.Mobile), p.shot(s, snapshot.Dark)}
}

func (p *page) shot(s *blueprint.Screen, view string) *shot {
	v := screen.Shot(s, view)
	if v == nil {
		return nil
	}
	size := screen.Size(p.outDir, v)
	if size.X == 0 || size.Y == 0 {
		return nil
	}
	percent := func(n, whole int) float64 { return 100 * float64(n) / float64(whole) }
	corner := func(r image.Rectangle) string {
		return fmt.Sprintf("left:%.2f%%;top:%.3f%%", percent(r.Min.X, size.X), percent(r.Min.Y, size.Y))
	}
	picture := &shot{Src: doc.Href(screen.Path(s.ID, view+".png")), Alt: p.ScreenName(s) + " (" + p.Term(view) + ")", View: p.Term(view), Size: size}
	for _, m := range screen.Marks(s, view, size) {
		frame := fmt.Sprintf("%s;width:%.2f%%;height:%.3f%%", corner(m.Frame), percent(m.Frame.Dx(), size.X), percent(m.Frame.Dy(), size.Y))
		picture.Marks = append(picture.Marks, mark{m.ID, doc.Clip(m.ID+" "+p.Term(m.Role), 24), doc.Clip(p.Term(m.Role)+" "+m.Name, 80), m.Region, template.CSS(frame), template.CSS(corner(m.Tag))})
	}
	return picture
}

type palette struct {
	Theme               string
	Roles, Others, Rest []blueprint.Color
}

func (p *page) Palettes() []palette {
	const maxOthers = 18
	var all []palette
	for _, theme := range []string{blueprint.Light, blueprint.Dark} {
		others := slices.DeleteFunc(slices.Clone(p.DesignTokens.Palette), func(c blueprint.Color) bool { return c.Theme != theme || c.Role != blueprint.NoRole })
		if roles := p.Roles(theme); len(roles)+len(others) > 0 {
			shown := min(len(others), maxOthers)
			all = append(all, palette{theme, roles, others[:shown], others[shown:]})
		}
	}
	return all
}

func (p *page) Hex(c blueprint.Color) string { return tokens.Hex(c.CanonicalHex8) }

// swatch is a colour that has no role.
type swatch struct {
	Hex, Uses string
	Link      valueLink
}

func (p *page) Swatch(c blueprint.Color) swatch {
	return swatch{p.Hex(c), fmt.Sprintf("%s × %d", p.Terms(c.UsedAs), c.UsageCount), p.CiteValue(c.Refs, p.Hex(c))}
}

func (p *page) ShadowValue(s blueprint.Shadow) string { return tokens.Shadow(s) }

// The methods below return CSS that package tokens has held to its type.

func (p *page) FontStyle(f blueprint.Font) template.CSS {
	return template.CSS("font-family:" + tokens.FontStack(append(slices.Clone(f.Stack), "sans-serif")))
}

func (p *page) TypeStyle(s blueprint.TypeStep) template.CSS {
	font := blueprint.Font{Stack: []string{s.Family}}
	if i := slices.IndexFunc(p.DesignTokens.Fonts, func(f blueprint.Font) bool { return f.Family == s.Family }); i >= 0 {
		font = p.DesignTokens.Fonts[i]
	}
	return p.FontStyle(font) + template.CSS(fmt.Sprintf(";font-weight:%d;", s.FontWeight)) + p.Length(s.FontSize)
}

func (p *page) Length(value string) template.CSS {
	if !tokens.IsLength(value) {
		return ""
	}
	return template.CSS("--size:" + value)
}

func (p *page) ShadowStyle(s blueprint.Shadow) template.CSS {
	return template.CSS("box-shadow:" + tokens.Shadow(s))
}
