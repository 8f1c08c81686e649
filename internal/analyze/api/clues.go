package api

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const (
	maxHandles     = 2000
	maxHandleDepth = 5
	maxHandleSize  = 300
)

// clues is what an answer says about the segments of paths.
type clues struct {
	// handles gives, for each value that a thing may be looked up by, the key that holds it.
	handles map[string]handle
	// keys are those of the record, or of the list's records, that the answer carries.
	keys   []string
	isList bool
}

type handle struct {
	key string
	// own is true where the key is that of the answer's own record.
	own bool
}

func cluesIn(answer []byte) *clues {
	c := &clues{handles: map[string]handle{}}
	if root := shape.Parse(answer); root != nil {
		record := c.record(root)
		c.keys = record.Keys
		c.collect(root, record, 0)
	}
	return c
}

// record looks through envelopes and lists.
func (c *clues) record(v *shape.Value) *shape.Value {
	if v.Is(blueprint.TypeArray) {
		if c.isList = true; len(v.Items) > 0 {
			return c.record(v.Items[0])
		}
	}
	if !slices.ContainsFunc(v.Keys, naming.IsIDKey) {
		for i, key := range v.Keys {
			holdsMore := v.Items[i].Is(blueprint.TypeObject) || v.Items[i].Is(blueprint.TypeArray)
			if holdsMore && (len(v.Keys) == 1 || naming.Wrappers.Has(key)) {
				return c.record(v.Items[i])
			}
		}
	}
	return v
}

func (c *clues) collect(v, record *shape.Value, depth int) {
	for i, item := range v.Items {
		switch {
		case len(c.handles) >= maxHandles:
			return
		case !item.IsScalar():
			if depth < maxHandleDepth {
				c.collect(item, record, depth+1)
			}
		case v.Keys != nil && item.Text != "" && len(item.Text) <= maxHandleSize && isHandle(v.Keys[i]):
			own := v == record && !c.isList
			if known, seen := c.handles[item.Text]; !seen || own && (!known.own || naming.IsIDKey(v.Keys[i]) && !naming.IsIDKey(known.key)) {
				c.handles[item.Text] = handle{v.Keys[i], own}
			}
		}
	}
}

var people = naming.NewSet("owner author user")

func isHandle(key string) bool { return naming.IsHandleKey(key) || people.Has(key) }
