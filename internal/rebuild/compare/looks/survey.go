package looks

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

type kind string

// The kinds of mark. A picture may stand for a surface, since a neutral one can be either.
const (
	text    kind = "text"
	surface kind = "box"
	picture kind = "picture"
)

// mark is something that a visitor sees: text in one style, a box with a fill,
// border or shadow, or a picture.
type mark struct {
	kind kind
	node int
	// before is the mark before it in the document, or nil.
	before *mark
	// box is where it shows. place is where it is looked for: the whole passage for a
	// part of one, since other words move the parts about.
	box, place Rect
	inPassage  bool
	// give is how far other words in its row may push it sideways.
	give   float64
	weight float64
	// paint is the colour of a text, the fill of a box or the mean of a picture.
	paint paint

	// caption is a text itself, and for a box the first text in it, or nil.
	caption *mark

	words      string
	letters    int
	font       font
	lineHeight float64

	border paint
	sides  sides
	corner float64
	shadow bool
	// isTint is true for a box that has only a fill, which is nearly the colour behind it.
	isTint bool
}

// run is a visible text: one text node, or several side by side.
type run struct {
	words string
	box   Rect
	size  float64
	paint paint
}

// setting is what a node inherits from those around it.
type setting struct {
	// clip applies to a node in the flow, and clipAbsolute to one that is positioned out of it.
	clip, clipAbsolute Rect
	opacity            float64
	behind             observe.Color
	style              *style
	element            int
	passage            *passage
	// around is the nearest surface, which takes in one with the same box.
	around    *mark
	inPicture bool
}

// passage is the text of one block, or of one inline element in a block that has none of its own.
type passage struct {
	isProse bool
	box     Rect
	parts   map[partKey]*mark
}

type partKey struct {
	kind   kind
	colour observe.Color
	font   font
}

// surveyor finds a shot's marks and runs.
type surveyor struct {
	*Shot
	passages []*passage
	pictured map[Rect]bool
}

func (s *Shot) survey() {
	s.canvas = opaque(s.pixels.background.colour())
	if len(s.tree.nodes) == 0 {
		return
	}
	v := &surveyor{Shot: s, pictured: map[Rect]bool{}}
	v.visitChildren(0, setting{clip: s.page, clipAbsolute: s.page, opacity: 1, behind: v.findCanvas(), passage: v.newPassage(0)})
	for _, p := range v.passages {
		for _, part := range p.parts {
			if part.inPassage = len(p.parts) > 1; p.box != (Rect{}) {
				part.place = p.box
			}
		}
	}
	var before *mark
	for _, m := range s.marks {
		m.before, before = before, m
		m.letters = utf8.RuneCountInString(m.words)
		m.weight = math.Sqrt(m.weight)
	}
	s.measureGive()
}

// findCanvas returns the colour behind the page: that of html or else of body, on the browser's own.
func (v *surveyor) findCanvas() observe.Color {
	behind := observe.Color{R: 1, G: 1, B: 1, A: 1}
	if darkDefault := (rgb{18, 18, 18}); v.pixels.background == darkDefault {
		behind = darkDefault.colour()
	}
	for i, n := range v.tree.nodes {
		if st := v.tree.style(i); st != nil && (n.Tag == "html" || n.Tag == "body") && st.background.A > 0 {
			behind = st.background.Over(behind)
			break
		}
		if n.Tag == "body" {
			break
		}
	}
	v.canvas = opaque(behind)
	return behind
}

func (v *surveyor) newPassage(block int) *passage {
	p := &passage{parts: map[partKey]*mark{}}
	p.isProse = v.tree.nodes[block].Tag == "pre" || v.hasOwnText(block)
	v.passages = append(v.passages, p)
	return p
}

// hasOwnText looks through the spans that change nothing, since a visitor cannot tell whether a rebuild has kept them.
func (v *surveyor) hasOwnText(element int) bool {
	outer := v.tree.style(element)
	return slices.ContainsFunc(v.tree.children[element], func(child int) bool {
		n := &v.tree.nodes[child]
		if n.Tag == "span" {
			inner := v.tree.style(child)
			return inner != nil && outer != nil && inner.inline && inner.colour == outer.colour && inner.font == outer.font && v.hasOwnText(child)
		}
		return n.Tag == snapshot.TagText && strings.TrimSpace(n.Text) != ""
	})
}

