package overlay

import (
	"math"

	"github.com/throng-sim/throng/assets"
	"github.com/throng-sim/throng/render/canvas"
)

// Legend says how to read an overlay.
type Legend struct {
	Title     string
	Notes     []string // short lines
	Low, High string   // the values at the bright and the dark end of the ramp; no ramp if they are empty
}

// The measures of a legend, in points.
const (
	legendWidth = 236
	padding     = 12
	lineHeight  = 18
)

// Draw draws the legend on a card and returns the card's height in pixels.
func (l Legend) Draw(c canvas.Canvas, corner canvas.Point, scale float64) float64 {
	lines := 1 + len(l.Notes)
	if l.Low != "" {
		lines += 2
	}
	card := canvas.Rect{X: corner.X, Y: corner.Y, W: legendWidth * scale, H: float64(lines*lineHeight+2*padding-4) * scale}.Snap()
	c.Box(card, 6*scale, 0, assets.Panel)
	c.Box(card, 6*scale, math.Round(scale), assets.Border)

	small, width := canvas.Font{Size: 12 * scale}, card.W-2*padding*scale
	pen := canvas.Point{X: card.X + padding*scale, Y: card.Y + (padding+6)*scale}
	canvas.Font{Size: 13 * scale, Bold: true}.Draw(c, l.Title, pen, assets.Text)
	for _, note := range l.Notes {
		pen.Y += lineHeight * scale
		small.Draw(c, note, pen, assets.Muted)
	}
	if l.Low != "" {
		pen.Y += lineHeight * scale
		const steps = 48
		for i := range steps {
			step := canvas.Rect{X: pen.X + width*float64(i)/steps, Y: pen.Y - 3*scale, H: 8 * scale}
			step.W = pen.X + width - step.X // under the later steps, so that rounding leaves no seam
			c.Box(step.Snap(), 0, 0, assets.Ramp(1-float64(i)/(steps-1)))
		}
		pen.Y += lineHeight * scale
		small.Draw(c, l.Low, pen, assets.Text)
		small.Draw(c, l.High, canvas.Point{X: pen.X + width - small.Width(l.High), Y: pen.Y}, assets.Text)
	}
	return card.H
}
