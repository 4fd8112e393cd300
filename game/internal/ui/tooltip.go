package ui

import (
	"time"

	"github.com/throng-sim/throng/internal/palette"
	"github.com/throng-sim/throng/render/canvas"
)

type tooltip struct {
	text  string
	owner canvas.Rect
	timed canvas.Rect // the owner that since is about
	since time.Time
	asked bool // in this frame
}

// Tooltip shows a text when the mouse has rested in a rectangle. Of several in one frame, the last is shown.
func (u *Context) Tooltip(r canvas.Rect, text string) {
	if text != "" && u.Hovered(r) {
		u.tip.text, u.tip.owner, u.tip.asked = text, r, true
	}
}

func (u *Context) drawTooltip() {
	const delay, widest = 500 * time.Millisecond, 340
	if !u.tip.asked {
		u.tip = tooltip{}
		return
	}
	if u.tip.owner != u.tip.timed || u.mouse.Down || u.typing {
		u.tip.timed, u.tip.since = u.tip.owner, u.now
	}
	u.tip.asked = false
	tip := u.tip
	if u.now.Sub(tip.since) < delay {
		return
	}
	lines := u.Wrap(tip.text, min(widest, u.screen.W-4*Gap), Body)
	r := canvas.Rect{Y: tip.owner.Y + tip.owner.H + Gap, H: float64(len(lines))*LineHeight + Gap}
	for _, line := range lines {
		r.W = max(r.W, u.Width(line, Body)+2*Gap)
	}
	r.X = max(Gap, min(tip.owner.X, u.screen.W-r.W-Gap))
	if r.Y+r.H > u.screen.H {
		r.Y = max(0, tip.owner.Y-Gap-r.H)
	}
	u.setClip(u.screen)
	u.Fill(r, controlCorner, palette.Hovered)
	u.Outline(r, controlCorner, palette.Disabled)
	r = r.Inset(Gap, Gap/2)
	u.Lines(&r, lines, Body)
}
