package overlay

import (
	"math"

	"github.com/throng-sim/throng/sim"
)

// launch notes how units set out in a tick, before the solver has its say.
type launch struct {
	view   sim.View // of the world that was watched
	units  []sim.Unit
	tick   int // that the world shows while the notes hold
	noted  bool
	solved int // substeps
}

func noteLaunch(s *Source, done sim.Phase, v sim.View) {
	l := &s.launch
	switch done {
	case sim.Starting:
		l.noted = false
	case sim.Avoided:
		*l = launch{view: v, units: v.AppendUnits(l.units[:0]), tick: v.Tick(), noted: true}
	case sim.Solved:
		l.solved++
	case sim.Settled:
		if l.tick+1 == v.Tick() {
			l.tick++
		}
	}
}

func captureCorrection(s *Source) drawing {
	l := &s.launch
	h := newHeat(s, "How far contacts and walls took a unit off its course in this tick, as a share of its radius.", "0.1", "1", "10", "100%")
	if !l.noted || l.view != s.View || l.tick != s.View.Tick() {
		h.legend.Hint = stepHint
		return h.measure(s, func(int, *sim.Unit) float64 { return 0 })
	}
	solved, before, details := float64(l.solved)/substeps(s.View), l.units, s.detailed()
	return h.measure(s, func(n int, u *sim.Unit) float64 {
		for len(before) > 0 && before[0].ID < u.ID {
			before = before[1:]
		}
		if len(before) == 0 || before[0].ID != u.ID {
			return 0
		}
		b, seconds := &before[0], solved*details[n].Step // in a far ring, several ticks or none
		x, y := u.Position.X-b.Position.X-b.Velocity.X*seconds, u.Position.Y-b.Position.Y-b.Velocity.Y*seconds
		return logShare(math.Sqrt(x*x+y*y)/u.Radius, 0.001, 3)
	})
}
