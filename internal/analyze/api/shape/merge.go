package shape

import (
	"cmp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Merge returns a shape that whatever fits a or b fits. Either may be nil, and neither is changed.
func Merge(a, b *blueprint.Shape) *blueprint.Shape {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	var kinds []*blueprint.Shape
	for _, kind := range slices.Concat(kindsOf(a), kindsOf(b)) {
		i := slices.IndexFunc(kinds, func(known *blueprint.Shape) bool {
			return known.Type.Family() == kind.Type.Family() && known.Name == kind.Name
		})
		if i < 0 {
			kinds = append(kinds, kind)
		} else {
			kinds[i] = mergeKind(kinds[i], kind)
		}
	}
	var merged blueprint.Shape
	if len(kinds) == 1 {
		merged = *kinds[0]
	} else if len(kinds) > 1 {
		merged = blueprint.Shape{Type: blueprint.TypeMixed, Variants: kinds}
	}
	merged.Nullable = a.Nullable || b.Nullable
	return &merged
}

// kindsOf lists the alternatives of s, null left out.
func kindsOf(s *blueprint.Shape) []*blueprint.Shape {
	if s.Type == blueprint.TypeMixed || s.Type == blueprint.TypeUnknown {
		return s.Variants
	}
	kind := *s
	kind.Nullable = false
	return []*blueprint.Shape{&kind}
}

func mergeKind(a, b *blueprint.Shape) *blueprint.Shape {
	s := &blueprint.Shape{Type: a.Type.Widen(b.Type), Name: a.Name, Entity: cmp.Or(a.Entity, b.Entity), Items: Merge(a.Items, b.Items)}
	if a.Enum != nil && b.Enum != nil {
		s.Enum = slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.Enum, b.Enum))))
	}
	for _, m := range slices.Concat(a.Fields, b.Fields) {
		if s.Field(m.Key) != nil {
			continue
		}
		merged := *m
		if inA, inB := a.Field(m.Key), b.Field(m.Key); inA != nil && inB != nil {
			merged.Shape, merged.Optional = *Merge(&inA.Shape, &inB.Shape), inA.Optional || inB.Optional
		} else {
			merged.Optional = m.Key != blueprint.AnyKey
		}
		s.Fields = append(s.Fields, &merged)
	}
	return s
}

// Keys lists the keys of an object's members.
func Keys(s *blueprint.Shape) (keys []string) {
	for _, m := range s.Fields {
		keys = append(keys, m.Key)
	}
	return keys
}

// Equal reports whether two shapes are the same.
func Equal(a, b *blueprint.Shape) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Type == b.Type && a.Nullable == b.Nullable && a.Name == b.Name && slices.Equal(a.Enum, b.Enum) &&
		Equal(a.Items, b.Items) && slices.EqualFunc(a.Variants, b.Variants, Equal) &&
		slices.EqualFunc(a.Fields, b.Fields, func(x, y *blueprint.Member) bool {
			return x.Key == y.Key && x.Optional == y.Optional && Equal(&x.Shape, &y.Shape)
		})
}
