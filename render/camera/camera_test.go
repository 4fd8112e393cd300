package camera

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/sim"
)

var (
	cells    = image.Rect(0, 0, 256, 160)
	viewport = canvas.Rect{Y: 40, W: 1280, H: 650}
)

func near(a, b sim.Vec) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) < 1e-6 }

func TestFitShowsAllOfAnyMap(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {256, 160}, {4096, 4096}, {4096, 1}, {1, 4096}} {
		bounds := image.Rectangle{Max: size}
		c := Fit(bounds, viewport)
		r := c.CellsToScreen(bounds)
		if c.VisibleCells() != bounds || r.W < 0.9*viewport.W && r.H < 0.9*viewport.H {
			t.Errorf("a map of %v covers %v and shows cells %v", size, r, c.VisibleCells())
		}
	}
}

func TestZoomKeepsThePlaceUnderTheCursor(t *testing.T) {
	c, cursor := Fit(cells, viewport), canvas.Point{X: 300, Y: 500}
	place := c.ToWorld(cursor)
	for range 40 {
		if c = c.ZoomAt(cursor, 1.25); !near(c.ToWorld(cursor), place) {
			t.Fatalf("at zoom %g the cursor is over %v, not %v", c.Zoom(), c.ToWorld(cursor), place)
		}
	}
	if c.Zoom() != closest {
		t.Errorf("zoom ended at %g, want the limit", c.Zoom())
	}
}

func TestPanDragsTheMapWithTheCursor(t *testing.T) {
	c := Fit(cells, viewport)
	place := c.ToWorld(canvas.Point{X: 600, Y: 300})
	c = c.Pan(50, -20)
	if got := c.ToWorld(canvas.Point{X: 650, Y: 280}); !near(got, place) {
		t.Errorf("the cursor is over %v, not %v", got, place)
	}
}

func TestTwiceThePixelsShowTheSame(t *testing.T) {
	c := Fit(cells, viewport).Look(sim.Vec{X: 50, Y: 60}, 12)
	sharp := c.Resize(canvas.Rect{Y: 80, W: 2560, H: 1300})
	if a, b := c.Visible(), sharp.Visible(); !near(a.Min, b.Min) || !near(a.Max, b.Max) {
		t.Errorf("shows %v, was %v", b, a)
	}
}

func TestTheMapIsNeverLost(t *testing.T) {
	random, c := rand.New(rand.NewPCG(1, 2)), Fit(cells, viewport)
	for range 2000 {
		c = c.Pan(random.NormFloat64()*2000, random.NormFloat64()*2000).
			ZoomAt(canvas.Point{X: random.Float64() * 1280, Y: random.Float64() * 720}, math.Exp(random.NormFloat64())).
			Resize(canvas.Rect{W: float64(random.IntN(3) * 700), H: float64(random.IntN(3) * 400)}).Resize(viewport)
		place := sim.Vec{X: 10, Y: 20}
		if c.VisibleCells().Empty() || !near(c.ToWorld(c.ToScreen(place)), place) {
			t.Fatalf("lost the map: %+v", c)
		}
	}
}
