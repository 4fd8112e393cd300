// Package panel is the F8 panel. It draws a Model and returns Actions, and touches no world.
package panel

import (
	"github.com/throng-sim/throng/game/ui"
	"github.com/throng-sim/throng/render/canvas"
)

// Width is the width that the panel is laid out for, in points.
const Width = 380

// Panel is the state of the panel. The zero value is ready.
type Panel struct{}

// ShowUnit turns to the Unit tab.
func (p *Panel) ShowUnit() {}

// Draw draws the panel, as a surface of its own, in a rectangle that is measured in points.
func (p *Panel) Draw(u *ui.Context, r canvas.Rect, m *Model) Actions {
	u.Panel(r)
	return Actions{}
}
