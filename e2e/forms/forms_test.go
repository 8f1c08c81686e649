// Package forms_test tries form-actions as a user does.
package forms_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

type element struct {
	Index      int
	Tag        string
	Attributes map[string]string
	Blind      bool
	Context    struct{ Locators []string }
	Action     *struct {
		Control string
		Fill    string
		XPath   []string
	}
}

// got is the action as data-want spells it.
func (e element) got() string {
	switch {
	case e.Action == nil:
		return ""
	case e.Action.Control == "fill":
		return e.Action.Fill
	}
	return e.Action.Control
}

const (
	wideMessage    = "商品Ａ１００の見積をお願いします。\n納期も教えてください。"
	englishMessage = "Could you send me a quote for 20 seats?"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func decode[T any](tb testing.TB, text string) (v T) {
	tb.Helper()
	must(tb, json.Unmarshal([]byte(text), &v))
	return v
}

func testdata(name string) string { return filepath.Join(harness.Root(), "e2e/forms/testdata", name) }

func pages(tb testing.TB, path string) []txtar.File {
	archive, err := txtar.ParseFile(path)
	must(tb, err)
	return archive.Files
}

func save(tb testing.TB, sh *harness.Shell, name, text string) string {
	must(tb, os.WriteFile(sh.Path(name), []byte(text), 0o644))
	return name
}

// planArgs plans the named page from a source, for the person of its language.
func planArgs(name string, source ...string) []string {
	person, message := "person.json", "message.txt"
	if strings.HasPrefix(name, "en-") {
		person, message = "person-en.txt", "message-en.txt"
	}
	return append([]string{"plan", "--person", testdata(person), "--message", testdata(message)}, source...)
}

func TestScripts(t *testing.T) {
	t.Parallel()
	harness.Scripts(t, "testdata/script", "form-actions")
}
