package solver

import (
	"github.com/throng-sim/throng/sim/internal/geom"
	"github.com/throng-sim/throng/sim/internal/kernel"
	"github.com/throng-sim/throng/sim/internal/units"
)

// nearWalls returns the lanes of a block that can reach a wall in this tick.
func (s *Solver) nearWalls(block int) (walled kernel.Mask) {
	u := s.units
	if s.ground.FarFromWalls(s.pairs.Bound(block), s.pairs.Travel(block)) {
		return 0
	}
	for lane := range units.Lanes {
		row := block*units.Lanes + lane
		body := u.Body[row]
		if body.Step == 0 || u.Traits[row].Ghost {
			continue
		}
		reach, near := kernel.Extent(body, 0, 1), false
		if u.Layer[row] != units.Ground {
			near = s.ground.Confine(u.Pos[row], reach) != u.Pos[row]
		} else {
			_, near = s.ground.Nearest(u.Pos[row], reach)
		}
		if near {
			walled |= 1 << lane
		}
	}
	return walled
}

// keepOffWalls corrects the positions that a pass has written, and reports whether it moved any.
// Walls come last, so that the pressure of a crowd ends in overlap between units and not in a wall.
func (s *Solver) keepOffWalls(block int, before, after []geom.Point) (moved bool) {
	u, walled := s.units, s.blocks[block].walled
	for lane := range units.Lanes {
		row := block*units.Lanes + lane
		if !walled.Has(lane) || s.params.Warm != 0 && after[row] == before[row] {
			continue
		}
		var free geom.Point
		if u.Layer[row] != units.Ground {
			free = s.ground.Confine(after[row], u.Body[row].Radius)
		} else {
			free = s.ground.Slide(u.Start[row], after[row], u.Body[row].Radius)
		}
		if free != after[row] {
			after[row], moved = kernel.Push(u, row, after[row], free.Sub(after[row]), s.params.Substep), true
		}
	}
	return moved
}
