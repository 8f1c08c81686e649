package plan

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/page"
	"github.com/extract-system-blueprint/esb/internal/form/person"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

func TestStyles(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/styles.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			inquiry := inquiryFor(t, file.Name)
			p, err := page.Parse(file.Data)
			if err == nil {
				_, err = Make(p.Elements, inquiry)
			}
			if err != nil {
				t.Fatal(err)
			}
			for _, e := range p.Elements {
				got, wanted := actionOf(e), strings.Split(strings.Replace(e.Attr("w"), "MESSAGE", inquiry.Message, 1), "|")
				if !slices.ContainsFunc(wanted, func(want string) bool { return vocab.Bare(want) == vocab.Bare(got) }) {
					t.Errorf("%s got %q, want %q", e, got, wanted)
				}
			}
		})
	}
}

func inquiryFor(t *testing.T, name string) Inquiry {
	file, message := "person.json", "商品A100の見積をお願いします。"
	if strings.HasPrefix(name, "en-") {
		file, message = "person-en.txt", "Could you send me a quote for 20 seats?"
	}
	data, err := os.ReadFile("../../../e2e/forms/testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	who, _, err := person.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return Inquiry{Person: who, Message: message, Width: Auto}
}

func actionOf(e *form.Element) string {
	switch {
	case e.Action == nil:
		return ""
	case e.Action.Fill != nil:
		return *e.Action.Fill
	}
	return string(e.Action.Control)
}
