package contact

import (
	"cmp"
	"slices"

	"github.com/throng-sim/throng/sim/internal/units"
)

// Oracle checks the views against all pairs of units. It shares no search code, bound or arithmetic
// with the Finder, and writes only to itself.
type Oracle struct {
	discs []disc
}

type disc struct {
	x, y, radius float64
	row          int
}

// Missed counts the pairs that a stepped unit's view lacks in a substep, although they are nearer than
// the sum of their radii times spread. With due set, a pair that is not yet awake counts as lacking.
func (o *Oracle) Missed(f *Finder, spread float64, due bool, substep int) (missed int) {
	u := f.units
	o.discs = o.discs[:0]
	for row := range u.Rows {
		x, y := u.Pos[row].Coordinates()
		o.discs = append(o.discs, disc{x, y, float64(float64(u.Body[row].Radius) * spread), row})
	}
	// In this order a disc can stop at the first that starts to the right of it.
	slices.SortFunc(o.discs, func(a, b disc) int { return cmp.Compare(a.x-a.radius, b.x-b.radius) })
	lacks := func(row, other int) bool {
		if u.Body[row].Step == 0 {
			return false
		}
		slot := f.slotOf(row, int32(other))
		return slot == nil || due && int(slot.Wake) > substep || !slices.Contains(f.Neighbours(row/units.Lanes), int32(other/units.Lanes))
	}
	for i, a := range o.discs {
		for _, b := range o.discs[i+1:] {
			if b.x-b.radius > a.x+a.radius {
				break
			}
			dx, dy, touch := a.x-b.x, a.y-b.y, a.radius+b.radius
			if float64(dx*dx)+float64(dy*dy) < touch*touch && u.Layer[a.row] == u.Layer[b.row] && (lacks(a.row, b.row) || lacks(b.row, a.row)) {
				missed++
			}
		}
	}
	return missed
}
