// Package selection keeps the set of selected units. It picks them from a frame, where the user saw them, and never asks the world.
package selection

import (
	"iter"
	"math"
	"slices"

	"github.com/throng-sim/throng/render"
	"github.com/throng-sim/throng/sim"
)

// Set is ids in rising order. A set is never changed, so commands and other goroutines may keep it.
type Set []sim.ID

// With returns the units that are in either set.
func (s Set) With(other Set) Set {
	both := slices.Concat(s, other)
	slices.Sort(both)
	return slices.Compact(both)
}

// Split returns the units that are also in another set, and those that are not.
func (s Set) Split(other Set) (in, out Set) {
	for _, id := range s {
		if other.has(id) {
			in = append(in, id)
		} else {
			out = append(out, id)
		}
	}
	return in, out
}

func (s Set) has(id sim.ID) bool {
	_, found := slices.BinarySearch(s, id)
	return found
}

// All returns every unit.
func All(discs iter.Seq[render.Disc]) Set {
	var s Set
	for d := range discs {
		s = append(s, d.ID)
	}
	return s
}

// InBox returns the units whose discs reach into a box.
func InBox(discs iter.Seq[render.Disc], b sim.Box) Set {
	var s Set
	for d := range discs {
		dx := max(b.Min.X-d.Centre.X, 0, d.Centre.X-b.Max.X)
		dy := max(b.Min.Y-d.Centre.Y, 0, d.Centre.Y-b.Max.Y)
		if dx*dx+dy*dy <= d.Radius*d.Radius {
			s = append(s, d.ID)
		}
	}
	return s
}

// At returns the unit whose rim is nearest to a place, or farthest round it, unless none is within reach.
func At(discs iter.Seq[render.Disc], place sim.Vec, reach float64) Set {
	var s Set
	for d := range discs {
		if gap := math.Hypot(d.Centre.X-place.X, d.Centre.Y-place.Y) - d.Radius; gap <= reach {
			s, reach = Set{d.ID}, gap
		}
	}
	return s
}