func (v *surveyor) visitChildren(parent int, at setting) {
	n := &v.tree.nodes[parent]
	_, open := n.Attrs["open"]
	var words strings.Builder
	var box Rect
	for _, child := range v.tree.children[parent] {
		c := &v.tree.nodes[child]
		switch childBox, laidOut := v.tree.box(child); {
		case n.Tag == "details" && !open && c.Tag != "summary":
		case c.Tag != snapshot.TagText:
			v.addText(words.String(), box, &at)
			words.Reset()
			box = Rect{}
			v.visit(child, at)
		case laidOut:
			words.WriteString(c.Text)
			if strings.TrimSpace(c.Text) != "" {
				box = box.Union(childBox)
			}
		}
	}
	v.addText(words.String(), box, &at)
}

var pictureTags = []string{"img", "svg", "canvas", "video", "iframe", "embed", "object"}

func (v *surveyor) visit(node int, at setting) {
	st, n := v.tree.style(node), &v.tree.nodes[node]
	if st == nil {
		v.visitChildren(node, at)
		return
	}
	if at.opacity *= st.opacity; at.opacity < 0.02 {
		return
	}
	switch st.position {
	case "fixed":
		at.clip = v.page
	case "absolute":
		at.clip = at.clipAbsolute
	}
	box, _ := v.tree.box(node)
	if st.position == "fixed" && st.isBelow && box.area() <= 1 { // a closed drawer, whose content lies behind the page
		return
	}
	shown, isRoot := box.intersect(at.clip), n.Tag == "html" || n.Tag == "body"
	if !st.inline || !at.passage.isProse {
		at.passage = v.newPassage(node)
	}
	at.style, at.element = st, node
	isPicture := slices.Contains(pictureTags, n.Tag)
	if !st.hidden && !at.inPicture && shown.area() > 1 {
		if isCarousel(n) {
			v.carousels = append(v.carousels, shown)
		}
		v.addShape(shown, isPicture, &at)
	}
	at.inPicture = at.inPicture || isPicture
	if !isRoot && (isPicture || !st.inline) {
		at.clip = clipped(at.clip, box, st.clipsX || isPicture, st.clipsY || isPicture)
	}
	if st.position != "static" || isPicture {
		at.clipAbsolute = at.clip
	}
	v.visitChildren(node, at)
}

func clipped(clip, box Rect, across, down bool) Rect {
	if !across {
		box.X, box.W = clip.X, clip.W
	}
	if !down {
		box.Y, box.H = clip.Y, clip.H
	}
	return clip.intersect(box)
}

var carouselClass = regexp.MustCompile(`(^| )(carousel|swiper|swiper-container|slick-slider|splide|owl-carousel|glide|flickity-enabled|embla|bx-wrapper|marquee)( |$)`)

func isCarousel(n *snapshot.Node) bool {
	return n.Tag == "marquee" || n.Attrs["aria-roledescription"] == "carousel" || carouselClass.MatchString(n.Attrs["class"])
}

var iconFont = regexp.MustCompile(`(?i)icons?\b|awesome|material symbols`)

func isIcon(words string, f font) bool {
	isPrivateUse := !strings.ContainsFunc(words, func(r rune) bool { return !unicode.Is(unicode.Co, r) })
	isLigature := !strings.Contains(words, " ") && iconFont.MatchString(f.family)
	return isPrivateUse || isLigature
}

func (v *surveyor) addText(words string, box Rect, at *setting) {
	words, box = strings.Join(strings.Fields(words), " "), box.intersect(at.clip)
	// What is covered, or cut away by a clip path, leaves no trace in the screenshot.
	if words == "" || at.style == nil || at.style.hidden || min(box.W, box.H) <= 1 || v.pixels.isFlat(box) {
		return
	}
	st := at.style
	if isIcon(words, st.font) {
		v.addPicture(&mark{node: at.element, box: box, place: box, weight: box.area()})
		return
	}
	colour := newPaint(st.colour, at.opacity, at.behind)
	v.runs = append(v.runs, run{words, box, st.font.size, colour})
	if at.inPicture {
		return
	}
	at.passage.box = at.passage.box.Union(box)
	m := v.addPart(at, &mark{kind: text, node: at.element, box: box, paint: colour, font: st.font, lineHeight: st.lineHeight})
	if m.caption = m; at.around != nil && at.around.caption == nil {
		at.around.caption = m
	}
	// By its letters, a text weighs the same however it wraps.
	m.weight += float64(utf8.RuneCountInString(words)) * st.font.size * st.font.size * 0.75
	const enoughToTellApart = 2000
	if len(m.words) < enoughToTellApart {
		m.words = strings.TrimSpace(m.words + " " + words)
	}
}

