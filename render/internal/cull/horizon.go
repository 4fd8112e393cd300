package cull

import (
	"image"
	"math"

	"github.com/throng-sim/throng/sim"
)

const (
	sightRange = 256  // cells within which a wall can hide things
	wedges     = 2048 // round the eye: at the end of the range each is about a cell wide
	quarter    = wedges / 4
)

// Horizon holds, for each thin wedge round the middle of a cell, a distance beyond which walls surely hide all of it.
// It depends on no unit, so it stays true however they move.
type Horizon struct {
	cell   image.Point
	depths [wedges]float32
}

func middle(cell image.Point) sim.Vec {
	return sim.Vec{X: float64(cell.X) + 0.5, Y: float64(cell.Y) + 0.5}
}

// Hides reports whether all of a disc is surely behind walls.
func (h *Horizon) Hides(at sim.Vec, radius float64) bool {
	eye := middle(h.cell)
	dx, dy := at.X-eye.X, at.Y-eye.Y
	near := math.Sqrt(dx*dx+dy*dy) - radius
	if !(near > radius) {
		return false
	}
	// A radian is at most a quarter of the wedges, and radius/near is at least half the angle that the disc fills.
	centre, spread := bearing(dx, dy)+wedges, quarter*radius/near
	for wedge := int(centre - spread); wedge <= int(centre+spread); wedge++ {
		if near <= float64(h.depths[wedge%wedges]) {
			return false
		}
	}
	return true
}

// bearing measures a direction in wedges along the rim of a diamond, which orders them as angles do and needs no arctangent.
func bearing(dx, dy float64) float64 {
	along := dx / (math.Abs(dx) + math.Abs(dy))
	if dy >= 0 {
		return (1 - along) * quarter
	}
	return (3 + along) * quarter
}

// heading is the inverse of bearing, of length 1.
func heading(wedge int) sim.Vec {
	x := math.Abs(float64(wedge)/quarter-2) - 1
	y := math.Copysign(1-math.Abs(x), float64(wedges/2-wedge))
	length := math.Hypot(x, y)
	return sim.Vec{X: x / length, Y: y / length}
}

// survey finds the horizon of a cell. From inside a wall there is no telling, so nothing is hidden.
func survey(t sim.Terrain, cell image.Point) *Horizon {
	h, blind := &Horizon{cell: cell}, t.At(cell.X, cell.Y) == sim.Wall
	last := cast(t, cell, heading(0))
	for wedge := range wedges {
		next := cast(t, cell, heading(wedge+1))
		if h.depths[wedge] = float32(math.Inf(1)); !blind {
			h.depths[wedge] = float32(depthBetween(t, last, next))
		}
		last = next
	}
	return h
}

// hit is where a ray meets a wall. Its distance is infinite if there is none in range.
type hit struct {
	cell     image.Point
	distance float64
}

// cast walks the cells along a ray from the middle of one.
func cast(t sim.Terrain, cell image.Point, way sim.Vec) hit {
	step := image.Pt(int(math.Copysign(1, way.X)), int(math.Copysign(1, way.Y)))
	perColumn, perRow := 1/math.Abs(way.X), 1/math.Abs(way.Y)
	toColumn, toRow := perColumn/2, perRow/2
	for distance := 0.0; distance < sightRange; {
		if toColumn < toRow {
			cell.X, distance, toColumn = cell.X+step.X, toColumn, toColumn+perColumn
		} else {
			cell.Y, distance, toRow = cell.Y+step.Y, toRow, toRow+perRow
		}
		if t.At(cell.X, cell.Y) == sim.Wall {
			return hit{cell, distance}
		}
	}
	return hit{distance: math.Inf(1)}
}

// depthBetween returns the distance beyond which the wedge between two rays is closed. That is sure only if
// unbroken wall joins their hits: otherwise there may be a gap between them.
func depthBetween(t sim.Terrain, a, b hit) float64 {
	depth, span := max(a.distance, b.distance), image.Rectangle{a.cell, b.cell}.Canon()
	switch {
	case math.IsInf(depth, 1):
		return depth
	case span.Size() == image.Pt(1, 1):
		return depth + math.Sqrt2 // they join at a corner, which may lie deeper than either hit
	case span.Dx() > 0 && span.Dy() > 0:
		return math.Inf(1)
	}
	for y := span.Min.Y; y <= span.Max.Y; y++ {
		for x := span.Min.X; x <= span.Max.X; x++ {
			if t.At(x, y) != sim.Wall {
				return math.Inf(1)
			}
		}
	}
	return depth
}
