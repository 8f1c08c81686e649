package shape

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const (
	maxEnum = 8
	// A field whose key does not say so is an enum only if this many records have it, and each value is in three on average.
	enoughRecords = 8
	repeats       = 3
)

// Samples holds what was seen of the strings in shapes.
type Samples map[*blueprint.Shape]*sample

type sample struct {
	values, records map[string]bool
	// open is true once a value was seen that no enum has, or too many were.
	open bool
}

func newSample() *sample { return &sample{values: map[string]bool{}, records: map[string]bool{}} }

var (
	label    = regexp.MustCompile(`^[\p{L}][\p{L}\d_.-]{0,23}( \p{L}{1,12})?$`)
	constant = regexp.MustCompile(`^([a-z]+([_-][a-z]+)*|[A-Z]+(_[A-Z]+)*)$`)
	// choiceKeys end the name of a field that holds one of a few constants.
	choiceKeys = naming.NewSet(`status state type kind role level priority severity visibility mode stage phase plan tier currency unit
		direction gender difficulty condition frequency interval method format ステータス 状態 種別 区分`)
	// freeKeys end the name of a field that people fill, however often its values repeat.
	freeKeys = naming.NewSet(`title subject text body content description summary note comment message snippet bio label tag category topic keyword
		user author owner creator assignee reporter reviewer sender recipient member customer by from to who person account actor poster editor
		password secret token city town country region address street company team group org organization project host domain branch folder value`)
)

func (samples Samples) add(s *blueprint.Shape, values []sighting) {
	if samples == nil {
		return
	}
	found := newSample()
	samples[s] = found
	for _, v := range values {
		if found.values[v.Text] = true; len(found.values) > maxEnum || !label.MatchString(v.Text) || IsData(v.Text) {
			*found = sample{open: true}
			return
		}
		if len(found.records) < repeats*maxEnum {
			found.records[identity(v.holder)] = true
		}
	}
}

// identity tells one record from another, so that one that two answers hold counts once.
func identity(object *Value) string {
	if object == nil {
		return ""
	}
	var texts []string
	for i, key := range object.Keys {
		if naming.IsIDKey(key) {
			return object.Items[i].Text
		}
		texts = append(texts, object.Items[i].Text)
	}
	return strings.Join(texts, "\x00")
}

// MarkEnums sets Enum on the strings under the roots that take a few constants.
// What the answers show of one entity's field is pooled.
func (samples Samples) MarkEnums(roots []*blueprint.Shape) {
	type field struct {
		root         *blueprint.Shape
		entity, path string
	}
	type pool struct {
		*sample
		key    string
		shapes []*blueprint.Shape
	}
	pools := map[field]*pool{}
	var visit func(s *blueprint.Shape, at field, key string)
	visit = func(s *blueprint.Shape, at field, key string) {
		if s.Entity != "" {
			at = field{entity: s.Entity}
		}
		if found := samples[s]; found != nil {
			if pools[at] == nil {
				pools[at] = &pool{sample: newSample(), key: key}
			}
			p := pools[at]
			maps.Copy(p.values, found.values)
			maps.Copy(p.records, found.records)
			p.open, p.shapes = p.open || found.open, append(p.shapes, s)
		}
		for _, inner := range append(slices.Clone(s.Variants), s.Items) {
			if inner != nil {
				visit(inner, at, key)
			}
		}
		for _, m := range s.Fields {
			if found := samples[&m.Shape]; m.Key == "type" && s.Name != "" && found != nil && len(found.values) == 1 && found.values[s.Name] {
				m.Enum = []string{s.Name}
			} else {
				visit(&m.Shape, field{at.root, at.entity, at.path + "." + m.Key}, m.Key)
			}
		}
	}
	for _, root := range roots {
		visit(root, field{root: root}, "")
	}
	for _, p := range pools {
		if p.isEnum(p.key) {
			for _, s := range p.shapes {
				s.Enum = slices.Sorted(maps.Keys(p.values))
			}
		}
	}
}

func (s *sample) isEnum(key string) bool {
	last := naming.Last(naming.Singular(key))
	switch n := len(s.values); {
	case s.open || n < 2 || n > maxEnum || key == blueprint.AnyKey || last == "":
		return false
	case choiceKeys[last]: // "moored" and IN_DOCK are constants; "Waiting on Ann" is what someone typed
		return s.all(func(value string) bool { return constant.MatchString(value) || IsCommon(value) })
	case freeKeys[last] || naming.IsHandleKey(last) || strings.HasSuffix(last, "name") || naming.IsPlural(key):
		return false
	}
	isRepeated := len(s.records) >= max(enoughRecords, repeats*len(s.values))
	return isRepeated && s.all(constant.MatchString) && s.all(IsCommon)
}

func (s *sample) all(is func(string) bool) bool {
	for value := range s.values {
		if !is(value) {
			return false
		}
	}
	return true
}
