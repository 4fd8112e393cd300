package ui

import (
	"time"

	"github.com/throng-sim/throng/assets"
	"github.com/throng-sim/throng/render/canvas"
)

// Button describes a button.
type Button struct {
	ID       string // tells it from other buttons with the same label; it may be empty
	Label    string
	Tip      string
	On       bool // it is a switch, and on
	Disabled bool
}

// Button draws a button and reports a click: a press and a release, both on it.
func (u *Context) Button(r canvas.Rect, b Button) bool {
	id := b.ID + "/" + b.Label
	clicked := !b.Disabled && u.clicked(id, r)
	fill, style := assets.Control, Body.Aligned(0.5)
	switch {
	case b.Disabled:
		style.Color = assets.Disabled
	case u.held == id:
		fill = assets.Panel
	case u.Hovered(r):
		fill = assets.Hovered
	}
	if b.On {
		fill = assets.Mix(fill, assets.Accent, 0.25)
	}
	u.Fill(r, controlCorner, fill)
	if b.On {
		u.Outline(r, controlCorner, assets.Accent)
	}
	u.Label(r, b.Label, style)
	u.Tooltip(r, b.Tip)
	return clicked
}

// Scroll draws content of a height through a smaller rectangle, and moves the offset with the wheel and the scroll bar.
func (u *Context) Scroll(id string, r canvas.Rect, height float64, offset *float64, content func(canvas.Rect)) {
	const notch, barWidth = 48, 12
	if u.Hovered(r) {
		*offset -= u.mouse.Wheel * notch
	}
	hidden := max(0, height-r.H)
	*offset = min(max(*offset, 0), hidden)
	if hidden > 0 {
		bar := CutRight(&r, barWidth)
		thumb := bar.H * r.H / height
		if u.Dragged(id, bar) {
			*offset = hidden * min(max((u.mouse.At.Y-bar.Y-thumb/2)/(bar.H-thumb), 0), 1)
		}
		u.Fill(canvas.Rect{X: bar.X + barWidth/2, Y: bar.Y + (bar.H-thumb)**offset/hidden, W: barWidth / 2, H: thumb}, 3, assets.Disabled)
	}
	outer := u.clip
	u.setClip(r.Intersect(outer))
	content(canvas.Rect{X: r.X, Y: r.Y - *offset, W: r.W, H: height})
	u.setClip(outer)
}

type tooltip struct {
	text  string
	owner canvas.Rect
	since time.Time
	asked bool // in this frame
}

// Tooltip shows a text when the mouse has rested in a rectangle.
func (u *Context) Tooltip(r canvas.Rect, text string) {
	if text == "" || !u.Hovered(r) {
		return
	}
	if r != u.tip.owner || u.mouse.Down {
		u.tip.since = u.now
	}
	u.tip.text, u.tip.owner, u.tip.asked = text, r, true
}

func (u *Context) drawTooltip() {
	const delay = 500 * time.Millisecond
	tip := u.tip
	u.tip.asked = false
	if !tip.asked {
		u.tip = tooltip{}
		return
	}
	if u.now.Sub(tip.since) < delay {
		return
	}
	r := canvas.Rect{Y: tip.owner.Y + tip.owner.H + Gap, W: u.Width(tip.text, Body) + 2*Gap, H: LineHeight + Gap}
	r.X = max(Gap, min(tip.owner.X, u.screen.W-r.W-Gap))
	if r.Y+r.H > u.screen.H {
		r.Y = tip.owner.Y - Gap - r.H
	}
	u.setClip(u.screen)
	u.Fill(r, controlCorner, assets.Hovered)
	u.Label(r, tip.text, Body.Aligned(0.5))
}
