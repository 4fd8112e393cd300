package export

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/throng-sim/throng/render/camera"
	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/sim"
)

const (
	// nearZoom, in pixels to a cell, shows a unit with the crowd round it.
	nearZoom = 24
	// followRate smooths a unit's jostling out of the camera: what is left of the way shrinks by e this often a second.
	followRate = 4
)

// Framing says where the camera looks. At most one of Centre, Box and Follow is set; with none, it looks
// at the middle of the map.
type Framing struct {
	Centre *sim.Vec
	Box    *sim.Box // all of which is shown
	Follow *sim.ID
	Zoom   float64 // pixels to a cell; 0 fits the map or the box, and is nearZoom otherwise
}

// finder returns a unit, or false if there is none to be seen with that id.
type finder func(sim.ID) (sim.Unit, bool)

// aim returns the camera of the first frame. A camera would quietly stay on the map, so a place off it is refused.
func (f Framing) aim(v sim.View, find finder, size image.Point) (camera.Camera, error) {
	viewport, cells := canvas.Rect{W: float64(size.X), H: float64(size.Y)}, v.Bounds()
	cam := camera.Fit(cells, viewport)
	at, zoom := cam.ToWorld(viewport.Centre()), cam.Zoom()
	switch {
	case f.Centre != nil:
		at, zoom = *f.Centre, nearZoom
	case f.Box != nil:
		low, high := f.Box.Min, f.Box.Max
		at = sim.Vec{X: (low.X + high.X) / 2, Y: (low.Y + high.Y) / 2}
		zoom = min(viewport.W/(high.X-low.X), viewport.H/(high.Y-low.Y))
	case f.Follow != nil:
		unit, ok := find(*f.Follow)
		if !ok {
			return cam, fmt.Errorf("there is no unit %d to follow at tick %d", *f.Follow, v.Tick())
		}
		at, zoom = unit.Shown, nearZoom
	}
	if at.X < 0 || at.Y < 0 || at.X > float64(cells.Dx()) || at.Y > float64(cells.Dy()) {
		return cam, fmt.Errorf("the middle of the picture, (%g, %g), is off the map of %d x %d cells", at.X, at.Y, cells.Dx(), cells.Dy())
	}
	return cam.Look(at, cmp.Or(f.Zoom, zoom)), nil
}

// track returns the camera some simulated seconds later. It stays where it is once its unit is gone.
func (f Framing) track(cam camera.Camera, find finder, blend, seconds float64) camera.Camera {
	if f.Follow == nil {
		return cam
	}
	unit, ok := find(*f.Follow)
	if !ok {
		return cam
	}
	from, to := cam.ToWorld(cam.Viewport().Centre()), between(unit.Previous, unit.Shown, blend)
	return cam.Look(between(to, from, math.Exp(-followRate*seconds)), cam.Zoom())
}

func between(a, b sim.Vec, t float64) sim.Vec {
	return sim.Vec{X: a.X + (b.X-a.X)*t, Y: a.Y + (b.Y-a.Y)*t}
}
