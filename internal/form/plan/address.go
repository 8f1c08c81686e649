package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/person"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// The parts of an address, in Japanese order.
const (
	prefecture = iota
	city
	town
	street
	building
	addressParts
)

var partConcepts = [addressParts]string{"prefecture", "city", "town", "street", "building"}

// region returns the one spelling of a prefecture or a state, or "".
func region(text string) string { return cmp.Or(vocab.Places.Sole(text), vocab.States.Sole(text)) }

// prefectureOf knows the designated cities, and Tokyo's wards by their postal codes.
func prefectureOf(city, postalCode string) string {
	if hits := vocab.Cities.Scan(city); len(hits) > 0 && hits[0].Start == 0 {
		return hits[0].Concept
	}
	if strings.HasSuffix(city, "区") && strings.HasPrefix(postalCode, "1") {
		return "東京都"
	}
	return ""
}

func listsRegions(e *form.Element) bool {
	count := 0
	for _, o := range e.Options[:min(len(e.Options), 100)] {
		if region(string(o)) != "" {
			count++
		}
	}
	return count >= 2 && count*2 >= min(len(e.Options), 100) || count >= 40
}

// claims returns the parts that a box asks for by name or by its sample.
func (p *planner) claims(f *field) (parts []int) {
	if f.e.Tag == "select" && listsRegions(f.e) {
		return []int{prefecture}
	}
	named := func(hits vocab.Hits) (found []int) {
		for part, concept := range partConcepts {
			if hits.Has(concept) {
				found = append(found, part)
			}
		}
		return found
	}
	parts = named(f.own.hits)
	if len(parts) == 0 {
		parts = named(f.placeholder.hits)
	}
	if len(parts) == 0 && f.after.clean && !f.own.words {
		parts = named(f.after.hits)
	}
	// 住所（建物名まで） asks for all of it.
	if slices.Equal(parts, []int{building}) && f.own.hits.Has("address") && vocab.Match("including", f.hints) {
		parts = nil
	}
	sample := vocab.Fold(f.sample)
	if hits := vocab.Places.Scan(sample); len(hits) > 0 && strings.HasPrefix(sample, hits[0].Concept) {
		parts, sample = append(parts, prefecture), sample[hits[0].End:]
	}
	for part, pattern := range [addressParts]string{city: "sample-city", town: "sample-town", street: "sample-street", building: "sample-building"} {
		if pattern != "" && vocab.Match(pattern, sample) && (len(named(f.own.hits)) == 0 || part == town) {
			parts = append(parts, part)
		}
	}
	if len(parts) == 0 && (!p.japanese || !f.own.hits.Has("address") || f.coded.Has("building")) {
		if parts = named(f.auto.hits); len(parts) == 0 {
			parts = named(f.coded)
		}
	}
	return parts
}

// shareAddress gives each part of the address to a box, or to none.
func (p *planner) shareAddress(boxes []*field) (owners [addressParts]*field) {
	var open []*field // those that ask for no part in particular
	for _, f := range boxes {
		took := false
		for _, part := range p.claims(f) {
			if owners[part] == nil {
				owners[part], took = f, true
			}
		}
		if !took && f.e.IsBox() && (len(open) == 0 || f.bare() || f.clean || f.coded.Has("address")) {
			open = append(open, f)
		}
	}
	if owners[town] == nil {
		owners[town] = owners[street]
	}
	if len(open) > 0 {
		p.shareRest(boxes, open, &owners)
	}
	for part := street; part >= prefecture; part-- {
		next := owners[part+1]
		if owners[part] == nil && next != nil && next.e.IsBox() && (next.own.hits.Has("address") || next.bare() && next.over.hits.Has("address") || part == city && p.japanese) && (part < street || len(boxes) == 1) {
			owners[part] = next
		}
	}
	for part := city; part < addressParts; part++ {
		last := owners[part-1]
		if owners[part] == nil && last != nil && last.e.IsBox() &&
			(part >= street || vocab.Match("onwards", last.hints) || owners[building] != nil || part == town && last.own.hits.Has("address") && !strings.Contains(last.hints, "まで") && !last.says("city")) {
			owners[part] = last
		}
	}
	return owners
}

