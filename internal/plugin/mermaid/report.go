package mermaid

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/base/textfile"
)

const (
	maxFileBytes = 64 << 20
	marker       = "blueprint-diagram:"
)

// required are a blueprint's diagrams and the types that fit each.
var required = []struct {
	slug  string
	types []Type
}{
	{"system-architecture", []Type{Flowchart}},
	{"fact-inference-layers", []Type{Flowchart}},
	{"screen-flow", []Type{Flowchart, State}},
	{"data-flow-sequence", []Type{Sequence}},
	{"data-model", []Type{ER, Class}},
}

// Report is the outcome for a set of files.
type Report struct {
	OK       bool      `json:"ok"`
	Diagrams []Found   `json:"diagrams"`
	Errors   []Problem `json:"errors"`
}

// Found is one diagram in a file.
type Found struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Type Type   `json:"type,omitzero"`
	// Slug is the name in its "%% blueprint-diagram:" comment.
	Slug string `json:"slug,omitzero"`
	// Status is valid, invalid or unchecked.
	Status string `json:"status"`
	nodes  int
}

// Problem is one reason for a failure. Line is 0 if it has no place in the file.
type Problem struct {
	File    string `json:"file"`
	Line    int    `json:"line,omitzero"`
	Column  int    `json:"column,omitzero"`
	Message string `json:"message"`
}

func (p Problem) String() string {
	if p.Line == 0 {
		return p.File + ": " + p.Message
	}
	return fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Message)
}

func (r *Report) fail(p Problem) { r.OK, r.Errors = false, append(r.Errors, p) }

// CheckFiles checks the syntax of the diagrams in Markdown and Mermaid files.
// "-" is stdin. A file that cannot be read is a problem like any other.
func CheckFiles(paths ...string) Report {
	r := Report{OK: true}
	for _, path := range paths {
		name := path
		if path == "-" {
			name = "<stdin>"
		}
		data, err := textfile.Read(path, maxFileBytes)
		if err != nil {
			r.fail(Problem{File: name, Message: "cannot be read: " + err.Error()})
			continue
		}
		// A lone CR ends a line in CommonMark, but not for goldmark.
		for _, fence := range diagramsIn(path, bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))) {
			r.add(name, fence)
		}
	}
	return r
}

// diagramsIn goes by the file's extension, and without a known one by whether
// the text has a code fence.
func diagramsIn(path string, data []byte) []Fence {
	whole := []Fence{{Text: string(data), Line: 1}}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".mmd", ".mermaid":
		return whole
	case ".md", ".markdown", ".mdx":
		return Fences(data)
	}
	if fences := Fences(data); len(fences) > 0 {
		return fences
	}
	return whole
}

func (r *Report) add(file string, fence Fence) {
	d, err := fence.Check()
	if !utf8.ValidString(fence.Text) {
		err = &Error{Line: fence.Line, Column: 1, Message: "the diagram is not UTF-8; save the file as UTF-8"}
	}
	found := Found{File: file, Line: fence.Line, Type: d.Type, Slug: slugOf(fence.Text), Status: "valid", nodes: d.Nodes}
	switch {
	case err != nil:
		found.Status = "invalid"
		r.fail(Problem{file, err.Line, err.Column, err.Message})
	case d.Unchecked:
		found.Status = "unchecked"
	}
	r.Diagrams = append(r.Diagrams, found)
}

func slugOf(diagram string) string {
	for line := range strings.Lines(diagram) {
		if comment, ok := strings.CutPrefix(strings.TrimSpace(line), "%%"); ok {
			if slug, ok := strings.CutPrefix(strings.ToLower(strings.TrimSpace(comment)), marker); ok {
				return strings.TrimSpace(slug)
			}
		}
	}
	return ""
}

// CheckDocs checks the Markdown files directly in a blueprint's folder, and
// requires the five marked diagrams among them.
func CheckDocs(dir string) (Report, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return Report{}, err
	}
	var paths []string
	for _, entry := range entries {
		if !entry.IsDir() && strings.EqualFold(filepath.Ext(entry.Name()), ".md") {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	r := CheckFiles(paths...)
	for _, want := range required {
		seen := false
		for _, d := range r.Diagrams {
			if d.Slug != want.slug {
				continue
			}
			switch seen = true; {
			case d.Status == "invalid":
			case !slices.Contains(want.types, d.Type):
				r.fail(Problem{d.File, d.Line, 1, fmt.Sprintf("%s is a %s; draw it as %s", want.slug, d.Type, either(want.types))})
			case d.nodes == 0:
				r.fail(Problem{d.File, d.Line, 1, want.slug + " is empty; draw at least one node"})
			}
		}
		if !seen {
			r.fail(Problem{File: dir, Message: fmt.Sprintf("the diagram %s is missing; add a mermaid block with the line %q, or run doc-emit again", want.slug, "%% "+marker+" "+want.slug)})
		}
	}
	return r, nil
}

func either(types []Type) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = string(t)
	}
	return strings.Join(names, " or ")
}
