package shape

import (
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Normalised caches key their records as Boat:17.
var cacheKey = regexp.MustCompile(`^[A-Z]\w*:\S*\d`)

// IsData reports whether a key is a value by its form alone: an id, an address, or words such as "Ann Lee".
func IsData(key string) bool {
	const longestName = 60
	return len(key) > longestName || key == blueprint.AnyKey || strings.Contains(key, "/") ||
		naming.IsID(key) || cacheKey.MatchString(key) || blueprint.Mask(key) != key || hasSpace(key) && !slices.ContainsFunc(naming.Words(key), lexicon.IsCommon)
}

// keyed is the objects at one place, seen as a possible map.
type keyed struct {
	columns []*column
	objects int
	at      place
}

// keyedByData reports whether objects are maps from names or slugs to values of one kind.
func keyedByData(columns []*column, objects int, at place) bool {
	k := keyed{columns, objects, at}
	switch {
	case len(columns) == 0 || k.anyKey(naming.Wrappers.Has) && !k.echoesKeys():
		return false
	case k.holdsRecords():
		return k.echoesKeys() || k.namedAsMap() || !k.repeatsKeys() && k.isCollection()
	case k.holdsOneKind():
		return k.namedAsMap() || k.isDictionary() || k.sharesNoKeys() || k.isGrouping()
	}
	return false
}

// prepositions end the name of a set of people: shared_with, likedBy.
var prepositions = naming.NewSet("with by to for")

// keyedByNames reports whether objects hold values of one kind under keys that no programmer would choose, as {"ann": 3, "bob": 5} does.
func keyedByNames(columns []*column, objects int, at place) bool {
	k, names := keyed{columns, objects, at}, 0
	for _, c := range columns {
		if IsData(c.key) || !ReadsAsField(c.key) {
			names++
		}
	}
	switch {
	case 2*names <= len(columns) || !k.holdsOneKind() || !k.sharesAField():
		return false
	case naming.IsPlural(at.noun) && at.depth > 0, prepositions[naming.Last(at.key)], k.anyKey(IsData):
		return true
	}
	// The keys of a list's items are their fields, and so are keys that several records have alike.
	return len(columns) > 1 && !at.listed && !k.repeatsKeys() && (names == len(columns) || naming.IsPlural(at.noun))
}

// sharesAField is false for {"smtp": {"host": ""}, "stripe": {"live": true}}, whose values are different things.
func (k keyed) sharesAField() bool {
	first := k.first()
	return len(first.Keys) > maxFields || k.allValues(func(_ string, v *Value) bool {
		return len(first.Keys) == 0 || len(v.Keys) == 0 || slices.ContainsFunc(v.Keys, func(key string) bool { return first.Get(key) != nil })
	})
}

func (k keyed) anyKey(is func(string) bool) bool {
	return slices.ContainsFunc(k.columns, func(c *column) bool { return is(c.key) })
}

func (k keyed) allValues(is func(key string, v *Value) bool) bool {
	for _, c := range k.columns {
		for _, v := range c.values {
			if v.Type != blueprint.TypeUnknown && !is(c.key, v.Value) {
				return false
			}
		}
	}
	return true
}

// first is the first value that is not null, or nil.
func (k keyed) first() (first *Value) {
	k.allValues(func(_ string, v *Value) bool {
		first = v
		return false
	})
	return first
}

// holdsRecords reports whether the values are objects with much the same keys.
func (k keyed) holdsRecords() bool {
	first := k.first()
	return first != nil && k.allValues(func(_ string, v *Value) bool { return v.Is(blueprint.TypeObject) && Alike(first.Keys, v.Keys) })
}

func (k keyed) holdsOneKind() bool {
	first := k.first()
	return first != nil && k.allValues(func(_ string, v *Value) bool { return v.Is(first.Type.Family()) })
}

// echoesKeys reports whether each record holds its own key, as an id or a name.
func (k keyed) echoesKeys() bool {
	return k.allValues(func(key string, v *Value) bool {
		for i, item := range v.Items[:len(v.Keys)] {
			if strings.EqualFold(item.Text, key) && naming.IsHandleKey(v.Keys[i]) {
				return true
			}
		}
		return false
	})
}

var mapNouns = naming.NewSet("map dict dictionary lookup rates headers")

// namedAsMap is true for such as postsByAuthor and priceMap.
func (k keyed) namedAsMap() bool {
	words := naming.Words(k.at.key)
	by := slices.Index(words, "by")
	return by >= 0 && by < len(words)-1 || len(words) > 1 && mapNouns[words[len(words)-1]] || mapNouns.Has(k.at.noun) && naming.IsPlural(k.at.noun)
}

// repeatsKeys is true for the small, medium and large that each photo has.
func (k keyed) repeatsKeys() bool {
	holders := map[string]bool{}
	for _, v := range k.columns[0].values {
		holders[identity(v.Value)] = true
	}
	return len(holders) > 1 && len(k.columns[0].values) == k.objects && len(k.columns[len(k.columns)-1].values) == k.objects
}

func (k keyed) isCollection() bool {
	n := len(k.columns)
	if naming.IsPlural(k.at.noun) {
		return n >= 2 || naming.IsSlug(k.columns[0].key)
	}
	return n >= 4 || n >= 2 && k.anyKey(naming.IsSlug)
}

// isDictionary is true for translations and the like: more keys of one type than a record has.
func (k keyed) isDictionary() bool {
	const mostFields = 60
	return len(k.columns) > mostFields
}

// sharesNoKeys is true where each of several objects has keys of its own, as votes by user do.
func (k keyed) sharesNoKeys() bool {
	const enough = 3
	return k.objects >= enough && len(k.columns) >= k.objects && !slices.ContainsFunc(k.columns, func(c *column) bool { return 2*len(c.values) > k.objects })
}

// isGrouping is true for lists of one kind of record under keys that name no kind, such as todo and done.
func (k keyed) isGrouping() bool {
	var keys []string
	return len(k.columns) >= 2 && naming.IsPlural(k.at.noun) && !k.anyKey(naming.IsPlural) && k.allValues(func(_ string, v *Value) bool {
		if len(v.Items) == 0 {
			return v.Is(blueprint.TypeArray)
		}
		if keys == nil {
			keys = v.Items[0].Keys
		}
		return v.Is(blueprint.TypeArray) && Alike(keys, v.Items[0].Keys)
	}) && keys != nil
}

// Alike reports whether two lists of keys are of one kind of object: they share over half of all their keys.
func Alike(a, b []string) bool {
	if len(a) > maxFields || len(b) > maxFields {
		return false
	}
	shared := 0
	for _, key := range a {
		if slices.Contains(b, key) {
			shared++
		}
	}
	return 2*shared > len(a)+len(b)-shared
}
