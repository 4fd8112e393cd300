package render

import (
	"iter"

	"github.com/throng-sim/throng/render/internal/crowd"
	"github.com/throng-sim/throng/render/internal/overlay"
	"github.com/throng-sim/throng/sim"
)

// Frame is what there is to see of a world at one tick. It never changes, so any goroutine may draw it.
type Frame struct {
	Tick    int
	Census  sim.Census
	Terrain sim.Terrain

	units  []crowd.Unit
	layers []overlay.Layer
}

// Capturer makes frames, on the goroutine that steps the world. The zero value captures no overlays.
type Capturer struct {
	Overlays []string // by name, the lowest first; unknown names are passed over
	Focus    []sim.ID // the units that overlays are about, the most interesting first; if empty, those on the move
	Box      sim.Box  // the part of the world that is on screen, as from Camera.Visible; the zero box means all

	units  []sim.Unit
	moving []sim.ID
}

// Probe returns the probe that must watch each step for the chosen overlays, or nil if they need none.
// Ask again after a change to Overlays.
func (c *Capturer) Probe() sim.Probe { return nil }

// Capture copies a frame out of a world.
func (c *Capturer) Capture(v sim.View) *Frame {
	c.units = v.AppendUnits(c.units[:0])
	f := &Frame{Tick: v.Tick(), Census: v.Census(), Terrain: v.Terrain(), units: make([]crowd.Unit, len(c.units))}
	types := v.Types()
	for i := range c.units {
		u := &c.units[i]
		f.units[i] = crowd.Pack(u, &types[u.Type])
	}
	if len(c.Overlays) == 0 {
		return f
	}
	focus := c.focus()
	for _, name := range c.Overlays {
		if capture, ok := overlay.ByName[name]; ok {
			f.layers = append(f.layers, capture(v, focus))
		}
	}
	return f
}

func (c *Capturer) focus() []sim.ID {
	if len(c.Focus) > 0 {
		return c.Focus
	}
	c.moving = c.moving[:0]
	for i := range c.units {
		if c.units[i].Order == sim.Moving {
			c.moving = append(c.moving, c.units[i].ID)
		}
	}
	return c.moving
}

// Disc is where a unit is drawn.
type Disc struct {
	ID     sim.ID
	Centre sim.Vec
	Radius float64
}

// Discs yields the units in the order of their ids, as they are drawn with a Shot's Blend.
func (f *Frame) Discs(blend float64) iter.Seq[Disc] {
	return func(yield func(Disc) bool) {
		for i := range f.units {
			if u := &f.units[i]; !yield(Disc{u.ID, u.At(blend), float64(u.Radius)}) {
				return
			}
		}
	}
}
