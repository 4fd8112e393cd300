package legend

import (
	"fmt"

	"github.com/throng-sim/throng/render/canvas"
)

// In points.
const (
	margin = 12
	gap    = 6
)

// Draw stacks legends from the top left of a viewport, and never beyond it. As room runs short it drops their
// notes, then adds columns as far as the middle, and at last leaves out the later ones and says so.
func Draw(on canvas.Canvas, legends []Legend, viewport canvas.Rect, scale float64) {
	area := viewport.Inset(margin*scale, margin*scale)
	if area.W < width*scale {
		return
	}
	if place(on, legends, area, scale, false, 1) {
		return
	}
	columns := max(1, int(viewport.W/2/((width+gap)*scale)))
	if place(on, legends, area, scale, true, columns) {
		return
	}
	for shown := len(legends) - 1; shown >= 0; shown-- {
		rest := Legend{Title: fmt.Sprintf("No room for %d more", len(legends)-shown)}
		if place(on, append(legends[:shown:shown], rest), area, scale, true, columns) {
			return
		}
	}
}

// place draws the legends if they all fit in some columns, and reports whether they do.
func place(on canvas.Canvas, legends []Legend, area canvas.Rect, scale float64, brief bool, columns int) bool {
	cards, corners := make([]card, len(legends)), make([]canvas.Point, len(legends))
	column, y := 0, 0.0
	for i := range legends {
		cards[i] = legends[i].card(scale, brief)
		height := cards[i].height()
		if y+height > area.H {
			column, y = column+1, 0
		}
		if column == columns || height > area.H {
			return false
		}
		corners[i] = canvas.Point{X: area.X + float64(column)*(width+gap)*scale, Y: area.Y + y}
		y += height + gap*scale
	}
	for i, c := range cards {
		c.draw(on, corners[i])
	}
	return true
}
