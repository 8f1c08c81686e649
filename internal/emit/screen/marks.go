package screen

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Mark is the frame around a region or a component.
type Mark struct {
	blueprint.Element
	Region bool
	Frame  image.Rectangle
	// Tag is where its label stands, clear of the labels before it where there is room.
	Tag image.Rectangle
}

const (
	maxMarks  = 80
	tagHeight = 18
	tagLetter = 7 // the width of a letter, on average
)

// Label is in ASCII, which the embedded font covers, and matches layout.json.
func (m Mark) Label() string { return doc.Clip(m.ID+" "+cmp.Or(m.Component, m.Role), 24) }

func (m Mark) color() color.RGBA {
	if m.Region {
		return color.RGBA{0x25, 0x57, 0xe6, 0xff}
	}
	return color.RGBA{0xd1, 0x24, 0x7a, 0xff}
}

// Marks returns the frames that fall within a picture of the desktop or the mobile view.
func Marks(s *blueprint.Screen, view string, size image.Point) []Mark {
	var marks []Mark
	for i, e := range slices.Concat(s.Layout.Regions, s.Layout.Components) {
		box := e.Desktop
		if view == snapshot.Mobile {
			box = e.Mobile
		}
		if box == nil || len(marks) == maxMarks {
			continue
		}
		m := Mark{Element: e, Region: i < len(s.Layout.Regions)}
		if m.Frame = box.Rect().Intersect(image.Rectangle{Max: size}); m.Frame.Empty() {
			continue
		}
		width := tagLetter*len(m.Label()) + 10
		m.Tag = image.Rect(0, 0, width, tagHeight).Add(image.Pt(min(m.Frame.Min.X, size.X-width), m.Frame.Min.Y))
		if m.Frame.Min.Y >= tagHeight { // above the frame, it hides nothing of what it names
			m.Tag = m.Tag.Sub(image.Pt(0, tagHeight))
		}
		for range marks {
			j := slices.IndexFunc(marks, func(o Mark) bool { return o.Tag.Overlaps(m.Tag) })
			if j < 0 {
				break
			}
			if shift := marks[j].Tag.Max.X + 2 - m.Tag.Min.X; m.Tag.Max.X+shift <= min(max(m.Frame.Max.X, m.Frame.Min.X+3*width), size.X) {
				m.Tag = m.Tag.Add(image.Pt(shift, 0))
			} else {
				m.Tag = m.Tag.Add(image.Pt(0, tagHeight+2))
			}
		}
		marks = append(marks, m)
	}
	return marks
}

// sizeOf is the size of a PNG, or zero for what is none.
func sizeOf(picture io.Reader) image.Point {
	config, _ := png.DecodeConfig(picture)
	return image.Pt(config.Width, config.Height)
}

// Size is that of a view's screenshot, which is less than the page's where it was cut. It is zero for none.
func Size(outDir string, v *blueprint.View) image.Point {
	f, err := os.Open(filepath.Join(outDir, filepath.FromSlash(snapshot.Path(v.ScreenshotHash))))
	if err != nil {
		return image.Point{}
	}
	defer func() { _ = f.Close() }()
	return sizeOf(f)
}

// overlay draws the marks as vectors, over the screenshot beside it if there is one.
func overlay(s *blueprint.Screen, picture []byte, notice string) []byte {
	var size image.Point
	if v := View(s, snapshot.Desktop); v != nil {
		size = cmp.Or(sizeOf(bytes.NewReader(picture)), image.Pt(v.PageWidth, v.PageHeight))
	}
	text := func(s string) string {
		return html.EscapeString(string(slices.DeleteFunc([]rune(doc.Clip(s, 200)), func(r rune) bool { return r == 0xfffe || r == 0xffff }))) // not XML
	}
	var b bytes.Buffer
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="11" font-weight="bold">`+"\n", size.X, size.Y)
	fmt.Fprintf(&b, "<title>%s</title>\n<desc>%s</desc>\n", text(s.Title), text(notice))
	if picture != nil {
		fmt.Fprintf(&b, `<image href="desktop.png" width="%d" height="%d" data-sha256="%s"/>`+"\n", size.X, size.Y, snapshot.Hash(picture))
	}
	for _, m := range Marks(s, snapshot.Desktop, size) {
		c, f, t := m.color(), m.Frame.Inset(1), m.Tag
		hex := fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
		fmt.Fprintf(&b, `<g id="%s" fill="%s"><title>%s</title>`, text(m.ID), hex, text(m.Role+" "+m.Name))
		fmt.Fprintf(&b, `<rect x="%d" y="%d" width="%d" height="%d" fill-opacity="0.04" stroke="%s" stroke-width="2"/>`, f.Min.X, f.Min.Y, f.Dx(), f.Dy(), hex)
		fmt.Fprintf(&b, `<rect x="%d" y="%d" width="%d" height="%d"/><text x="%d" y="%d" fill="#fff">%s</text></g>`+"\n", t.Min.X, t.Min.Y, t.Dx(), t.Dy(), t.Min.X+5, t.Max.Y-5, text(m.Label()))
	}
	return append(b.Bytes(), "</svg>\n"...)
}

var tagFont = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(gobold.TTF) })

// maxPixels is well above the browser's tallest screenshot, and bounds the memory that one takes.
const maxPixels = 100 << 20

// annotate draws the marks into the screenshot. It returns nil for none.
func annotate(s *blueprint.Screen, picture []byte) ([]byte, error) {
	if picture == nil {
		return nil, nil
	}
	if size := sizeOf(bytes.NewReader(picture)); size.X*size.Y > maxPixels {
		return nil, fmt.Errorf("%d×%d is more than the limit of %d pixels", size.X, size.Y, maxPixels)
	}
	decoded, err := png.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil, err
	}
	canvas, ok := decoded.(*image.RGBA)
	if !ok {
		canvas = image.NewRGBA(decoded.Bounds())
		draw.Draw(canvas, canvas.Bounds(), decoded, image.Point{}, draw.Src)
	}
	parsed, err := tagFont()
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 12, DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		return nil, err
	}
	marks := Marks(s, snapshot.Desktop, canvas.Bounds().Size())
	fill := func(r image.Rectangle, m Mark) {
		draw.Draw(canvas, r, image.NewUniform(m.color()), image.Point{}, draw.Src)
	}
	for _, m := range marks {
		out, in := m.Frame, m.Frame.Inset(2)
		fill(image.Rect(out.Min.X, out.Min.Y, out.Max.X, in.Min.Y), m)
		fill(image.Rect(out.Min.X, in.Max.Y, out.Max.X, out.Max.Y), m)
		fill(image.Rect(out.Min.X, out.Min.Y, in.Min.X, out.Max.Y), m)
		fill(image.Rect(in.Max.X, out.Min.Y, out.Max.X, out.Max.Y), m)
	}
	for _, m := range marks {
		fill(m.Tag, m)
		(&font.Drawer{Dst: canvas, Src: image.White, Face: face, Dot: fixed.P(m.Tag.Min.X+5, m.Tag.Max.Y-5)}).DrawString(m.Label())
	}
	return encode(canvas), nil
}
