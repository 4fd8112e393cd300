// Package overlay draws diagnostics over the map, each with a legend. An overlay only reads the world,
// and costs nothing while it is off. A new one is a file and a line in the table.
package overlay

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/throng-sim/throng/render/camera"
	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/render/internal/crowd"
	"github.com/throng-sim/throng/render/internal/fault"
	"github.com/throng-sim/throng/render/internal/label"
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
	failure string // why there is no drawing
	team    string // through whose eyes it is seen, as in "team 1"; "" for nobody's
}

// withheld reports that the layer has no drawing because it would tell a team too much.
func (l layer) withheld() bool { return l.team != "" && !l.kind.discreet }

// Stack is the overlays of one frame, in the order of the table.
type Stack []layer

// Sight is where and how a stack is drawn.
type Sight struct {
	Canvas       canvas.Canvas
	Camera       *camera.Camera
	Scale, Blend float64
	Units        []crowd.Unit // in the order of the Subject's
	Terrain      sim.Terrain
	Culled       *crowd.Culled
	Labels       *label.Sheet
	NoLegends    bool
}

// Painter draws stacks through one camera, and keeps their pictures between frames. The zero value is ready.
type Painter struct {
	pens  map[*Kind]*pen
	stack Stack // that was last drawn
}

// Draw draws the overlays and their legends, and has the units drawn in their midst.
// An overlay that has failed leaves only a legend that says why.
func (p *Painter) Draw(stack Stack, s Sight, drawUnits func(crowd.Look)) {
	p.stack = stack
	maps.DeleteFunc(p.pens, func(k *Kind, _ *pen) bool {
		return !slices.ContainsFunc(stack, func(l layer) bool { return l.kind == k })
	})
	look := crowd.Full
	for _, l := range stack {
		if p.failure(l) == "" && !l.withheld() {
			look = max(look, l.kind.look)
		}
	}
	legends := make([]legend.Legend, len(stack))
	for level := wash; level <= overUnits; level++ {
		if level == onUnits {
			drawUnits(look)
		}
		for i, l := range stack {
			if l.kind.level == level {
				legends[i] = p.drawLayer(l, s)
			}
		}
	}
	if !s.NoLegends {
		legend.Draw(s.Canvas, legends, s.Camera.Viewport(), s.Scale)
	}
}

func (p *Painter) drawLayer(l layer, s Sight) (card legend.Legend) {
	if l.withheld() {
		return legend.Legend{Title: l.kind.Title, Hint: "Left out, for it would show what " + l.team + " cannot know."}
	}
	if p.failure(l) == "" {
		pen := p.pen(l.kind, s)
		pen.failure = fault.Catch(func() {
			card = l.draw(pen)
			card.Rehearse()
		})
	}
	if cause := p.failure(l); cause != "" {
		card = legend.Legend{Hint: "Turned off, for it failed: " + cause}
	}
	if card.Title = l.kind.Title; l.team != "" {
		card.Hint = strings.TrimSpace("Only what " + l.team + " knows. " + card.Hint)
	}
	return card
}

func (p *Painter) failure(l layer) string {
	if pen := p.pens[l.kind]; pen != nil && pen.failure != "" {
		return pen.failure
	}
	return l.failure
}

// Failures yields the name of each overlay of the last stack that has failed, and the cause.
func (p *Painter) Failures() iter.Seq2[string, string] {
	return func(yield func(name, cause string) bool) {
		for _, l := range p.stack {
			if cause := p.failure(l); cause != "" && !yield(l.kind.Name, cause) {
				return
			}
		}
	}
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
