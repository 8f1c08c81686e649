package looks

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// sketch is a page of cards, each with a heading and a line of text.
type sketch struct {
	cards        []card
	dx, dy, size float64
}

type card struct {
	words  string
	height float64
}

func cards(n int) (list []card) {
	for i := range n {
		list = append(list, card{fmt.Sprint("card ", strings.Repeat("x", i%7), i), float64(80 + i%5*12)})
	}
	return list
}

// store lays the sketch out and paints it, with a bar for each text.
func (s sketch) store(tb testing.TB) (*snapshot.Store, *snapshot.View) {
	const width, tallestPicture = 480, 16000
	row := func(background string, size float64) []string {
		return []string{"block", "visible", "static", "rgb(0, 0, 0)", background, fmt.Sprint(size+s.size, "px")}
	}
	l := &snapshot.Layout{
		Properties: []string{"display", "visibility", "position", "color", "background-color", "font-size"},
		Styles:     [][]string{row("rgba(0, 0, 0, 0)", 16), row("rgba(0, 0, 0, 0)", 24), row("rgb(200, 220, 255)", 16)},
		Nodes:      []snapshot.Node{{Parent: -1, Tag: snapshot.TagDocument}},
	}
	height := 100.0
	for _, c := range s.cards {
		height += c.height + 20
	}
	picture := image.NewRGBA(image.Rect(0, 0, width, min(int(height), tallestPicture)))
	paint := func(box []float64, c color.Color) {
		draw.Draw(picture, image.Rect(int(box[0]), int(box[1]), int(box[0]+box[2]), int(box[1]+box[3])), image.NewUniform(c), image.Point{}, draw.Src)
	}
	add := func(n snapshot.Node) int {
		l.Nodes = append(l.Nodes, n)
		return len(l.Nodes) - 1
	}
	paint([]float64{0, 0, width, height}, color.White)
	body, x, y := add(snapshot.Node{Tag: "body", Box: []float64{0, 0, width, height}}), 20+s.dx, 20+s.dy
	for _, c := range s.cards {
		box := []float64{x, y, 220, c.height}
		paint(box, color.RGBA{200, 220, 255, 255})
		parent := add(snapshot.Node{Parent: body, Tag: "div", Box: box, Style: 2})
		for i, style := range []int{1, 0} {
			line := []float64{x + 10, y + 10 + 32*float64(i), 10 * float64(len(c.words)), 24}
			paint([]float64{line[0], line[1] + 8, line[2], 8}, color.Black)
			add(snapshot.Node{Parent: add(snapshot.Node{Parent: parent, Tag: "p", Box: line, Style: style}), Tag: snapshot.TagText, Text: c.words, Box: line})
		}
		y += c.height + 20
	}
	var data bytes.Buffer
	must(tb, (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&data, picture))
	store, view := snapshot.Open(tb.TempDir()), &snapshot.View{PageWidth: width, PageHeight: int(height)}
	var err error
	view.Layout, err = store.PutLayout(l)
	must(tb, err)
	view.Screenshot, err = store.PutBody(data.Bytes())
	must(tb, err)
	return store, view
}

