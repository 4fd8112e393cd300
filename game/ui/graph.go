package ui

import (
	"image/color"
	"math"
	"slices"

	"github.com/throng-sim/throng/assets"
	"github.com/throng-sim/throng/render/canvas"
)

// Graph describes values over time, on a scale from zero, with the latest at the right edge.
type Graph struct {
	Series []Series
	Span   int                  // how many values fill the width; 0 means those of the longest series
	Least  float64              // the top of the scale is no lower
	Format func(float64) string // writes a value; without it the graph is a bare line
}

// Series is one line of a graph.
type Series struct {
	Label  string
	Values []float64 // the oldest first; NaN where there is none
	Color  color.NRGBA
}

// Graph draws a graph. One with a Format has a scale, and a legend that gives the values under the mouse, or the latest.
func (u *Context) Graph(r canvas.Rect, g Graph) {
	if !u.Visible(r) {
		return
	}
	top := g.Least
	for _, s := range g.Series {
		g.Span = max(g.Span, len(s.Values))
		for _, v := range s.Values {
			if v > top {
				top = v
			}
		}
	}
	if g.Format == nil {
		u.Fill(r, 2, assets.Void)
		u.plot(r.Inset(2, 2), g, top)
		return
	}
	top = roundUp(top)
	u.Fill(r, controlCorner, assets.Void)
	r = r.Inset(6, 4)
	legend := CutTop(&r, LineHeight)
	for _, y := range [...]float64{r.Y, r.Y + r.H/2, r.Y + r.H - 1} {
		u.Fill(canvas.Rect{X: r.X, Y: y, W: r.W, H: 1}, 0, assets.Control)
	}
	u.plot(r, g, top)

	age := 0
	if u.Hovered(r) {
		age = int(math.Round((r.X + r.W - u.mouse.At.X) / r.W * float64(g.Span-1)))
		u.Fill(canvas.Rect{X: u.mouse.At.X, Y: r.Y, W: 1, H: r.H}, 0, assets.Muted)
	}
	scale := g.Format(top)
	u.Label(CutRight(&legend, u.Width(scale, Small)), scale, Small.In(assets.Mix(assets.Disabled, assets.Muted, 0.5)))
	share := legend.W / float64(len(g.Series))
	for _, s := range g.Series {
		cell, text := CutLeft(&legend, share), s.Label
		if i := len(s.Values) - 1 - age; i >= 0 && !math.IsNaN(s.Values[i]) {
			text += " " + g.Format(s.Values[i])
		}
		u.Swatch(&cell, s.Color)
		u.Label(cell, text, Small.In(assets.Text))
	}
}

// Swatch draws a sample of a colour, and cuts its room off the left of a row.
func (u *Context) Swatch(r *canvas.Rect, shade color.NRGBA) {
	const side = 8
	u.Fill(canvas.Rect{X: r.X, Y: r.Centre().Y - side/2, W: side, H: side}, 2, shade)
	CutLeft(r, side+5)
}

// plot draws the highest of each few values, so that a spike is never lost and the cost is that of the width.
func (u *Context) plot(r canvas.Rect, g Graph, top float64) {
	const pitch = 2 // points
	if r.W < pitch {
		return
	}
	each := max(1, int(math.Ceil(float64(g.Span)*pitch/r.W)))
	for _, s := range slices.Backward(g.Series) {
		var from canvas.Point
		joined := false
		for end := len(s.Values); end > 0; end -= each {
			value := slices.Max(s.Values[max(0, end-each):end])
			if math.IsNaN(value) {
				joined = false
				continue
			}
			to := canvas.Point{X: r.X + r.W*(1-float64(len(s.Values)-end)/float64(max(g.Span-1, 1))), Y: r.Y + r.H}
			if value > 0 {
				to.Y -= r.H * value / top
			}
			if joined {
				u.Line(from, to, 1.25, s.Color)
			}
			from, joined = to, true
		}
	}
}

// roundUp returns the least of 1, 2 or 5 times a power of ten that is not below a value, so that a scale holds still.
func roundUp(value float64) float64 {
	if value <= 0 {
		return 1
	}
	power := math.Pow(10, math.Floor(math.Log10(value)))
	for _, factor := range [...]float64{1, 2, 5} {
		if factor*power >= value {
			return factor * power
		}
	}
	return 10 * power
}
