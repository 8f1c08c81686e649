package report

import (
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/emit/chapter"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// card is a record as its panel shows it.
type card struct {
	*blueprint.Record
	Standing, Tone, Text, Value string
	// Source is set where SourceURL is safe to link to, and Stored is the snapshot's file.
	Source, Stored, StoredAs string
	Facts                    []card
	More                     int
}

// Cards are the records that the page has linked to. It is called last.
func (p *page) Cards() []card {
	const maxFacts = 12
	var cards []card
	for i := 0; i < len(p.writer.Cited); i++ { // an inference cites more as it is made
		c := p.card(p.Record(p.writer.Cited[i]))
		for _, id := range c.EvidenceRefs[:min(len(c.EvidenceRefs), maxFacts)] {
			if p.Cite(blueprint.Refs{id}) != "" {
				c.Facts = append(c.Facts, p.card(p.Record(id)))
			}
		}
		c.More = len(c.EvidenceRefs) - len(c.Facts)
		cards = append(cards, c)
	}
	return cards
}

func (p *page) card(r *blueprint.Record) card {
	// Clip masks first, which is slow on a whole layout; the cut is far behind what is shown.
	value := chapter.Compact(r.Value)
	c := card{Record: r, Text: doc.Clip(r.Sentence(p.Lang), 2000), Value: doc.Clip(value[:min(len(value), 4000)], 700)}
	c.Standing, c.Tone = p.Standing(r)
	if u, err := weburl.Absolute(r.SourceURL); err == nil && blueprint.Mask(r.SourceURL) == r.SourceURL {
		c.Source = u.String()
	}
	if r.SnapshotID != "" {
		c.Stored, c.StoredAs = doc.Href(snapshot.Path(r.SnapshotID)), p.T("record.stored-response")
	}
	if snapshot.IsRender(r.SnapshotID) {
		c.StoredAs = p.T("record.stored-render")
	}
	return c
}
