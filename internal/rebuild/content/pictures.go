package content

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

const neutral = "#d4d4d8"

func pictureOf(n *dom.Node) *pagetree.Picture {
	if n.Seen == nil || n.Seen.Picture == nil {
		return &pagetree.Picture{}
	}
	return n.Seen.Picture
}

// addPicture gives an element the project's files, or placeholders for them.
func (c *Content) addPicture(page *dom.Page, n *dom.Node) {
	picture := pictureOf(n)
	if picture.Kind == pagetree.Backdrop && picture.Mean != "" {
		c.backdrops[picture.Source] = cmp.Or(c.backdrops[picture.Source], picture.Mean)
	}
	switch {
	case n.Is("svg"):
		c.addDrawing(n)
	case picture.Glyph != "" && !c.Original:
		n.SetChildren(&dom.Node{Tag: "svg", Icon: stockIcon(picture.Name), Attrs: []dom.Attr{{Name: "style", Value: "width: 1em; height: 1em; vertical-align: middle"}}})
	case n.Is("canvas"):
		c.addStill(page, n)
	case c.Original:
		c.copyFiles(n)
	case n.Is("source", "track"):
		n.ReplaceWith()
	case n.Is("img") || (n.Is("input") && n.Has("src")):
		width, _ := strconv.Atoi(n.Attr("width"))
		height, _ := strconv.Atoi(n.Attr("height"))
		n.Remove("srcset", "sizes")
		n.Set("src", c.placeholder(cmp.Or(picture.Width, width, 640), cmp.Or(picture.Height, height, 480), picture.Mean))
	case n.Is("video", "audio", "iframe"):
		n.Remove("src", "poster", "autoplay", "allow", "name")
		n.AddStyle("background-color: " + cmp.Or(picture.Mean, neutral))
	}
	if n.Is("img") {
		c.measurePicture(n)
		isLazy := n.Attr("loading") == "lazy" && n.Seen == nil
		if isBelowFirstScreen(n) {
			isLazy = keepRoom(page, n) || n.Attr("loading") == "lazy"
		}
		n.Remove("decoding", "loading", "fetchpriority")
		if n.Set("alt", n.Attr("alt")); isLazy {
			n.Set("loading", "lazy")
		}
	}
}

func (c *Content) copyFiles(n *dom.Node) {
	if n.Is("img") && n.Has("width") && strings.HasSuffix(n.Attr("srcset"), "w") && n.Seen != nil && n.Seen.Box() != nil && !n.Parent.Is("picture") {
		c.chooseSize(n)
	}
	if n.Has("srcset") {
		// A size that was not stored would be a broken picture at some width.
		if n.Set("srcset", dom.MapSrcset(n.Attr("srcset"), c.Shelf.Copy)); n.Attr("srcset") == "" && n.Is("source") {
			n.ReplaceWith()
		} else if n.Attr("srcset") == "" {
			n.Remove("srcset", "sizes")
		}
	}
	if shown := pictureOf(n).Source; n.Is("img") && shown != "" && c.Shelf.Copy(n.Attr("src")) == "" {
		n.Set("src", shown)
	}
	for _, name := range []string{"src", "poster"} {
		if address := c.file(n.Attr(name)); address != "" {
			n.Set(name, address)
		} else {
			n.Remove(name)
		}
	}
	if n.Is("video") && n.Has("muted") && n.Has("loop") && !n.Has("controls") {
		n.Set("autoplay", "") // a backdrop, which the site's script started
	}
	if n.Is("iframe") && n.Attr("title") == "" {
		title := "Embedded page"
		if pictureOf(n).Kind == pagetree.Map {
			title = "Map"
		}
		n.Set("title", title)
	}
}

// chooseSize keeps one of the sizes that the old system made of a picture: the smallest that is sharp on a dense screen.
func (c *Content) chooseSize(n *dom.Node) {
	widthOf := func(candidate weburl.Candidate) int {
		width, _ := strconv.Atoi(strings.TrimSuffix(candidate.Size, "w"))
		return width
	}
	stored := slices.DeleteFunc(weburl.ParseSrcset(n.Attr("srcset")), func(candidate weburl.Candidate) bool { return !c.Shelf.Has(candidate.URL) })
	slices.SortFunc(stored, func(a, b weburl.Candidate) int { return widthOf(a) - widthOf(b) })
	shown := n.Seen.Box().Width
	if n.Seen.Mobile != nil {
		shown = max(shown, n.Seen.Mobile.Width)
	}
	for _, candidate := range stored {
		if n.Set("src", candidate.URL); widthOf(candidate)*2 >= shown*3 {
			break
		}
	}
	n.Remove("srcset", "sizes")
}

