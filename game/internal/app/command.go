package app

import (
	"math"
	"time"

	"github.com/throng-sim/throng/assets"
	"github.com/throng-sim/throng/game/internal/selection"
	"github.com/throng-sim/throng/render/camera"
	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/sim"
)

// clickSlop is how far, in points, the mouse may slip in a click, and how far a click may miss a unit.
const clickSlop = 4

// command is the mouse's tool on the map: the left button selects and the right one gives orders.
func (s *stage) command(f *Frame, mouseFree bool) {
	in, cam := &f.Input, &s.shot.Camera
	if mouseFree && in.Left.Pressed {
		s.box = boxSelect{active: true, anchor: cam.ToWorld(in.Cursor)}
	}
	if s.box.active && (in.Left.Released || !in.Left.Down) {
		s.box.active = false
		picked := s.pick(f)
		if in.Shift {
			picked = picked.With(s.shot.Selected)
		}
		s.shot.Selected = picked
	}
	if mouseFree && in.Right.Pressed {
		s.order(cam.ToWorld(in.Cursor), f.Now)
	}
}

func (s *stage) pick(f *Frame) selection.Set {
	cam, discs := &s.shot.Camera, s.shot.Frame.Discs(s.shot.Blend)
	from, to := s.box.anchor, cam.ToWorld(f.Input.Cursor)
	if slop := clickSlop * f.Scale / cam.Zoom(); math.Hypot(to.X-from.X, to.Y-from.Y) <= slop {
		return selection.At(discs, to, slop)
	}
	return selection.InBox(discs, sim.Box{
		Min: sim.Vec{X: min(from.X, to.X), Y: min(from.Y, to.Y)},
		Max: sim.Vec{X: max(from.X, to.X), Y: max(from.Y, to.Y)},
	})
}

func (s *stage) selectAll() { s.shot.Selected = selection.All(s.shot.Frame.Discs(1)) }

// order sends the selection to a place, or to the nearest cell of the map if the place is off it.
func (s *stage) order(to sim.Vec, now time.Time) {
	if len(s.shot.Selected) == 0 {
		return
	}
	size := s.shot.Frame.Terrain.Bounds().Size()
	to = sim.Vec{X: min(max(to.X, 0.5), float64(size.X)-0.5), Y: min(max(to.Y, 0.5), float64(size.Y)-0.5)}
	s.runner.Submit(sim.Move{Units: s.shot.Selected, To: to})
	s.lastOrdered, s.marker = s.shot.Selected, marker{to, now}
}

// boxSelect is a drag of the left button. Its anchor is in the world, so the camera may move meanwhile.
type boxSelect struct {
	active bool
	anchor sim.Vec
}

func (b boxSelect) draw(f *Frame, cam *camera.Camera) {
	if b.active {
		r := canvas.Between(cam.ToScreen(b.anchor), f.Input.Cursor).Snap()
		f.Canvas.Box(r, 0, 0, assets.Fade(assets.Accent, 0.12))
		f.Canvas.Box(r, 0, math.Round(f.Scale), assets.Text)
	}
}

// marker shows where the latest order went: a ring that closes on a cross, which lingers and fades.
type marker struct {
	at    sim.Vec
	since time.Time
}

func (m marker) draw(f *Frame, cam *camera.Camera) {
	const closing, lasting = 0.35, 4 // seconds
	age := f.Now.Sub(m.since).Seconds()
	if age >= lasting {
		return
	}
	at, shade := cam.ToScreen(m.at), assets.Fade(assets.Marker, lasting-age)
	open := max(0, 1-age/closing)
	canvas.Circle(f.Canvas, at, (10+22*open*open)*f.Scale, 2*f.Scale, shade)
	for _, d := range [...]canvas.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		along := func(points float64) canvas.Point {
			return canvas.Point{X: at.X + d.X*points*f.Scale, Y: at.Y + d.Y*points*f.Scale}
		}
		f.Canvas.Line(along(5), along(14), 2*f.Scale, shade)
	}
}
