package ui

import "github.com/throng-sim/throng/render/canvas"

// The measures that panels share, in points.
const (
	Gap        = 8
	LineHeight = 19

	cardCorner    = 6
	controlCorner = 4
)

// Layout is done by cutting pieces off a rectangle. A cut takes no more than there is.

// CutLeft takes a piece off the left of a rectangle.
func CutLeft(r *canvas.Rect, width float64) canvas.Rect {
	piece := canvas.Rect{X: r.X, Y: r.Y, W: min(width, r.W), H: r.H}
	r.X, r.W = r.X+piece.W, r.W-piece.W
	return piece
}

// CutRight takes a piece off the right of a rectangle.
func CutRight(r *canvas.Rect, width float64) canvas.Rect {
	rest := CutLeft(r, max(0, r.W-width))
	piece := *r
	*r = rest
	return piece
}

// CutTop takes a piece off the top of a rectangle.
func CutTop(r *canvas.Rect, height float64) canvas.Rect {
	piece := canvas.Rect{X: r.X, Y: r.Y, W: r.W, H: min(height, r.H)}
	r.Y, r.H = r.Y+piece.H, r.H-piece.H
	return piece
}

// CutBottom takes a piece off the bottom of a rectangle.
func CutBottom(r *canvas.Rect, height float64) canvas.Rect {
	rest := CutTop(r, max(0, r.H-height))
	piece := *r
	*r = rest
	return piece
}

// Spread shares a row among labels, so that each has the same room to spare.
func (u *Context) Spread(r canvas.Rect, labels []string, gap float64) []canvas.Rect {
	spare := r.W + gap
	for _, label := range labels {
		spare -= u.Width(label, Body) + gap
	}
	cells := make([]canvas.Rect, len(labels))
	for i, label := range labels {
		cells[i] = CutLeft(&r, max(0, u.Width(label, Body)+spare/float64(len(labels))))
		CutLeft(&r, gap)
	}
	return cells
}

// Rows breaks labels, each with some padding, into the fewest rows of a width, and evens the rows out.
func (u *Context) Rows(labels []string, width, padding float64) [][]string {
	fill := func(most int) (rows [][]string) {
		for rest := labels; len(rest) > 0; {
			n, used := 0, 0.0
			for ; n < min(most, len(rest)); n++ {
				if used += u.Width(rest[n], Body) + padding; used > width && n > 0 {
					break
				}
			}
			rows, rest = append(rows, rest[:n]), rest[n:]
		}
		return rows
	}
	rows := fill(len(labels))
	if len(rows) > 1 {
		if even := fill((len(labels) + len(rows) - 1) / len(rows)); len(even) == len(rows) {
			return even
		}
	}
	return rows
}
