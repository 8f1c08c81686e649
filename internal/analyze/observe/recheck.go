package observe

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// ErrOutdated is what Recheck returns for a fact that an earlier revision of its
// method derived and the present one does not. It is neither confirmed nor refuted.
var ErrOutdated = errors.New("derived by an older release")

// Recheck derives a fact again from s, the snapshot that it names, and says how it differs.
func (s *Source) Recheck(fact *blueprint.Record) error {
	if withoutQuery(fact.SourceURL) != withoutQuery(s.url.String()) {
		return s.otherURL()
	}
	if fact.CapturedAt.Sub(s.capturedAt).Abs() >= time.Second {
		return fmt.Errorf("its captured_at is not that of %s, which is %s", s.id, s.capturedAt.Format(time.RFC3339))
	}
	present := Revision(fact.Method)
	if present == 0 {
		return fmt.Errorf("its method %q is unknown; use header, css-text, css-attribute, json-pointer or verbatim", fact.Method)
	}
	switch err := s.compare(fact); {
	case errors.Is(err, fs.ErrNotExist): // a missing body is a fault under any revision
		return err
	case err != nil && fact.Revision() < present:
		return ErrOutdated
	case err != nil && fact.Revision() > present:
		return fmt.Errorf("a newer release derived it, with revision %d of %s where this one has %d; update the toolkit", fact.Revision(), fact.Method, present)
	default:
		return err
	}
}

// withoutQuery is the part of a URL that every revision spells alike, once its secrets are hidden.
func withoutQuery(address string) string {
	path, _, _ := strings.Cut(blueprint.MaskURL(address), "?")
	return path
}

func (s *Source) otherURL() error {
	return fmt.Errorf("its source_url is not that of %s, which is %s", s.id, blueprint.MaskURL(s.url.String()))
}

// compare holds a fact to what its method gives today.
func (s *Source) compare(fact *blueprint.Record) error {
	derive := methods[fact.Method]
	switch {
	case blueprint.MaskURL(fact.SourceURL) != blueprint.MaskURL(s.url.String()):
		return s.otherURL()
	case fact.Method == verbatim:
		return s.checkVerbatim(fact)
	case derive == nil:
		return fmt.Errorf("its method %q is retired", fact.Method)
	}
	value, err := derive(s, fact.Locator)
	if err != nil {
		return fmt.Errorf("%s at %q: %w", fact.Method, fact.Locator, err)
	}
	want, err := jsonfile.Canonical(value)
	if err != nil {
		return err
	}
	got, err := jsonfile.Canonical(fact.Value)
	if err != nil || bytes.Equal(got, want) || bytes.Equal(MaskValue(got), want) {
		return err
	}
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	return fmt.Errorf("its value has %s where the snapshot gives %s", excerpt(got, at), excerpt(want, at))
}

func excerpt(data []byte, at int) string {
	from, to := max(0, at-30), min(len(data), at+90)
	text := strings.ToValidUTF8(string(data[from:to]), "")
	if from > 0 {
		text = "…" + text
	}
	if to < len(data) {
		text += "…"
	}
	return text
}
