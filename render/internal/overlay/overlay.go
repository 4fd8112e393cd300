// Package overlay draws diagnostics over the map, each with a legend. An overlay only reads the world,
// and costs nothing while it is off. A new one is a file and a line in the table.
package overlay

import (
	"github.com/throng-sim/throng/render/camera"
	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/render/internal/crowd"
	"github.com/throng-sim/throng/render/internal/legend"
	"github.com/throng-sim/throng/sim"
)

// drawing is an overlay at one tick. It never changes, so it is drawn while the world steps on.
// Its legend depends on how much detail the zoom allows.
type drawing interface {
	draw(p *pen) legend.Legend
}

type layer struct {
	kind *Kind
	drawing
}

// Stack is the overlays of one frame, in the order of the table.
type Stack []layer

// Sight is where and how a stack is drawn.
type Sight struct {
	Canvas       canvas.Canvas
	Camera       *camera.Camera
	Scale, Blend float64
	Units        []crowd.Unit // in the order of the Subject's
	Terrain      sim.Terrain
}

// Painter draws stacks through one camera, and keeps their pictures between frames. The zero value is ready.
type Painter struct {
	pens map[*Kind]*pen
}

// Draw draws the overlays and their legends, and has the units drawn in their midst.
func (p *Painter) Draw(stack Stack, s Sight, drawUnits func(crowd.Look)) {
	if len(stack) == 0 {
		p.pens = nil
		drawUnits(crowd.Full)
		return
	}
	look := crowd.Full
	for _, l := range stack {
		look = max(look, l.kind.look)
	}
	legends := make([]legend.Legend, len(stack))
	for level := wash; level <= overUnits; level++ {
		if level == onUnits {
			drawUnits(look)
		}
		for i, l := range stack {
			if l.kind.level == level {
				legends[i] = l.draw(p.pen(l.kind, s))
				legends[i].Title = l.kind.Title
			}
		}
	}
	legend.Draw(s.Canvas, legends, s.Camera.Viewport(), s.Scale)
}

func (p *Painter) pen(k *Kind, s Sight) *pen {
	if p.pens == nil {
		p.pens = map[*Kind]*pen{}
	}
	if p.pens[k] == nil {
		p.pens[k] = new(pen)
	}
	p.pens[k].Sight = s
	return p.pens[k]
}
