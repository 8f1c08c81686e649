package pictures_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// styled is the record of a screen's desktop view.
func (x extraction) styled(screen int) *snapshot.Styled {
	x.t.Helper()
	store := snapshot.Open(x.shell.Path("out"))
	render, err := store.LatestRender(x.Screens[screen].URL)
	if err != nil {
		x.t.Fatal(err)
	}
	styled, err := store.Styled(render.View(snapshot.Desktop).Styled)
	if err != nil {
		x.t.Fatal(err)
	}
	return styled
}

// states describes what a screen's controls opened: each trigger's id, and the attributes that changed.
func (x extraction) states(screen int) (states []string) {
	x.t.Helper()
	styled := x.styled(screen)
	for _, s := range styled.States {
		text := styled.Nodes[s.Trigger].Attrs["id"]
		if s.Delayed {
			text += " (delayed)"
		}
		for _, e := range s.Edits {
			text += fmt.Sprintf(" %s[%s=%s]", styled.Nodes[e.Node].Attrs["id"], e.Attribute, e.Value)
		}
		states = append(states, text)
	}
	return states
}

func TestAStateIsReadOnceItHasStoppedMoving(t *testing.T) {
	t.Parallel()
	x := extract(t, page(hero+`
		<button id=flash class=a onclick="note.hidden = false; setTimeout(() => note.hidden = true, 600)">Copied</button><p id=note hidden>Done</p>
		<button id=slide class=b onclick="animate_(drawer, 'height', 80, 'px')">Drawer</button><p id=drawer style="height:0;overflow:hidden">Inside</p>
		<nav><span id=point onmouseenter="animate_(menu, 'opacity', 1, '')">Products</span><ul id=menu style="opacity:0"><li>Boats</ul></nav>
		<script>function animate_(element, name, to, unit) { // in the manner of jQuery 1
			const start = +new Date(), ticks = setInterval(() => {
				const share = Math.min((new Date() - start) / 1200, 1);
				element.style[name] = to * share + unit;
				if (share === 1) clearInterval(ticks) }, 13) }</script>`), "--own-site")
	want := []string{"slide drawer[style=height: 80px; overflow: hidden;]", "point menu[style=opacity: 1;]"}
	if got := x.states(0); !slices.Equal(got, want) {
		t.Errorf("the states are %q, want %q", got, want)
	}
}

// A control that a page shares with the first is not waited for, unless it answers in another way.
func TestEachPageHasTheStatesOfItsOwnShell(t *testing.T) {
	t.Parallel()
	shell := func(handler, main string) string {
		return head + `<header><a href=/same>Same</a> <a href=/late>Late</a> <button id=more onclick="` + handler + `">More</button>
			<p id=first hidden>First</p><p id=second hidden>Second</p></header><main><div class=container><h1>Boats</h1><div class=entry-content>` + main + `</div></div></main>`
	}
	const toggle = "first.hidden = !first.hidden"
	x := extract(t, files{
		"/":     shell(toggle, sentence+sentence),
		"/same": shell(toggle, "<table><tr><th>Boat<th>Price<tr><td>Small<td>$5<tr><td>Large<td>$9</table>"),
		"/late": shell("const { port1, port2 } = new MessageChannel(); port1.onmessage = () => second.hidden = !second.hidden; port2.postMessage(0)",
			"<form method=post><label>Name <input name=n></label><label>Message <textarea name=m></textarea></label><button>Send</button></form>"),
	}, "--own-site", "--crawl-mode", "full_site")
	want := map[string]string{"/": "more first[hidden=]", "/same": "more first[hidden=]", "/late": "more second[hidden=]"}
	if len(x.Screens) != len(want) {
		t.Fatalf("there are %d screens", len(x.Screens))
	}
	for i, screen := range x.Screens {
		path := screen.URL[len(x.server.URL):]
		if got := x.states(i); !slices.Equal(got, []string{want[path]}) {
			t.Errorf("%s has the states %q, want %q", path, got, want[path])
		}
	}
}

func TestOnlyTheHeadsThatReorderRowsAreSorting(t *testing.T) {
	t.Parallel()
	const rows = `<tbody><tr><td>Ash<td>9<td>Edit<tr><td>Birch<td>5<td>Edit<tr><td>Cedar<td>7<td>Edit</table>`
	x := extract(t, page(hero+`<style>th { cursor: pointer }</style>
		<table id=boats><thead><tr><th id=name onclick="sort(this)">Name<th id=price><button onclick="sort(this.parentElement)">Price</button><th id=more>More`+rows+`
		<table id=marked><thead><tr><th aria-sort=ascending>Name<th class=sortable>Price<th>More`+rows+`
		<script>function sort(head) {
			const way = head.dataset.way = -(head.dataset.way ?? -1), text = (row) => row.cells[head.cellIndex].textContent, [body] = boats.tBodies;
			body.append(...[...body.rows].sort((a, b) => way * text(a).localeCompare(text(b)))) }</script>`), "--own-site")
	styled := x.styled(0)
	var got []string
	for _, s := range styled.Sorting {
		for _, head := range s.Heads {
			got = append(got, styled.Nodes[s.Table].Attrs["id"]+" "+styled.Nodes[head].Attrs["id"])
		}
	}
	if want := []string{"boats name", "boats price"}; !slices.Equal(got, want) {
		t.Errorf("the sorting heads are %q, want %q", got, want)
	}
}
