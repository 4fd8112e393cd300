package flow

import (
	"image"

	"github.com/throng-sim/throng/sim/internal/geom"
)

// PatchBits sets the side of the squares over which congestion is measured: 4 cells.
const PatchBits = 2

// Jams is congestion at one moment: the cost added to each patch that has any, in sixteenths of plain ground.
// It is never changed once made. Nil is no congestion.
type Jams map[Patch]uint8

// Patch names a square of cells.
type Patch struct{ X, Y int16 }

// PatchOf returns the patch in which p lies.
func PatchOf(p geom.Point) Patch {
	return Patch{int16(p.X >> (geom.FractionBits + PatchBits)), int16(p.Y >> (geom.FractionBits + PatchBits))}
}

// Cells returns the cells of a patch.
func (p Patch) Cells() image.Rectangle {
	const side = 1 << PatchBits
	return image.Rect(0, 0, side, side).Add(image.Pt(int(p.X)*side, int(p.Y)*side))
}

// changes lists the patches that differ from earlier, in no fixed order.
func (j Jams) changes(earlier Jams) (areas []image.Rectangle) {
	for patch, cost := range j {
		if earlier[patch] != cost {
			areas = append(areas, patch.Cells())
		}
	}
	for patch := range earlier {
		if _, still := j[patch]; !still {
			areas = append(areas, patch.Cells())
		}
	}
	return areas
}
