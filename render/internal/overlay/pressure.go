package overlay

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/throng-sim/throng/sim"
)

// Pushes come with the candidate pairs, of which a huge crowd has too many to list. So it is read in patches.
const (
	patchSide  = 8 // cells
	pairBudget = 60_000
)

func capturePressure(s *Source) drawing {
	h := newHeat(s, "The force of a unit's contacts, for each cell of its rim, in mass/s².", "1", "10", "100", "1,000")
	pushes := make([]float32, len(s.Units))
	if !s.crowded() {
		if s.addPushes(pushes, s.Box) == 0 && s.unsearched() {
			h.legend.Hint = stepHint
		}
	} else if !s.addPushesByPatch(pushes) {
		h.legend.Hint = "Measured only where overlaps are deepest. Zoom in for the rest."
	}
	perSecond := float64(s.View.TickRate()) * substeps(s.View)
	return h.measure(s, func(n int, u *sim.Unit) float64 {
		return logShare(float64(pushes[s.visible[n]])*perSecond*perSecond/(2*math.Pi*u.Radius), 1, 3)
	})
}

// addPushes adds to both units of each pair in a box its push in the last substep. It returns how many pairs it read.
func (s *Source) addPushes(pushes []float32, b sim.Box) int {
	s.pairs = s.View.AppendCandidates(s.pairs[:0], b)
	for i := range s.pairs {
		if p := &s.pairs[i]; p.Point.X >= b.Min.X && p.Point.X < b.Max.X && p.Point.Y >= b.Min.Y && p.Point.Y < b.Max.Y {
			pushes[s.indices[p.A]] += float32(p.Push)
			pushes[s.indices[p.B]] += float32(p.Push)
		}
	}
	return len(s.pairs)
}

// addPushesByPatch reads the patches in which units touch, the deepest overlap first. It reports whether it read all.
func (s *Source) addPushesByPatch(pushes []float32) bool {
	gaps := map[image.Point]float64{}
	s.pairs = s.View.AppendTouching(s.pairs[:0], s.Box)
	for i := range s.pairs {
		p := &s.pairs[i]
		if s.awake(*p) {
			patch := image.Pt(int(p.Point.X/patchSide), int(p.Point.Y/patchSide))
			gaps[patch] = min(gaps[patch], p.Gap)
		}
	}
	patches := slices.SortedFunc(maps.Keys(gaps), func(a, b image.Point) int {
		return cmp.Or(cmp.Compare(gaps[a], gaps[b]), a.Y-b.Y, a.X-b.X)
	})
	for read := 0; len(patches) > 0 && read < pairBudget; patches = patches[1:] {
		x, y := float64(patches[0].X*patchSide), float64(patches[0].Y*patchSide)
		read += s.addPushes(pushes, sim.Box{Min: sim.Vec{X: x, Y: y}, Max: sim.Vec{X: x + patchSide, Y: y + patchSide}})
	}
	return len(patches) == 0
}
