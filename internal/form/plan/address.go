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
	if vocab.Match("ward", city) && strings.HasPrefix(postalCode, "1") {
		return vocab.Places.Sole("Tokyo")
	}
	return ""
}

// listsRegions reports whether most options are prefectures or states.
func listsRegions(e *form.Element) bool {
	const sample, nearlyAll = 100, 40
	options, count := e.Options[:min(len(e.Options), sample)], 0
	for _, o := range options {
		if region(string(o)) != "" {
			count++
		}
	}
	return count >= nearlyAll || (count >= 2 && count*2 >= len(options))
}

// listsCountries reports whether a list has two of the countries that we know, and is no list of regions.
func listsCountries(e *form.Element) bool {
	count := 0
	for _, o := range e.Options {
		if vocab.Countries.Sole(string(o)) != "" {
			count++
		}
	}
	return count >= 2 && (len(e.Options) > mostRegions || !listsRegions(e))
}

// mostRegions is more than Japan has prefectures, or the United States has states and territories.
const mostRegions = 70

// address holds the text of each part.
type address [addressParts]string

func addressOf(who person.Person) (a address, japanese bool) {
	a = address{who[person.Prefecture], who[person.City], "", who[person.Address], who[person.Building]}
	japanese = vocab.Japanese(strings.Join(a[:], ""))
	if at := vocab.Pattern("house-number").FindStringIndex(a[street]); at != nil && japanese {
		a[town], a[street] = a[street][:at[0]], a[street][at[0]:]
	}
	return a, japanese
}

func (a address) line(japanese bool) string {
	if japanese {
		return strings.TrimSpace(strings.Join(a[:building], "") + " " + a[building])
	}
	parts := []string{a[street], a[building], a[city], a[prefecture]}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ", ")
}

func (p *planner) fillAddress() {
	who := p.Person
	values, japanese := addressOf(who)
	boxes := slices.DeleteFunc(p.of(kindAddress), func(f *field) bool { return f.kana })
	shared := sharing{boxes: boxes, japanese: p.japanese, hasBuilding: values[building] != ""}
	shared.share()
	owners := shared.owners
	// A signature often leaves out the prefecture of a large city, and a form does not.
	if values[prefecture] == "" && owners[prefecture] != nil && owners[prefecture] != owners[city] {
		values[prefecture] = prefectureOf(values[city], who[person.PostalCode])
	}
	code := who[person.PostalCode]
	if len(p.of(kindPostal)) > 0 {
		code = "" // it has a box of its own
	}
	for _, f := range boxes {
		var mine address
		for part, owner := range owners {
			if owner == f {
				mine[part] = values[part]
			}
		}
		text := mine.line(japanese)
		asksForCode := f == boxes[0] && f.says("postal") && f.e.IsBox()
		wholeWesternAddress := len(boxes) == 1 && !japanese && mine[city] != "" && mine[street] != ""
		if asksForCode && code != "" {
			text = code + " " + text
		} else if wholeWesternAddress {
			text = strings.TrimSpace(text + " " + code)
		}
		if f.e.IsBox() {
			p.put(f, p.prose(f, text, japanese)...)
		} else if text != "" {
			p.pick(f, namesPlace(text, region))
		}
	}
}

// fillCountry gives the person's country, or the one that their prefecture or state lies in.
func (p *planner) fillCountry() {
	country, f := p.Person[person.Country], surest(p.of(kindCountry))
	switch area := p.Person[person.Prefecture]; {
	case country != "":
	case vocab.Places.Sole(area) != "" && p.japanese:
		country = vocab.Value("japan")
	case vocab.Places.Sole(area) != "":
		country = "Japan"
	case vocab.States.Sole(area) != "" && len(vocab.Digits(p.Person[person.PostalCode])) >= 5:
		country = "United States"
	}
	if f == nil || country == "" {
		return
	}
	p.putText(f, country)
	p.pick(f, namesPlace(country, vocab.Countries.Sole))
}

// namesPlace returns a test for the option that is the place, in its own spelling or in one that lookUp knows.
func namesPlace(place string, lookUp func(string) string) func(option string) bool {
	known := lookUp(place)
	return func(option string) bool {
		return vocab.Bare(option) == vocab.Bare(place) || (known != "" && lookUp(option) == known)
	}
}
