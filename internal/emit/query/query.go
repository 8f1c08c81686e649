// Package query reads a part of a blueprint, in answers that are short enough
// for an agent's tool to return whole.
package query

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Answer is a part of a blueprint.
type Answer struct {
	Query string       `json:"query"`
	Value jsonfile.Raw `json:"value"`
	// Evidence holds the facts behind an inference.
	Evidence []jsonfile.Raw `json:"evidence,omitzero"`
	// More are the queries for what was left out to keep the answer short.
	More []string `json:"more,omitzero"`
}

type source struct {
	blueprint.Extraction
	outDir  string
	keys    map[string]jsonfile.Raw
	records map[string]*blueprint.Record
}

// Run answers from the blueprint in outDir, or from its extraction while there
// is none. docs/output.md lists the forms of a query.
func Run(outDir, query string) (*Answer, error) {
	s, err := open(outDir)
	if err != nil {
		return nil, command.Hint(err, "give as --out-dir a folder that extract-blueprint wrote")
	}
	a := &Answer{Query: strings.TrimSpace(query)}
	found, name, rest, err := s.start(a.Query)
	if err != nil {
		return nil, err
	}
	value, err := jsonfile.Compact(found)
	if err != nil {
		return nil, err
	}
	at := part{value: value, path: name}
	for _, step := range rest {
		if at, err = at.child(step); err != nil {
			return nil, command.Hint(fmt.Errorf("%q names no section, screen or record", a.Query), "%v", err)
		}
	}
	a.Value = a.fit(at, maxBytes)
	if r, ok := found.(*blueprint.Record); ok && len(rest) == 0 {
		a.addEvidence(r, s.records)
	}
	return a, nil
}

func open(outDir string) (*source, error) {
	var whole jsonfile.Raw
	err := jsonfile.Read(filepath.Join(outDir, blueprint.File), "", &whole)
	if errors.Is(err, fs.ErrNotExist) {
		err = jsonfile.Read(filepath.Join(outDir, blueprint.ExtractionFile), "", &whole)
	}
	if err != nil {
		return nil, err
	}
	s := &source{outDir: outDir}
	if err := jsonfile.Decode(whole, "", &s.Extraction); err != nil {
		return nil, err
	}
	s.records = s.Index()
	return s, jsonfile.Decode(whole, "", &s.keys)
}

// start finds what the query's first steps name, and returns the steps that are left.
func (s *source) start(query string) (found any, name string, rest []string, err error) {
	if query == "" || query == "." || strings.EqualFold(query, "index") {
		return s.index(), "index", nil, nil
	}
	if ids := strings.FieldsFunc(query, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }); len(ids) > 1 {
		return s.several(ids)
	}
	steps := strings.Split(strings.TrimPrefix(query, "."), ".")
	first := strings.ToLower(steps[0])
	if treeFiles[first] != "" {
		return s.inTree(first, steps[1:])
	}
	if kind, ok := kinds[first]; ok && len(steps) > 1 && s.keys[strings.ToLower(steps[1])] != nil {
		section := strings.ToLower(steps[1])
		return s.where(kind, section), first + "." + section, steps[2:], nil
	}
	if value := s.keys[first]; value != nil && len(steps) == 1 {
		return value, first, nil, nil
	}
	for n := len(steps); n > 0; n-- { // an id may hold dots
		id := strings.Join(steps[:n], ".")
		if r := s.records[id]; r != nil {
			return r, id, steps[n:], nil
		}
		if i := slices.IndexFunc(s.Screens, func(screen blueprint.Screen) bool { return screen.ID == id }); i >= 0 && s.keys[first] == nil {
			return s.Screens[i], id, steps[n:], nil
		}
	}
	if value := s.keys[first]; value != nil {
		return value, first, steps[1:], nil
	}
	if kind, ok := kinds[first]; ok {
		return s.where(kind, ""), first, steps[1:], nil
	}
	if first == "index" {
		return s.index(), first, steps[1:], nil
	}
	return nil, "", nil, command.Hint(fmt.Errorf("%q names no section, screen or record", query),
		"try index, outline.SCREEN, tree.SCREEN, fact.SECTION, or a section: %s", strings.Join(slices.Sorted(maps.Keys(s.keys)), ", "))
}

