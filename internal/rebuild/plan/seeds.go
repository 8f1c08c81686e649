package plan

import (
	"encoding/json"
	"slices"
	"strconv"

	apinames "github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/emit/madeup"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

// How many records are made up for a resource: as many as were seen, within these bounds.
const (
	fewestSeeds = 3
	mostSeeds   = 24
)

// Seeds returns the records that a new database has. Each has every column, and a valid value in it.
func (p *Plan) Seeds(r *Resource) (seeds []Record) {
	if p.Original {
		free := 0 // counts the ids for the records that were seen without one
		for i, seen := range r.Records {
			seed := r.filled(seen, i)
			for ; seen[r.ID.Key] == nil && (seed[r.ID.Key] == nil || r.placeOfID(seed[r.ID.Key]) >= 0); free++ {
				seed[r.ID.Key] = r.madeUpID(r.ID, free)
			}
			seeds = append(seeds, seed)
		}
		return seeds
	}
	for i := range r.seedCount() {
		seeds = append(seeds, r.MadeUp(i))
	}
	return seeds
}

func (r *Resource) seedCount() int {
	if r.Entity == nil {
		return 0
	}
	return min(max(len(r.Records), fewestSeeds), mostSeeds)
}

// filled gives a record the columns that were not seen of it.
func (r *Resource) filled(seen Record, at int) Record {
	record := Record{}
	for _, c := range r.Columns {
		switch value, has := seen[c.Key]; {
		case has:
			record[c.Key] = value
		case c.Nullable || c == r.ID:
			record[c.Key] = nil
		case c.Refers != nil && len(c.Refers.Records) > 0 && c.Refers.Records[0][c.Refers.ID.Key] != nil:
			record[c.Key] = c.Refers.Records[0][c.Refers.ID.Key]
		case c.Refers != nil:
			record[c.Key] = r.madeUpID(c, 0)
		case c.IsTime():
			record[c.Key] = r.madeUpValue(c, at)
		default:
			record[c.Key] = Empty(c.Shape)
		}
	}
	return record
}

// MadeUp returns a record with nothing of the site's in it. It keeps only the flags, the enums and the
// relations of the one that was seen at that place, so that a filter finds as many as it did.
func (r *Resource) MadeUp(at int) Record {
	record, seen := Record{}, Record{}
	if at < len(r.Records) {
		seen = r.Records[at]
	}
	for _, c := range r.Columns {
		switch value, has := seen[c.Key]; {
		case c == r.ID:
			record[c.Key] = r.madeUpID(c, at)
		case c.Refers != nil:
			record[c.Key] = r.madeUpID(c, c.Refers.placeOf(value, at))
		case has && (c.Is(blueprint.TypeBoolean) || c.Shape.Enum != nil):
			record[c.Key] = value
		case c.Is(blueprint.TypeUnknown):
			record[c.Key] = nil
		default:
			record[c.Key] = r.madeUpValue(c, at)
		}
	}
	return record
}

// SeedValue is what stands in the seeds for a value that a list was filtered by, or nil if nothing does.
func (p *Plan) SeedValue(r *Resource, c *Column, value any) any {
	switch {
	case p.Original || c.Is(blueprint.TypeBoolean) || c.Shape.Enum != nil:
		return value
	case c.Refers != nil:
		return r.madeUpID(c, c.Refers.placeOf(value, 0))
	}
	return nil
}

// placeOf is which of the made-up records stands for the one with that id.
func (r *Resource) placeOf(id any, otherwise int) int {
	if at := r.placeOfID(id); at >= 0 {
		otherwise = at
	}
	return otherwise % r.seedCount()
}

func (r *Resource) placeOfID(id any) int {
	return slices.IndexFunc(r.Records, func(record Record) bool { return id != nil && record[r.ID.Key] == id })
}

func (r *Resource) madeUpID(c *Column, at int) any {
	switch c.Shape.Type {
	case blueprint.TypeInteger:
		return json.Number(strconv.Itoa(at + 1))
	case blueprint.TypeUUID:
		return madeup.Text(c.Shape, madeup.Place{Record: at})
	}
	return strconv.Itoa(at + 1)
}

func (r *Resource) madeUpValue(c *Column, at int) any {
	place := madeup.Place{Key: c.Key, Entity: naming.Pascal(r.One), Record: at}
	if c.Is(blueprint.TypeObject, blueprint.TypeArray) {
		place.Entity = apinames.Entity(c.Key)
	}
	return decode(madeup.JSON(madeup.Value(c.Shape, place)))
}

// Empty returns the plainest value of a shape: "", 0, false or []. A format has no empty value, and gets a made-up one.
func Empty(s *blueprint.Shape) any {
	switch {
	case s.Nullable || s.Type == blueprint.TypeUnknown:
		return nil
	case s.Type == blueprint.TypeMixed:
		return Empty(s.Variants[0])
	case s.Type == blueprint.TypeArray:
		return []any{}
	case s.Type == blueprint.TypeObject:
		object := map[string]any{}
		for _, m := range s.Fields {
			if !m.Optional && m.Key != blueprint.AnyKey {
				object[m.Key] = Empty(&m.Shape)
			}
		}
		return object
	case s.Type == blueprint.TypeBoolean:
		return false
	case s.Type.Family() == blueprint.TypeNumber:
		return json.Number("0")
	case s.Type == blueprint.TypeString && s.Enum == nil, s.Type == blueprint.TypeLocalDateTime:
		return ""
	}
	return madeup.Text(s, madeup.Place{})
}