// placeholder makes a plain picture. With no size it fills any box.
func (c *Content) placeholder(width, height int, mean string) string {
	name, size := "backdrop", ""
	if width > 0 {
		name, size = fmt.Sprint(width, "x", height), fmt.Sprintf(` width="%d" height="%d"`, width, height)
	}
	const format = `<svg xmlns="http://www.w3.org/2000/svg"%s><rect width="100%%" height="100%%" fill="%s"/></svg>` + "\n"
	return c.Shelf.Put("/placeholders/"+name+".svg", fmt.Appendf(nil, format, size, cmp.Or(mean, neutral)))
}

var plainShape = regexp.MustCompile(`^data:image/svg\+xml[^,]*,(%3[cC]|<)svg`)

// backdrop stands in for a picture of a style sheet. A framework's small arrows and ticks stay.
func (c *Content) backdrop(address string) string {
	const small = 600
	isOurs := strings.HasPrefix(address, "#") || strings.HasPrefix(address, "/placeholders/")
	hasWords := regexp.MustCompile(`(?i)text|title|desc|href|!--|id=`).MatchString(address)
	if isOurs || (len(address) < small && plainShape.MatchString(address) && !hasWords) {
		return address
	} else if mean := c.backdrops[address]; mean != "" {
		return c.placeholder(0, 0, mean)
	}
	return ""
}

// addStill shows what a script drew on a canvas, as its background.
func (c *Content) addStill(page *dom.Page, n *dom.Node) {
	if !c.Original || n.Seen == nil || n.Seen.Desktop == nil || page.Grafted {
		return
	}
	const backdrop = 1000 // a canvas this wide lies behind the page's text, which its still would repeat
	if box := *n.Seen.Desktop; box.Width < backdrop || pictureOf(n).Kind == pagetree.Chart {
		if address := c.Shelf.Crop(page.Render, snapshot.Desktop, "canvas", box); address != "" {
			n.AddStyle("background-image: url(" + css.Quote(address) + "); background-size: 100% 100%")
		}
	}
}

var drawable = []string{"line", "area", "bar", "pie", "donut"}

// drawCharts puts a real chart wherever a library said what it drew.
func (c *Content) drawCharts(page *dom.Page) {
	nodes := page.Index()
	for _, b := range page.Tree.Behaviours {
		n := nodes[b.Nodes[0]]
		if b.Chart == nil || n == nil || n.Seen.Box() == nil || len(b.Chart.Series) == 0 || !slices.Contains(drawable, b.Chart.Type) {
			continue
		}
		chart := &dom.Node{Tag: "div", Marks: []string{"chart"}}
		chart.AddPart(0, "Chart", dom.Prop{Name: "chart", Value: c.chartData(*b.Chart)}, dom.Prop{Name: "height", Value: n.Seen.Box().Height})
		if n.Is("canvas") {
			n.ReplaceWith(chart)
			continue
		}
		n.SetChildren(chart)
		n.Classes = dom.Without(n.Classes, naming.IsGenerated)
	}
}

// chartData is the chart's own, or made-up data of the same shape.
func (c *Content) chartData(chart pagetree.ChartData) *pagetree.ChartData {
	if c.Original {
		return &chart
	}
	chart.Labels, chart.Series = slices.Clone(chart.Labels), slices.Clone(chart.Series)
	for i, label := range chart.Labels {
		chart.Labels[i] = c.text(label, 0)
	}
	for i, series := range chart.Series {
		chart.Series[i].Name, chart.Series[i].Values = c.text(series.Name, 0), make([]float64, len(series.Values))
		for k := range series.Values {
			chart.Series[i].Values[k] = float64(30 + (k*37+i*53)%41 + 40*k/len(series.Values))
		}
	}
	return &chart
}
