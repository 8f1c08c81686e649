package intent

import (
	"net/http"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
)

func TestAGETFormThatOnlyNarrowsIsASearch(t *testing.T) {
	field := func(kind, name, label string) operate.Control {
		return operate.Control{Type: kind, Label: label, Attributes: map[string]string{"name": name}}
	}
	status := field("select", "status", "Status")
	for name, c := range map[string]struct {
		fields []operate.Control
		button string
		want   bool
	}{
		"a list and a range":    {[]operate.Control{status, field("text", "started_at_from", "Date from")}, "", true},
		"a list with Apply":     {[]operate.Control{status}, "Apply", true},
		"a list with Save":      {[]operate.Control{status}, "Save", false},
		"a list of one record":  {[]operate.Control{status, field("hidden", "id", "")}, "Apply", false},
		"a box that adds to-do": {[]operate.Control{field("text", "", "What needs to be done?")}, "", false},
	} {
		f := &operate.Form{Method: http.MethodGet, Fields: c.fields}
		if c.button != "" {
			f.Buttons = []operate.Control{{Type: "submit", Name: c.button}}
		}
		if got := Searches(f); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
