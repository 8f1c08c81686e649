// Package golden holds a test's output to a text file in its package's testdata/golden.
package golden

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/rogpeppe/go-internal/diff"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
)

func path(name string) string { return filepath.Join("testdata", "golden", name) }

// Read returns a golden file, or "" if there is none yet.
func Read(name string) string {
	data, _ := os.ReadFile(path(name))
	return string(data)
}

// Check fails unless the golden file holds got. With ESB_UPDATE_GOLDENS=1 it rewrites the file instead.
func Check(t *testing.T, name, got string) {
	t.Helper()
	switch want := Read(name); {
	case want == got:
	case os.Getenv("ESB_UPDATE_GOLDENS") == "1":
		if err := textfile.Write(path(name), []byte(got)); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("%s differs; if that is meant, run make goldens:\n%s", path(name), Diff(want, got))
	}
}

// Diff is the start of a unified diff.
func Diff(want, got string) string {
	const maxBytes = 4000
	text := diff.Diff("golden", []byte(want), "now", []byte(got))
	return string(text[:min(len(text), maxBytes)])
}

// JSON writes v so that a change reads as a diff: what fits on a line stays on one.
func JSON(t *testing.T, v any) string {
	t.Helper()
	data, err := jsonfile.Compact(v)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := fold(&text, data, "", ""); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func fold(text *strings.Builder, value jsontext.Value, indent, key string) error {
	const maxLine = 300
	isObject := value.Kind() == '{'
	if len(value) <= maxLine || (!isObject && value.Kind() != '[') {
		text.WriteString(indent + key + string(value) + "\n")
		return nil
	}
	text.WriteString(indent + key + string(value[:1]) + "\n")
	members := jsontext.NewDecoder(strings.NewReader(string(value)))
	if _, err := members.ReadToken(); err != nil {
		return err
	}
	for members.PeekKind() != '}' && members.PeekKind() != ']' {
		label := ""
		if isObject {
			name, err := members.ReadToken()
			if err != nil {
				return err
			}
			label = name.String() + ": "
		}
		member, err := members.ReadValue()
		if err != nil {
			return err
		}
		if err := fold(text, member, indent+" ", label); err != nil {
			return err
		}
	}
	text.WriteString(indent + string(value[len(value)-1:]) + "\n")
	return nil
}

var (
	hashes = regexp.MustCompile(`\b([0-9a-f]{64}|re[sn]-[0-9a-f]{24})\b`)
	times  = regexp.MustCompile(`\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?Z?`)
)

// Steady replaces the hashes and times in text, which follow from every other change.
func Steady(text string) string {
	return times.ReplaceAllString(hashes.ReplaceAllString(text, "HASH"), "TIME")
}
