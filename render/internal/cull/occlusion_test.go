package cull

import (
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/throng-sim/throng/sim"
)

func walled(t testing.TB, side int, walls ...image.Rectangle) *sim.World {
	t.Helper()
	m, err := sim.NewMap(side, side)
	if err != nil {
		t.Fatal(err)
	}
	for _, wall := range walls {
		m.Fill(wall, sim.Wall)
	}
	w, err := sim.New(sim.Config{Map: m, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return w
}

func TestNothingHiddenCanBeReachedByARay(t *testing.T) {
	random, hidden, blocked := rand.New(rand.NewPCG(5, 5)), 0, 0
	for range 20 {
		walls := make([]image.Rectangle, 60)
		for i := range walls {
			x, y := random.IntN(120), random.IntN(120)
			walls[i] = image.Rect(x, y, x+1+i%2*random.IntN(20), y+1+(1-i%2)*random.IntN(20))
		}
		w, cell := walled(t, 120, walls...), image.Pt(random.IntN(120), random.IntN(120))
		h := survey(w.Terrain(), cell)
		for range 500 {
			at, radius, seen := sim.Vec{X: 120 * random.Float64(), Y: 120 * random.Float64()}, 2*random.Float64(), false
			for i := range 24 {
				sin, cos := math.Sincos(float64(i) * math.Pi / 12)
				_, stopped := w.Raycast(sim.Ray{From: middle(cell), To: sim.Vec{X: at.X + radius*cos, Y: at.Y + radius*sin}, WallsOnly: true})
				seen = seen || !stopped
			}
			switch hides := h.Hides(at, radius); {
			case hides && seen:
				t.Fatalf("from %v, a disc of radius %g at %v is hidden though in sight", cell, radius, at)
			case hides:
				hidden++
			}
			if !seen && w.Terrain().At(cell.X, cell.Y) != sim.Wall {
				blocked++
			}
		}
	}
	if hidden < blocked/2 {
		t.Errorf("only %d of %d discs out of sight are hidden", hidden, blocked)
	}
}

// sentry looks at a thing behind a wall.
type sentry struct {
	Culler
	rules Rules
}

var wall = image.Rect(20, 0, 21, 40)

func newSentry(t *testing.T, plant func(sim.Terrain, image.Point) *Horizon) *sentry {
	surveyor = plant
	t.Cleanup(func() { surveyor = survey })
	return &sentry{rules: Rules{View: sim.Box{Max: sim.Vec{X: 40, Y: 40}}, Eye: sim.Vec{X: 10, Y: 20}, Terrain: walled(t, 40, wall).Terrain(), Occlusion: true}}
}

func (s *sentry) hidden() bool {
	var l List
	s.Aim(s.rules)
	s.Judge(&l, &Thing{At: sim.Vec{X: 30, Y: 20}, Radius: 0.4})
	return l.Verdicts[0] == Hidden
}

// settled looks until the background has nothing left to do.
func (s *sentry) settled() bool {
	for range lead + 2 {
		s.hidden()
		synctest.Wait()
	}
	return s.hidden()
}

func TestAThingIsShownWhileTheTestIsLateOrUnsure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gate := make(chan struct{})
		s := newSentry(t, func(t sim.Terrain, cell image.Point) *Horizon { <-gate; return survey(t, cell) })
		if s.settled() {
			t.Error("hidden before there was an answer")
		}
		if close(gate); !s.settled() {
			t.Error("not hidden once there was")
		}
		if s.rules.Eye.X += lead; !s.hidden() {
			t.Error("it flashed as the eye moved a little")
		}
		if s.rules.Eye.Y += 10; s.hidden() || !s.settled() {
			t.Error("the answer for another place was used, or no new one came")
		}
		if s.rules.Terrain = walled(t, 40).Terrain(); s.hidden() || s.settled() {
			t.Error("hidden by a wall that is gone")
		}
		s.rules.Terrain = walled(t, 40, wall, image.Rect(5, 5, 8, 8)).Terrain()
		for _, s.rules.Eye = range []sim.Vec{{X: 6, Y: 6}, {X: -3, Y: 20}, {X: math.NaN()}} {
			if s.settled() {
				t.Errorf("hidden from an eye at %v", s.rules.Eye)
			}
		}
	})
}

func TestAFaultTurnsOcclusionOffUntilItIsAskedForAnew(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSentry(t, func(sim.Terrain, image.Point) *Horizon { panic("planted") })
		if s.settled() || !strings.HasPrefix(s.Failure(), "planted (occlusion_test.go:") {
			t.Errorf("the failure is %q", s.Failure())
		}
		if surveyor = survey; s.settled() {
			t.Error("it turned itself on again")
		}
		s.rules.Occlusion = false
		s.hidden()
		if s.rules.Occlusion = true; !s.settled() || s.Failure() != "" {
			t.Errorf("it was not tried afresh: %q", s.Failure())
		}
	})
}

func BenchmarkSurveyOfOpenGround(b *testing.B) {
	terrain := walled(b, 600).Terrain()
	for b.Loop() {
		survey(terrain, image.Pt(300, 300))
	}
}
