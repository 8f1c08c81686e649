package report

import (
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/emit/proof"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const (
	// maxUncited is how many records the page holds besides those that it links to.
	maxUncited = 5000
	// valueBudget is how many bytes of values are shown whole, those of cited records first. Later ones are cut short.
	valueBudget = 2 << 20
	wholeValue  = 128 << 10
	shortValue  = 400
	// maxPreviews is how many of an inference's facts are previewed. The others are links.
	maxPreviews = 12
)

// card is a record as its panel shows it.
type card struct {
	*blueprint.Record
	Standing, Tone, Text, Value string
	// IsCut is true if Value is only the start.
	IsCut bool
	// Source is set where SourceURL is safe to link to, and Stored is the snapshot's file.
	Source, Stored, StoredAs string
	Proof                    *proof.Excerpt
	Facts                    []preview
}

// preview is a fact as an inference's panel shows it.
type preview struct {
	*card
	// Part is the piece of the value that bears on the inference, and Sought what to mark in the whole.
	Part   *proof.Excerpt
	Sought string
}

// shelf holds the cards of one kind of record.
type shelf struct {
	Label string
	Cards []*card
}

type records struct {
	Shelves []shelf
	// Left is how many are only in blueprint.json.
	Left int
}

// Cards are the records, by kind. It is called last, when the page has made all its links.
func (p *page) Cards() records {
	cards, budget := map[string]*card{}, valueBudget
	var add func(id string)
	add = func(id string) {
		r := p.Record(id)
		if r == nil || cards[id] != nil {
			return
		}
		c := p.card(r, min(max(budget, shortValue), wholeValue))
		cards[id], budget = c, budget-len(c.Value)
		for i, ref := range r.EvidenceRefs {
			if add(ref); cards[ref] != nil {
				c.Facts = append(c.Facts, cards[ref].preview(p.sought[id], i < maxPreviews))
			}
		}
	}
	for _, id := range p.writer.Cited {
		add(id)
	}
	for i, room := 0, len(cards)+maxUncited; i < len(p.Records) && len(cards) < room; i++ {
		add(p.Records[i].ID)
	}
	return records{p.shelve(cards), len(p.Records) - len(cards)}
}

func (p *page) shelve(cards map[string]*card) (shelves []shelf) {
	for _, kind := range []struct {
		blueprint.Kind
		label lang.ID
	}{{blueprint.Fact, "count.facts"}, {blueprint.Inference, "count.inferences"}, {blueprint.Gap, "count.gaps"}} {
		var ofKind []*card
		for i := range p.Records {
			if c := cards[p.Records[i].ID]; c != nil && c.Kind == kind.Kind {
				ofKind = append(ofKind, c)
			}
		}
		if len(ofKind) > 0 {
			shelves = append(shelves, shelf{p.Count(kind.label, len(ofKind)), ofKind})
		}
	}
	return shelves
}

func (p *page) card(r *blueprint.Record, valueLimit int) *card {
	c := &card{Record: r, Text: doc.Clip(r.Sentence(p.Lang), 2000), Proof: p.finder.Find(r)}
	c.Value, c.IsCut = layOut(r.Value, valueLimit)
	c.Standing, c.Tone = p.Standing(r)
	if u, err := weburl.Absolute(r.SourceURL); err == nil && blueprint.Mask(r.SourceURL) == r.SourceURL {
		c.Source = u.String()
	}
	if r.SnapshotID != "" {
		c.Stored, c.StoredAs = doc.Href(snapshot.Path(r.SnapshotID)), p.T("record.stored-headers")
	}
	if snapshot.IsRender(r.SnapshotID) {
		c.StoredAs = p.T("record.stored-render")
	}
	return c
}

func (c *card) preview(sought string, withValue bool) preview {
	const reach = 110
	v := preview{card: c, Sought: sought}
	switch at := strings.Index(c.Value, sought); {
	case !withValue:
	case c.Proof != nil:
		v.Part = c.Proof
	case sought != "" && at >= 0:
		before := c.Value[max(strings.LastIndexByte(c.Value[:at], '\n')+1, at-reach):at]
		after, _, _ := strings.Cut(c.Value[at+len(sought):], "\n")
		v.Part = &proof.Excerpt{Before: "… " + strings.ToValidUTF8(strings.TrimLeft(before, " "), ""), Match: sought, After: cut(after, reach)}
	default:
		v.Part = &proof.Excerpt{Before: cut(strings.Join(strings.Fields(cut(c.Value, 8*reach)), " "), 2*reach)}
	}
	return v
}

// cut keeps at most limit bytes of whole characters.
func cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

type valueLink struct{ Href, Sought string }

// CiteValue is Cite for a value that a record holds among others: it links to the first record
// that has the value, and says what to mark there.
func (p *page) CiteValue(refs blueprint.Refs, value string) valueLink {
	for i, id := range refs {
		r := p.Record(id)
		if r == nil {
			continue
		}
		if r.Kind == blueprint.Inference {
			p.sought[id] = value
		}
		if r.Kind != blueprint.Fact || strings.Contains(p.valueOf(r), value) {
			return valueLink{p.Cite(refs[i:]), value}
		}
	}
	return valueLink{Href: p.Cite(refs)}
}

// CiteSize links a step of the type scale to its size in a fact, where that is a number.
func (p *page) CiteSize(s blueprint.TypeStep) valueLink {
	return p.CiteValue(s.Refs, `"size": `+strings.TrimSuffix(s.FontSize, "px")+",")
}

func (p *page) valueOf(r *blueprint.Record) string {
	if _, ok := p.values[r.ID]; !ok {
		p.values[r.ID], _ = layOut(r.Value, wholeValue)
	}
	return p.values[r.ID]
}
