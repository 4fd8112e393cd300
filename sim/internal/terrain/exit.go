package terrain

import (
	"image"
	"slices"

	"github.com/throng-sim/throng/sim/internal/geom"
)

// Exit returns the way out for a disc that does not fit at p: the centres of the cells that lead to the
// nearest place where it does, and then that place. If it can, the way keeps to cells that were free in
// an earlier terrain, so that the unit comes out on its own side. It is empty if there is no place
// within 512 steps.
func (t *Terrain) Exit(p geom.Point, radius float32, earlier *Terrain) []geom.Point {
	for _, passable := range [...]func(x, y int) bool{func(x, y int) bool { return earlier.Ground(x, y) != Wall }, t.holds} {
		// Most exits are next door, and should not pay for the memory of a long search.
		for _, steps := range [...]int{4, 48, 512} {
			way, exhausted := t.exitWithin(p, radius, steps, passable)
			if way != nil {
				return way
			}
			if exhausted {
				break
			}
		}
	}
	return nil
}

var straightSteps = [...]image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}

// exitWithin is a breadth-first search. It is exhausted if more steps would not help.
func (t *Terrain) exitWithin(p geom.Point, radius float32, steps int, passable func(x, y int) bool) (way []geom.Point, exhausted bool) {
	start, side := p.Cell(), 2*steps+1
	entered := make([]uint8, side*side) // 1 + the index of the step that led to each cell
	at := func(c image.Point) *uint8 { return &entered[(c.Y-start.Y+steps)*side+c.X-start.X+steps] }
	*at(start) = 1
	rim, next := []image.Point{start}, []image.Point(nil)
	for range steps {
		for _, cell := range rim {
			if t.Ground(cell.X, cell.Y) != Wall {
				if place, fits := t.Eject(geom.Centre(cell), radius); fits {
					for way = append(way, place); cell != start; way = append(way, geom.Centre(cell)) {
						cell = cell.Sub(straightSteps[*at(cell)-1])
					}
					slices.Reverse(way)
					return way[min(1, len(way)-1):], false
				}
			}
			for i, step := range straightSteps {
				if c := cell.Add(step); *at(c) == 0 && passable(c.X, c.Y) {
					*at(c), next = uint8(1+i), append(next, c)
				}
			}
		}
		rim, next = next, rim[:0]
	}
	return nil, len(rim) == 0
}
