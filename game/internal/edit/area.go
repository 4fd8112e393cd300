package edit

import (
	"image"
	"maps"
	"slices"
)

// Area is a set of cells, kept as the runs of each row so that a wide brush costs no more than a narrow one is high.
// The zero value is empty.
type Area struct{ rows map[int][]run }

// run is the cells of a row from one column up to another. Those of a row are in order, and never touch.
type run struct{ from, to int }

// Dab returns the square that a brush of a size covers, with its middle as near to a place as cells allow.
func Dab(x, y float64, size int) image.Rectangle {
	corner := image.Pt(nearest(x-float64(size)/2), nearest(y-float64(size)/2))
	return image.Rectangle{corner, corner.Add(image.Pt(size, size))}
}

// Add covers a rectangle.
func (a *Area) Add(r image.Rectangle) {
	if r.Empty() {
		return
	}
	if a.rows == nil {
		a.rows = map[int][]run{}
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row, joined, first := a.rows[y], run{r.Min.X, r.Max.X}, 0
		for first < len(row) && row[first].to < joined.from {
			first++
		}
		end := first
		for ; end < len(row) && row[end].from <= joined.to; end++ {
			joined = run{min(joined.from, row[end].from), max(joined.to, row[end].to)}
		}
		a.rows[y] = slices.Replace(row, first, end, joined)
	}
}

// Sweep covers what a dab passes over, within bounds, on its straight way to another.
// It moves along one axis at a time, so that the thinnest wall has no gap at a corner.
func (a *Area) Sweep(from, to, bounds image.Rectangle) {
	way := to.Min.Sub(from.Min)
	across, down := max(way.X, -way.X), max(way.Y, -way.Y)
	for x, y := 0, 0; ; {
		if a.Add(from.Intersect(bounds)); x == across && y == down {
			return
		}
		if (2*x+1)*down < (2*y+1)*across {
			x, from = x+1, from.Add(image.Pt(way.X/across, 0))
		} else {
			y, from = y+1, from.Add(image.Pt(0, way.Y/down))
		}
	}
}

// Contains reports whether a cell is covered.
func (a Area) Contains(cell image.Point) bool {
	return slices.ContainsFunc(a.rows[cell.Y], func(r run) bool { return r.from <= cell.X && cell.X < r.to })
}

// Bounds returns the smallest rectangle that holds the area.
func (a Area) Bounds() (bounds image.Rectangle) {
	for y, row := range a.rows {
		bounds = bounds.Union(image.Rect(row[0].from, y, row[len(row)-1].to, y+1))
	}
	return bounds
}

// Rectangles returns the area in few pieces that do not overlap: each run is joined to an equal one above it.
func (a Area) Rectangles() (pieces []image.Rectangle) {
	latest := map[run]int{} // the index of the last piece with those sides
	for _, y := range slices.Sorted(maps.Keys(a.rows)) {
		for _, r := range a.rows[y] {
			if i, ok := latest[r]; ok && pieces[i].Max.Y == y {
				pieces[i].Max.Y++
				continue
			}
			latest[r] = len(pieces)
			pieces = append(pieces, image.Rect(r.from, y, r.to, y+1))
		}
	}
	return pieces
}
