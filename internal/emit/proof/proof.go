// Package proof finds the stored bytes that a fact was read from, for a reader to see.
package proof

import (
	"bytes"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// How many bytes are shown on each side of a match, and how many more are masked with them,
// so that no address or token is cut where it could not be recognised.
const (
	context = 160
	margin  = 320
	// contextLines limits the context in a text of short lines.
	contextLines = 2
)

// Excerpt is a match with the text around it, masked.
type Excerpt struct {
	Before, Match, After string
	// Masked is true where the excerpt differs from the stored bytes, since something in it was masked.
	Masked bool
	// File is where the bytes lie in the output folder. Line counts from 1, and is 0 for headers.
	File string
	Line int
}

// source is one stored text.
type source struct {
	file, text string
	hasLines   bool
}

// Finder finds excerpts in one folder. It reads each snapshot once.
type Finder struct {
	store   *snapshot.Store
	sources map[string]sources
}

// sources are the texts of a snapshot: a response's headers or a render's record, and the body or the DOM.
type sources struct{ record, body source }

// NewFinder returns a Finder for the snapshots in outDir.
func NewFinder(outDir string) *Finder { return &Finder{snapshot.Open(outDir), map[string]sources{}} }

// Find returns the bytes that show a fact, or nil if the fact is a measure of a whole snapshot or is not found.
func (f *Finder) Find(fact *blueprint.Record) *Excerpt {
	q := queryOf(fact)
	if len(q.patterns) == 0 {
		return nil
	}
	all, ok := f.sources[fact.SnapshotID]
	if !ok {
		all = f.read(fact.SnapshotID)
		f.sources[fact.SnapshotID] = all
	}
	places := []source{all.body, all.record}
	if q.inRecord {
		places = places[1:]
	}
	for _, pattern := range q.patterns {
		re, err := regexp.Compile(pattern)
		if err != nil { // too long, or no UTF-8
			continue
		}
		for _, s := range places {
			if e := s.excerpt(re); e != nil {
				return e
			}
		}
	}
	return nil
}

// read leaves empty what cannot be read: --check-facts is what reports that.
func (f *Finder) read(id string) sources {
	if snapshot.IsRender(id) {
		r, err := f.store.Render(id)
		if err != nil {
			return sources{}
		}
		return sources{f.file(id, ""), f.file(r.DOM, "")}
	}
	r, err := f.store.Response(id)
	if err != nil {
		return sources{}
	}
	var headers strings.Builder
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		for _, value := range r.Header[name] {
			headers.WriteString(name + ": " + value + "\n")
		}
	}
	return sources{source{file: snapshot.Path(id), text: headers.String()}, f.file(r.Body, r.Header.Get("Content-Type"))}
}

func (f *Finder) file(name, contentType string) source {
	data, err := f.store.Body(name)
	if err != nil {
		return source{}
	}
	if !utf8.Valid(data) {
		if decoded, err := charset.NewReader(bytes.NewReader(data), contentType); err == nil {
			data, _ = io.ReadAll(decoded) // it reads from memory
		}
	}
	return source{snapshot.Path(name), string(data), true}
}

// excerpt marks the first group of re.
func (s source) excerpt(re *regexp.Regexp) *Excerpt {
	at := re.FindStringSubmatchIndex(s.text)
	if at == nil {
		return nil
	}
	e := &Excerpt{File: s.file}
	if s.hasLines {
		e.Line = 1 + strings.Count(s.text[:at[2]], "\n")
	}
	start, end := max(at[0]-context-margin, 0), min(at[1]+context+margin, len(s.text))
	text := mask(s.text[start:end])
	if at = re.FindStringSubmatchIndex(text); at == nil { // the match was itself masked
		return nil
	}
	from, to := max(at[2]-context, 0), min(at[3]+context, len(text))
	for strings.Count(text[from:at[2]], "\n") > contextLines {
		from += strings.IndexByte(text[from:], '\n') + 1
	}
	for strings.Count(text[at[3]:to], "\n") > contextLines {
		to = strings.LastIndexByte(text[:to], '\n')
	}
	e.Masked = !strings.Contains(s.text[start:end], text[from:to])
	e.Before, e.Match, e.After = printable(text[from:at[2]]), printable(text[at[2]:at[3]]), printable(text[at[3]:to])
	if from > 0 && text[from-1] != '\n' {
		e.Before = "…" + e.Before
	}
	if to < len(text) && text[to] != '\n' {
		e.After += "…"
	}
	return e
}

// printable drops broken characters, control characters and those that reverse the direction of text.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if isControl := unicode.IsControl(r) && r != '\n' && r != '\t'; isControl || unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, strings.ToValidUTF8(text, ""))
}
