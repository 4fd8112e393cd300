package ui

import (
	"testing"

	"github.com/throng-sim/throng/render/canvas"
)

func TestARowsTooltipLeavesTheListInSightAndStaysOnScreen(t *testing.T) {
	size := canvas.Rect{W: 200, H: 80}
	for _, screen := range []canvas.Rect{{W: 1280, H: 720}, {W: 500, H: 720}} {
		for _, y := range []float64{0, 300, 680} {
			row := canvas.Rect{X: 20, Y: y, W: 400, H: 40}
			r := tooltip{owner: row, beside: true}.place(size, screen)
			if r.X < 0 || r.Y < 0 || r.X+r.W > screen.W || r.Y+r.H > screen.H {
				t.Errorf("the tooltip of %v is at %v, off %v", row, r, screen)
			}
			if roomy := screen.W > 1000; roomy && r.X < row.X+row.W {
				t.Errorf("the tooltip of %v is at %v, over the list", row, r)
			}
		}
	}
}
