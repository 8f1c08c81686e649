package observe

import (
	"net/http"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// whole is the locator of a method that reads all of its snapshot.
const whole = "*"

// method derives facts of one type. When what it returns changes, so must
// its line in Revisions.
type method[T any] struct {
	name, section string
	derive        func(s *Source, locator string) (T, error)
}

// labels says what the facts of each method are.
const labels lang.Table = "method"

var methods = map[string]func(*Source, string) (any, error){}

func define[T any](name, section string, derive func(*Source, string) (T, error)) method[T] {
	methods[name] = func(s *Source, locator string) (any, error) { return derive(s, locator) }
	return method[T]{name, section, derive}
}

// ofWhole adapts a function that needs no locator.
func ofWhole[T any](derive func(*Source) (T, error)) func(*Source, string) (T, error) {
	return func(s *Source, locator string) (none T, _ error) {
		if locator != whole {
			return none, errNothing
		}
		return derive(s)
	}
}

// ofPage adapts a function of a whole page, rendered or not.
func ofPage[T any](derive func(*page) T) func(*Source, string) (T, error) {
	return ofWhole(func(s *Source) (none T, _ error) {
		p, err := s.page()
		if err != nil {
			return none, err
		}
		return derive(p), nil
	})
}

// ofView adapts a function of the view that the locator names.
func ofView[T any](derive func(*page) T) func(*Source, string) (T, error) {
	return func(s *Source, view string) (none T, _ error) {
		p, err := s.view(view)
		if err != nil {
			return none, err
		}
		return derive(p), nil
	}
}

// Fact is a recorded value. The zero Fact, with no ID, stands for "not there".
type Fact[T any] struct {
	ID     string
	Value  T
	record *blueprint.Record
}

// Seen reports whether there is such a fact.
func (f Fact[T]) Seen() bool { return f.ID != "" }

// CapturedAt is when the snapshot of a fact that was seen was taken.
func (f Fact[T]) CapturedAt() time.Time { return f.record.CapturedAt }

// SourceURL is the masked address of the snapshot of a fact that was seen.
func (f Fact[T]) SourceURL() string { return f.record.SourceURL }

// take derives a fact. Its id leaves out the snapshot and the value, so that an
// analysis file's references outlive a refresh.
func (m method[T]) take(s *Source, locator string) Fact[T] {
	if s == nil {
		return Fact[T]{}
	}
	var value T
	err := errNothing
	s.try(func() { value, err = m.derive(s, locator) })
	if err != nil {
		s.note(err)
		return Fact[T]{}
	}
	return m.record(s, locator, value)
}

// record makes the fact of a value that the method gives for s and the locator.
func (m method[T]) record(s *Source, locator string, value T) Fact[T] {
	raw, err := jsonfile.Compact(value)
	s.note(err)
	identity := []string{s.url.String(), locator, "fetched"}
	if s.render != nil {
		identity[2] = "rendered"
	} else if s.response.Method != http.MethodGet {
		identity[2] = s.response.Body // one URL answers many POSTs
	}
	id := "fact-" + m.name + "-" + Digest(identity...)
	fact := Fact[T]{id, value, &blueprint.Record{
		ID: id, Kind: blueprint.Fact, Section: m.section, Label: labels.Say(m.name).EN, LabelJA: labels.Say(m.name).JA,
		Value: raw, SourceURL: blueprint.MaskURL(s.url.String()), Locator: locator, CapturedAt: s.capturedAt, Method: m.name, SnapshotID: s.id,
	}}
	fact.record.SetRevision(Revision(m.name))
	return fact
}

// Digest is a short stable name for its parts, for use in an id.
func Digest(parts ...string) string {
	return snapshot.Hash([]byte(strings.Join(parts, "\x00")))[:10]
}

// MaskValue masks a value that is a string, as the generic methods do.
func MaskValue(value jsonfile.Raw) jsonfile.Raw {
	var text string
	if value.Kind() != '"' || jsonfile.Decode(value, "", &text) != nil {
		return value
	}
	masked, _ := jsonfile.Canonical(blueprint.Mask(text)) // a string always encodes
	return masked
}
