package overlay

import (
	"math"

	"github.com/throng-sim/throng/sim"
)

// riskHorizon is the number of ticks beyond which an escape is no risk yet.
const riskHorizon = 10

func captureRisk(s *Source) drawing {
	details, tick := s.detailed(), 1/float64(s.View.TickRate())
	h := newHeat(s, "Ticks until a unit's envelope leaves its guard, at its present velocity.", "10+", "5", "now")
	return h.measure(s, func(n int, u *sim.Unit) float64 {
		if u.Activity != sim.Awake {
			return 0
		}
		e, g := details[n].Envelope, details[n].Guard
		ticks := min(
			ticksToLeave(e.Min.X-g.Min.X, g.Max.X-e.Max.X, u.Velocity.X*tick),
			ticksToLeave(e.Min.Y-g.Min.Y, g.Max.Y-e.Max.Y, u.Velocity.Y*tick))
		return 1 - ticks/riskHorizon
	})
}

// ticksToLeave returns how long it takes to use up the room on either side, at some cells a tick.
func ticksToLeave(before, after, speed float64) float64 {
	switch {
	case before < 0 || after < 0:
		return 0
	case speed > 0:
		return after / speed
	case speed < 0:
		return before / -speed
	}
	return math.Inf(1)
}