func (s sketch) shot(tb testing.TB) *Shot {
	shot, err := Load(s.store(tb))
	must(tb, err)
	return shot
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func TestTextsInPlaceKeepsToItsTolerances(t *testing.T) {
	original := sketch{cards: cards(4)}.shot(t)
	for _, c := range []struct{ dx, dy, size, want float64 }{{6, 8, 0, 100}, {-6, -8, 0, 100}, {7, 0, 0, 0}, {0, 9, 0, 0}, {0, 0, 1, 0}} {
		if got := Compare(original, sketch{cards(4), c.dx, c.dy, c.size}.shot(t), Options{}).TextsInPlace; got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	// From 2,000 px down, 20 px is within 1%.
	long := sketch{cards: cards(32)}.shot(t)
	far := 0
	for _, r := range long.runs {
		if r.box.Y >= 2000 {
			far++
		}
	}
	if got, want := Compare(long, sketch{cards: cards(32), dy: 20}.shot(t), Options{}).TextsInPlace, Percent(float64(far)/64); got != want {
		t.Errorf("20 px down: got %v, want %v", got, want)
	}
}

func TestInkAlikeCountsCellsThatEitherPictureInks(t *testing.T) {
	greys := func(levels ...uint8) *pixels {
		picture := image.NewGray(image.Rect(0, 0, cellSize, cellSize*len(levels)))
		for i := range picture.Pix {
			picture.Pix[i] = levels[i/cellSize/cellSize]
		}
		return newPixels(picture)
	}
	// Three are bare in both; then one agrees, one is 17 off, each has one alone, and one is past the other's end.
	if got := inkAlike(greys(255, 255, 255, 0, 100, 0, 255), greys(255, 250, 255, 16, 117, 255, 0, 0), nil); got != 0.2 {
		t.Errorf("got %v, want 1 of 5", got)
	}
}

func TestTheScoreFallsAsThePageMovesAway(t *testing.T) {
	original, last := sketch{cards: cards(6)}.shot(t), 101.0
	for _, dx := range []float64{0, 12, 30, 80, 200} {
		score := Compare(original, sketch{cards: cards(6), dx: dx}.shot(t), Options{}).Score
		if score >= last || (dx == 0) != (score == 100) {
			t.Errorf("%v px across scores %v, after %v", dx, score, last)
		}
		last = score
	}
}

func TestAnyMissingCardIsTheOnlyFault(t *testing.T) {
	all := cards(7)
	original := sketch{cards: all}.shot(t)
	for at := range all {
		got := Compare(original, sketch{cards: append(all[:at:at], all[at+1:]...)}.shot(t), Options{})
		if len(got.Faults) != 1 || !strings.Contains(got.Faults[0].Expected, all[at].words) || got.Score < 50 || got.Score > 95 {
			t.Errorf("without card %d: score %v, faults %+v", at, got.Score, got.Faults)
		}
	}
}

func TestATintThatIsLostIsNoMissingSection(t *testing.T) {
	for fill, isSection := range map[string]bool{"rgb(252, 252, 254)": false, "rgb(200, 220, 255)": true} {
		store, view := sketch{cards: cards(4)}.store(t)
		layout, err := store.Layout(view.Layout)
		must(t, err)
		layout.Styles = append(layout.Styles, []string{"block", "visible", "static", "rgb(0, 0, 0)", fill, "16px"})
		layout.Nodes = append(layout.Nodes, snapshot.Node{Parent: 1, Tag: "div", Box: []float64{260, 20, 200, 400}, Style: len(layout.Styles) - 1})
		view.Layout, err = store.PutLayout(layout)
		must(t, err)
		original, err := Load(store, view)
		must(t, err)
		if faults := Compare(original, sketch{cards: cards(4)}.shot(t), Options{}).Faults; len(faults) != 1 || (faults[0].gross > 0) != isSection {
			t.Errorf("%s: %+v", fill, faults)
		}
	}
}

func TestFaultsAccountForEveryLostPoint(t *testing.T) {
	all := cards(7)
	original := sketch{cards: all}.shot(t)
	stained := sketch{cards: all}.shot(t)
	draw.Draw(stained.pixels, image.Rect(300, 30, 360, 60), image.Black, image.Point{}, draw.Src)
	stained.pixels = newPixels(stained.pixels.RGBA)
	for name, rebuild := range map[string]*Shot{
		"moved": sketch{all, 30, 200, 0}.shot(t), "larger type": sketch{all, 0, 0, 3}.shot(t), "shorter": sketch{cards: all[2:], dx: 9}.shot(t), "stained": stained,
	} {
		got, listed := Compare(original, rebuild, Options{}), 0.0
		for _, f := range got.Faults {
			listed += f.Cost
		}
		if got.Score == 100 || math.Abs(100-got.Score-listed) > 0.06 {
			t.Errorf("%s: the score is %v, and the faults cost %v", name, got.Score, listed)
		}
	}
	if got := Compare(original, stained, Options{}).Faults; len(got) != 1 || got[0].Property != Pixels || got[0].Got != "#000000" {
		t.Errorf("a black stain gives %+v", got)
	}
}

// BenchmarkElements reads and compares two views. Ten times the elements should cost at most twelve times as much.
func BenchmarkElements(b *testing.B) {
	for _, elements := range []int{300, 3_000, 30_000} {
		b.Run(fmt.Sprint(elements), func(b *testing.B) {
			all := cards(elements / 3)
			storeA, viewA := sketch{cards: all}.store(b)
			storeB, viewB := sketch{cards: all[1:], dx: 10}.store(b)
			b.ReportAllocs()
			for b.Loop() {
				original, err := Load(storeA, viewA)
				must(b, err)
				rebuild, err := Load(storeB, viewB)
				must(b, err)
				Compare(original, rebuild, Options{})
			}
		})
	}
}
