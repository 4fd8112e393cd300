package placement

import (
	"image"
	"iter"
	"slices"

	"github.com/throng-sim/throng/sim"
)

// Muster returns the centres of up to most cells, round the most open place of the map's largest
// connected region. They take a fifth of the region at most, so that the army has somewhere to go.
func Muster(m *sim.Map, most int) []sim.Vec {
	start, size := largestRegion(m)
	if size == 0 {
		return nil
	}
	count := max(1, min(most, size/5))
	region := newCellSet(m)
	for range region.flood(start) {
		continue // the flood marks each cell as it goes
	}
	centre := region.mostOpen()

	// A flood is a diamond. Twice the cells needed hold a whole disc of them.
	var cells []image.Point
	for cell := range newCellSet(m).flood(centre) {
		if cells = append(cells, cell); len(cells) == 2*count {
			break
		}
	}
	distance := func(p image.Point) int { p = p.Sub(centre); return p.X*p.X + p.Y*p.Y }
	slices.SortStableFunc(cells, func(a, b image.Point) int { return distance(a) - distance(b) })
	positions := make([]sim.Vec, count)
	for i := range positions {
		positions[i] = sim.Vec{X: float64(cells[i].X) + 0.5, Y: float64(cells[i].Y) + 0.5}
	}
	return positions
}

func largestRegion(m *sim.Map) (start image.Point, size int) {
	seen := newCellSet(m)
	for y := range m.Bounds().Dy() {
		for x := range m.Bounds().Dx() {
			cells := 0
			for range seen.flood(image.Pt(x, y)) {
				cells++
			}
			if cells > size {
				start, size = image.Pt(x, y), cells
			}
		}
	}
	return start, size
}

// cellSet is some of the free cells of a map.
type cellSet struct {
	ground *sim.Map
	width  int
	has    []bool
}

func newCellSet(m *sim.Map) *cellSet {
	return &cellSet{m, m.Bounds().Dx(), make([]bool, m.Bounds().Dx()*m.Bounds().Dy())}
}

// add reports whether the cell is free and new to the set.
func (s *cellSet) add(p image.Point) bool {
	if s.ground.At(p.X, p.Y) == sim.Wall || s.has[p.Y*s.width+p.X] {
		return false
	}
	s.has[p.Y*s.width+p.X] = true
	return true
}

// flood adds and yields the new cells that can be walked to from start, nearest first.
func (s *cellSet) flood(start image.Point) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		if !s.add(start) {
			return
		}
		var next []image.Point
		for front := []image.Point{start}; len(front) > 0; front, next = next, front[:0] {
			for _, cell := range front {
				if !yield(cell) {
					return
				}
				for _, step := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
					if s.add(cell.Add(step)) {
						next = append(next, cell.Add(step))
					}
				}
			}
		}
	}
}

// mostOpen returns the middle of the largest square in the set.
func (s *cellSet) mostOpen() (centre image.Point) {
	// The side of the largest square that ends at each cell, after a column of zeros.
	above, row, best := make([]int, s.width+1), make([]int, s.width+1), 0
	for y := range len(s.has) / s.width {
		for x := range s.width {
			side := 0
			if s.has[y*s.width+x] {
				side = 1 + min(row[x], above[x], above[x+1])
			}
			if row[x+1] = side; side > best {
				best, centre = side, image.Pt(x-side/2, y-side/2)
			}
		}
		above, row = row, above
	}
	return centre
}
