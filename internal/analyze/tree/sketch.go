package tree

import (
	"hash/fnv"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// Sketch is a sorted set of hashes of what the top of a subtree is made of. It is
// small whatever the subtree's size, so comparing two takes constant time.
type Sketch []uint32

// How much of a subtree a sketch takes in.
const (
	SketchDepth = 5
	SketchNodes = 48
)

// Feature hashes one trait of a node at a depth.
func Feature(depth int, words ...string) uint32 {
	h := fnv.New32a()
	h.Write([]byte{byte(depth)})
	for _, word := range words {
		h.Write([]byte(word + "\x00"))
	}
	return h.Sum32()
}

// NewSketch makes a sketch of features.
func NewSketch(features []uint32) Sketch {
	slices.Sort(features)
	return slices.Compact(features)
}

// Likeness is the share of their features that two sketches have in common, from 0 to 1.
func (s Sketch) Likeness(other Sketch) float64 {
	shared := 0
	for i, j := 0, 0; i < len(s) && j < len(other); {
		switch {
		case s[i] < other[j]:
			i++
		case s[i] > other[j]:
			j++
		default:
			shared, i, j = shared+1, i+1, j+1
		}
	}
	return 2 * float64(shared) / float64(max(1, len(s)+len(other)))
}

func sketchOf(n *pagetree.Node) Sketch {
	var features []uint32
	level := []*pagetree.Node{n}
	for depth, seen := 0, 0; depth < SketchDepth; depth++ {
		var next []*pagetree.Node
		for _, d := range level[:min(len(level), SketchNodes-seen)] {
			seen++
			features = append(features, Feature(depth, d.Tag), Feature(depth, d.Tag, FirstClass(d)))
			next = append(next, d.Elements()...)
		}
		level = next
	}
	return NewSketch(features)
}
