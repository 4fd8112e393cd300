package render

import (
	"github.com/throng-sim/throng/render/internal/cull"
	"github.com/throng-sim/throng/sim"
)

// Category is a kind of thing that has a culling distance of its own.
type Category int

// The categories.
const (
	Units       = Category(cull.Units)
	Bosses      = Category(cull.Bosses)
	Items       = Category(cull.Items)
	Projectiles = Category(cull.Projectiles)
	Effects     = Category(cull.Effects)
	Other       = Category(cull.Other)

	// Categories is how many there are.
	Categories = Category(cull.Categories)
)

// String returns the category's name, in the plural.
func (c Category) String() string { return cull.Table[c].Name }

// Distance returns the default distance beyond which the category is culled, in cells. That of bosses is infinite.
func (c Category) Distance() float64 { return cull.Table[c].Distance }

// Culling says what a shot leaves out, besides what is out of view. The zero value culls by the default distances
// from the middle of the view, and scales them so that no unit is lost while the eye is in view.
type Culling struct {
	Eye         *sim.Vec            // from which distances are measured and walls hide things; nil is the middle of the view
	Distances   [Categories]float64 // in cells; 0 is the category's default
	AnyDistance bool                // distance culls nothing, and takes no detail away
	Unscaled    bool                // the distances do not grow as the camera zooms out
	Occlusion   bool                // walls hide what is behind them
}

func (s *Shot) rules() cull.Rules {
	c, eye := &s.Culling, s.Camera.ToWorld(s.Camera.Viewport().Centre())
	if c.Eye != nil {
		eye = *c.Eye
	}
	return cull.Rules{
		View: s.Camera.Visible(), Eye: eye, Terrain: s.Frame.Terrain,
		Distances: c.Distances, AnyDistance: c.AnyDistance, Unscaled: c.Unscaled, Occlusion: c.Occlusion,
	}
}

// Tally counts the things of one category by what became of them. Each is counted under the first reason that holds.
type Tally struct {
	Drawn     int
	OutOfView int
	TooFar    int
	Hidden    int // behind a wall
}

// Tallies returns what became of each category in the shot that was last drawn.
func (r *Renderer) Tallies() (tallies [Categories]Tally) {
	for i := range tallies {
		tallies[i] = Tally(r.culled.Tally(cull.Category(i)))
	}
	return tallies
}