// addPart joins m to what its passage already has in the same style.
func (v *surveyor) addPart(at *setting, m *mark) *mark {
	key := partKey{m.kind, m.paint.written, m.font}
	if known := at.passage.parts[key]; known != nil {
		known.box, known.weight = known.box.Union(m.box), known.weight+m.weight
		return known
	}
	at.passage.parts[key], v.marks = m, append(v.marks, m)
	return m
}

func (v *surveyor) addPicture(m *mark) {
	if v.pictured[m.box] { // layers, such as a chart's canvases, show as one
		return
	}
	v.pictured[m.box] = true
	mean, shown := v.pixels.meanOf(m.box)
	if m.kind = picture; shown {
		m.paint = opaque(mean.colour())
	}
	v.marks = append(v.marks, m)
}

var fieldTags = []string{"input", "select", "textarea"}

// addShape adds what an element itself paints, if anything.
func (v *surveyor) addShape(box Rect, isPicture bool, at *setting) {
	const faintest = 0.004
	st, node := at.style, at.element
	tag := v.tree.nodes[node].Tag
	behind := opaque(at.behind)
	m := &mark{
		kind: surface, node: node, box: box, place: box, weight: box.area(), paint: behind,
		sides: st.sides, corner: st.cornerOf(box), shadow: st.shadow,
	}
	if st.background.A > 0 {
		m.paint = newPaint(st.background, at.opacity, at.behind)
	}
	at.behind, m.border = m.paint.shown, newPaint(st.border, at.opacity, m.paint.shown)
	if m.border.distance(&m.paint) < faintest {
		m.sides = 0
	}
	contrast, isDrawn := m.paint.distance(&behind), m.sides != 0 || m.shadow || st.shaded
	stands := contrast >= faintest || isDrawn
	m.isTint = contrast < 2*sameColour && !isDrawn && !isPicture && !st.pictured
	// An icon font draws in a pseudo-element, and a check box by itself; the layout shows neither.
	drawsUnseen := !stands && len(v.tree.children[node]) == 0 && v.isSmallInk(box)
	switch {
	case isPicture || drawsUnseen || st.pictured && !slices.Contains(fieldTags, tag):
		if mean, _ := v.pixels.meanOf(box); stands || !v.pixels.isFlat(box) || !mean.within(rgbOf(behind.shown), 2) {
			v.addPicture(m)
		}
	case !stands:
	case box.area() >= 0.95*v.page.area():
		v.canvas = opaque(m.paint.shown)
	case at.around != nil && at.around.box.near(box, 2):
		at.around.takeIn(m)
	case st.inline:
		m.weight = min(m.weight, st.lineHeight*st.lineHeight*4) // its box is far larger where it wraps
		v.addPart(at, m)
	default:
		at.around, v.marks = m, append(v.marks, m)
	}
}

func (v *surveyor) isSmallInk(box Rect) bool {
	const smallest, largest = 5, 96
	return min(box.W, box.H) >= smallest && max(box.W, box.H) <= largest && v.pixels.shows(box) && !v.pixels.isFlat(box)
}

// takeIn makes one surface of two that lie on each other.
func (m *mark) takeIn(upper *mark) {
	if upper.paint.shown != m.paint.shown {
		m.paint, m.node = upper.paint, upper.node
	}
	if upper.sides != 0 {
		m.border = upper.border
	}
	m.isTint = m.isTint && upper.isTint
	m.sides, m.corner, m.shadow = m.sides|upper.sides, max(m.corner, upper.corner), m.shadow || upper.shadow
}

// measureGive lets each mark move by a share of the short texts in its row.
func (s *Shot) measureGive() {
	const rowHeight, share, most = 16, 0.1, 48
	rowOf := func(r Rect) int { return int((r.Y + r.H/2) / rowHeight) }
	widths := map[int]float64{}
	for _, r := range s.runs {
		if r.box.H < 2*r.size {
			widths[rowOf(r.box)] += r.box.W
		}
	}
	for _, m := range s.marks {
		row := rowOf(m.place)
		others := max(widths[row-1], widths[row+1]) + widths[row]
		if m.kind == text && m.place.H < 2*m.font.size {
			others -= m.place.W
		}
		m.give = min(max(0, others)*share, most)
	}
}