// several looks up a list of ids. The last may end in a step, as More writes it.
func (s *source) several(ids []string) (found any, name string, rest []string, err error) {
	last := &ids[len(ids)-1]
	for s.records[*last] == nil && strings.Contains(*last, ".") {
		dot := strings.LastIndex(*last, ".")
		*last, rest = (*last)[:dot], slices.Insert(rest, 0, (*last)[dot+1:])
	}
	records := make([]*blueprint.Record, len(ids))
	for i, id := range ids {
		if records[i] = s.records[id]; records[i] == nil {
			return nil, "", nil, command.Hint(fmt.Errorf("no record has the id %q", id), "list a section's records with --query records.SECTION")
		}
	}
	return records, strings.Join(ids, ","), rest, nil
}

var kinds = map[string]blueprint.Kind{
	"records": "", "fact": blueprint.Fact, "facts": blueprint.Fact, "inference": blueprint.Inference, "inferences": blueprint.Inference,
	"observation_gap": blueprint.Gap, "gap": blueprint.Gap, "gaps": blueprint.Gap,
}

// where selects records. An empty kind or section means any.
func (s *source) where(kind blueprint.Kind, section string) []blueprint.Record {
	return slices.DeleteFunc(slices.Clone(s.Records), func(r blueprint.Record) bool {
		return kind != "" && r.Kind != kind || section != "" && r.Section != section
	})
}

type index struct {
	Sections []string `json:"sections"`
	// Records counts by the query that lists them.
	Records map[string]int `json:"records"`
	// Screens holds each screen's route by its id.
	Screens map[string]string `json:"screens"`
}

func (s *source) index() index {
	x := index{slices.Sorted(maps.Keys(s.keys)), map[string]int{}, map[string]string{}}
	for _, r := range s.Records {
		x.Records[strings.TrimSuffix(string(r.Kind)+"."+r.Section, ".")]++
	}
	for _, screen := range s.Screens {
		x.Screens[screen.ID] = screen.Route
	}
	return x
}

// part is a JSON value and the query for it. A list may begin at an offset.
type part struct {
	value  jsonfile.Raw
	path   string
	offset int
}

func (p part) object() (members map[string]jsonfile.Raw, ok bool) {
	ok = p.value.Kind() == '{' && jsonfile.Decode(p.value, "", &members) == nil
	return members, ok
}

func (p part) list() (items []jsonfile.Raw, ok bool) {
	ok = p.value.Kind() == '[' && jsonfile.Decode(p.value, "", &items) == nil
	return items, ok
}

// child follows a key, an index, or "N:" for a list from that index on. Its error says what could stand there.
func (p part) child(step string) (part, error) {
	if members, ok := p.object(); ok {
		for _, key := range []string{step, strings.ToLower(step)} {
			if value := members[key]; value != nil {
				return part{value: value, path: p.path + "." + key}, nil
			}
		}
		return p, fmt.Errorf("in place of %q, try one of: %s", step, strings.Join(slices.Sorted(maps.Keys(members)), ", "))
	}
	items, ok := p.list()
	if !ok {
		return p, fmt.Errorf("end the query before %q", step)
	}
	digits, onwards := strings.CutSuffix(step, ":")
	i, err := strconv.Atoi(digits)
	switch {
	case err != nil || i < 0 || i >= len(items):
		return p, fmt.Errorf("in place of %q, try an index from 0; the list has %d items", step, len(items))
	case onwards:
		return part{p.value, p.path, i}, nil
	}
	return part{value: items[i], path: p.path + "." + digits}, nil
}