// shareRest spreads the unclaimed parts over boxes such as 住所1 and 住所2.
func (p *planner) shareRest(boxes, open []*field, owners *[addressParts]*field) {
	first, last := slices.Index(boxes, open[0]), slices.Index(boxes, open[len(open)-1])
	var free []int
	for part, owner := range owners {
		at := slices.Index(boxes, owner)
		switch {
		case owner == nil && (p.japanese || part != prefecture || owners[city] == nil):
			free = append(free, part)
		case owner != nil && at < first && p.japanese:
			free = nil
		case at > last && p.japanese && part >= street:
			owners[building] = cmp.Or(owners[building], owner)
		}
	}
	cuts := []int{building, city, town}
	if open[len(open)-1].e.Required() && p.japanese && (len(open) == 2 || p.Person[person.Building] == "") {
		cuts = []int{town, city, building}
	}
	cuts = slices.DeleteFunc(cuts, func(part int) bool { return slices.Index(free, part) < 1 })
	cuts = cuts[:min(len(cuts), len(open)-1)]
	at := 0
	for _, part := range free {
		if slices.Contains(cuts, part) {
			at++
		}
		owners[part] = cmp.Or(owners[part], open[at])
	}
}

func (p *planner) fillAddress() {
	who := p.Person
	values := [addressParts]string{who[person.Prefecture], who[person.City], "", who[person.Address], who[person.Building]}
	japanese := vocab.Japanese(strings.Join(values[:], ""))
	if at := vocab.Pattern("house-number").FindStringIndex(values[street]); at != nil && japanese {
		values[town], values[street] = values[street][:at[0]], values[street][at[0]:]
	}
	boxes := slices.DeleteFunc(p.of(kindAddress), func(f *field) bool { return f.kana })
	owners := p.shareAddress(boxes)
	// A signature often leaves out the prefecture of a large city, and a form does not.
	if values[prefecture] == "" && owners[prefecture] != nil && owners[prefecture] != owners[city] {
		values[prefecture] = prefectureOf(values[city], who[person.PostalCode])
	}
	code := who[person.PostalCode]
	if len(p.of(kindPostal)) > 0 {
		code = "" // it has a box of its own
	}
	for _, f := range boxes {
		var mine [addressParts]string
		for part, owner := range owners {
			if owner == f {
				mine[part] = values[part]
			}
		}
		text := strings.TrimSpace(strings.Join(mine[:building], "") + " " + mine[building])
		if !japanese {
			text = strings.Join(slices.DeleteFunc([]string{mine[street], mine[building], mine[city], mine[prefecture]}, func(s string) bool { return s == "" }), ", ")
		}
		if f == boxes[0] && f.says("postal") && f.e.IsBox() && code != "" {
			text = code + " " + text
		} else if len(boxes) == 1 && !japanese && mine[city] != "" && mine[street] != "" {
			text = strings.TrimSpace(text + " " + code)
		}
		if f.e.IsBox() {
			p.put(f, p.prose(f, text, japanese)...)
		} else if text != "" {
			p.pick(f, func(option string) bool {
				return vocab.Bare(option) == vocab.Bare(text) || region(option) != "" && region(option) == region(text)
			})
		}
	}
}

// fillCountry gives the person's country, or the one that their prefecture or state lies in.
func (p *planner) fillCountry() {
	country, f := p.Person[person.Country], surest(p.of(kindCountry))
	switch area := p.Person[person.Prefecture]; {
	case country != "":
	case vocab.Places.Sole(area) != "" && p.japanese:
		country = "日本"
	case vocab.Places.Sole(area) != "":
		country = "Japan"
	case vocab.States.Sole(area) != "" && len(vocab.Digits(p.Person[person.PostalCode])) >= 5:
		country = "United States"
	}
	if f == nil || country == "" {
		return
	}
	p.putText(f, country)
	known := vocab.Countries.Sole(country)
	p.pick(f, func(option string) bool {
		return vocab.Bare(option) == vocab.Bare(country) || known != "" && vocab.Countries.Sole(option) == known
	})
}
