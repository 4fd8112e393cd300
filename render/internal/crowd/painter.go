package crowd

import (
	"image/color"

	"github.com/throng-sim/throng/assets"
	"github.com/throng-sim/throng/render/camera"
	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/sim"
)

// splatRadius is the radius in pixels below which a unit shows no detail, and a quad would cost more than its pixels.
const splatRadius = 4.5

// notchRadius is the radius in pixels from which the mark of a unit's facing can be read.
const notchRadius = 6

// barrelRadius is the radius in pixels from which a vehicle's barrel can be read.
const barrelRadius = 3

// Look is how much of the units is drawn. An overlay asks for less, so that its own colours can be read.
type Look int

// The looks, from the most to the least.
const (
	Full    Look = iota
	Ghost        // grey and translucent
	Outline      // only the rims, and nothing of units too small to have one
)

// Painter draws crowds through one camera. The zero value is ready.
type Painter struct {
	layers [2]layer // on the ground, then in the air
	drawn  view     // what the layers hold
}

// view is all that the picture of a crowd depends on. Its slices never change, so their addresses stand for them.
type view struct {
	units    *Unit
	selected *sim.ID
	counts   [2]int
	blend    float64
	camera   camera.Camera
	look     Look
}

func first[T any](s []T) *T {
	if len(s) == 0 {
		return nil
	}
	return &s[0]
}

type layer struct {
	splats Splats
	shapes []shape
}

type shape struct {
	unit     *Unit
	at       canvas.Point
	radius   float64
	selected bool
}

// Draw draws units part of the way through their last tick. Both units and selected are in the order of their ids,
// and never change.
func (p *Painter) Draw(c canvas.Canvas, units []Unit, selected []sim.ID, blend float64, cam *camera.Camera, look Look) {
	if v := (view{first(units), first(selected), [2]int{len(units), len(selected)}, blend, *cam, look}); v != p.drawn {
		p.drawn = v
		p.sort(units, selected, blend, cam, look)
		for i := range p.layers {
			p.layers[i].splats.Paint(cam.Viewport())
		}
	}
	for i := range p.layers {
		l := &p.layers[i]
		if look != Full {
			l.splats.Draw(c, assets.Fade(canvas.Untinted, 0.3))
			for _, s := range l.shapes {
				s.drawFaintly(c, look)
			}
			continue
		}
		l.splats.Draw(c, canvas.Untinted)
		for _, s := range l.shapes {
			if s.unit.flying {
				canvas.Circle(c, canvas.Point{X: s.at.X + 0.6*s.radius, Y: s.at.Y + s.radius}, 0.8*s.radius, 0, assets.Shadow)
			}
		}
		for _, s := range l.shapes {
			s.draw(c)
		}
	}
}

// sort drops the units that are out of view, and gives each of the others its layer and its level of detail.
func (p *Painter) sort(units []Unit, selected []sim.ID, blend float64, cam *camera.Camera, look Look) {
	for i := range p.layers {
		l := &p.layers[i]
		l.shapes = l.shapes[:0]
		l.splats.Clear()
	}
	viewport, zoom := cam.Viewport(), cam.Zoom()
	for i := range units {
		u := &units[i]
		at, radius := cam.ToScreen(u.At(blend)), float64(u.Radius)*zoom
		if !viewport.Inset(-2*radius, -2*radius).Contains(at) { // twice, for a flyer's shadow
			continue
		}
		for len(selected) > 0 && selected[0] < u.ID {
			selected = selected[1:]
		}
		isSelected := len(selected) > 0 && selected[0] == u.ID
		l := &p.layers[0]
		if u.flying {
			l = &p.layers[1]
		}
		switch {
		case radius >= splatRadius || u.vehicle && radius >= barrelRadius:
			l.shapes = append(l.shapes, shape{u, at, radius, isSelected})
		case look == Outline:
		case look == Ghost && isSelected:
			l.splats.Add(at, radius, assets.Selected)
		case look == Ghost:
			l.splats.Add(at, radius, assets.Muted)
		case u.holding:
			l.splats.Add(at, radius, assets.Mix(assets.Team(u.team), assets.Marker, 0.85))
		case isSelected:
			l.splats.Add(at, radius, paleTeams[u.team])
		default:
			l.splats.Add(at, radius, assets.Team(u.team))
		}
	}
}

// paleTeams marks a selected unit that is too small for a ring, by lightness, which everyone sees.
var paleTeams = func() (pale [256]color.NRGBA) {
	for team := range pale {
		pale[team] = assets.Mix(assets.Team(uint8(team)), assets.Selected, 0.62)
	}
	return pale
}()

func (s shape) drawFaintly(c canvas.Canvas, look Look) {
	rim, width := assets.Fade(assets.Muted, 0.4), 0.8+0.02*s.radius
	if look == Ghost {
		canvas.Circle(c, s.at, s.radius, 0, assets.Fade(assets.Muted, 0.14))
	} else {
		rim = assets.Fade(assets.Void, 0.45)
	}
	if s.selected {
		rim = assets.Fade(assets.Selected, 0.8)
	}
	canvas.Circle(c, s.at, s.radius, width, rim)
}

// draw draws a disc with a notch that it faces, a hull and a barrel for a vehicle, or a dart for a flyer.
func (s shape) draw(c canvas.Canvas) {
	fx, fy := float64(s.unit.facingX)/127*s.radius, float64(s.unit.facingY)/127*s.radius
	along := func(ahead, aside float64) canvas.Point {
		return canvas.Point{X: s.at.X + ahead*fx - aside*fy, Y: s.at.Y + ahead*fy + aside*fx}
	}
	shade := assets.Team(s.unit.team)
	if s.selected {
		shade = assets.Mix(shade, assets.Selected, 0.4)
	}
	switch {
	case s.unit.flying:
		c.Line(along(0.7, 0), along(-0.45, 0.55), 0.5*s.radius, shade)
		c.Line(along(0.7, 0), along(-0.45, -0.55), 0.5*s.radius, shade)
	case s.unit.vehicle:
		canvas.Circle(c, s.at, s.radius, 0, shade)
		for _, side := range [...]float64{-0.62, 0.62} {
			c.Line(along(-0.5, side), along(0.5, side), 0.2*s.radius, assets.Mix(shade, assets.Plain, 0.5))
		}
		canvas.Circle(c, s.at, 0.36*s.radius, 0, assets.Plain)
		c.Line(s.at, along(0.9, 0), max(1.2, 0.2*s.radius), assets.Plain)
	default:
		canvas.Circle(c, s.at, s.radius, 0, shade)
		if s.radius >= notchRadius {
			c.Line(along(0.15, 0), along(0.62, 0), 0.28*s.radius, assets.Plain)
		}
	}
	if s.unit.holding {
		square := canvas.Rect{X: s.at.X, Y: s.at.Y}.Inset(-s.radius, -s.radius)
		c.Box(square, 0.2*s.radius, 0.7+0.1*s.radius, assets.Marker)
	}
	if s.selected {
		canvas.Circle(c, s.at, s.radius, 0.7+0.1*s.radius, assets.Selected)
	}
}
