package compare_test

import (
	"io"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

func TestBehaviours(t *testing.T) {
	t.Parallel()
	s := serve(t, harness.Files("testdata/lively"))
	s.extract("/", "bp")
	faults := func(edits ...edit) map[string]string {
		s.set(edits...)
		byKind := map[string]string{}
		for _, c := range s.score("bp", "--parts", "controls", "--widths", "none").Controls {
			byKind[c.View+" "+c.Kind] = c.Fault
		}
		return byKind
	}
	want := map[string]string{
		"desktop menu": "dead", "desktop slider": "dead", "mobile slider": "dead", "desktop sorting": "dead", "desktop theme": "dead", "desktop scroll": "on-scroll",
	}
	if diff := cmp.Diff(want, faults(replacing("/* behaviours */", "if (false)"))); diff != "" {
		t.Errorf("without its script:\n%s", diff)
	}
	for kind := range want {
		want[kind] = ""
	}
	if diff := cmp.Diff(want, faults()); diff != "" {
		t.Errorf("against itself:\n%s", diff)
	}
}

const drawer = `<!doctype html><meta name=viewport content="width=device-width"><title>Ferry</title>
<style>nav { display: none; position: fixed; inset: 0; padding: 80px; background: #eee } .close { position: absolute; top: 20px; width: 30px; height: 30px }
@media (min-width: 768px) { .menu-toggle { display: none } }</style>
<button class=menu-toggle onclick="nav.style.display = 'block'">Menu</button>
<nav id=nav><button class=close aria-label=Close onclick="nav.style.display = ''"></button><a href=#fares>Fares</a> <a href=#times>Times</a></nav><h1>Island ferry</h1>`

func TestAPhoneMenuMustClose(t *testing.T) {
	t.Parallel()
	s := serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, drawer) }))
	s.extract("/", "bp")
	for top, want := range map[string]string{"top: 20px": "", "top: -90px": "dead"} {
		s.set(replacing("top: 20px", top))
		got := map[string]string{}
		for _, c := range s.score("bp", "--parts", "controls", "--widths", "none").Controls {
			got[c.Kind] = c.Fault
		}
		if diff := cmp.Diff(map[string]string{"navigation": "", "close": want}, got); diff != "" {
			t.Errorf("with the close button at %s:\n%s", top, diff)
		}
	}
}
