package overlay

import (
	"math"

	"github.com/throng-sim/throng/sim"
)

func captureDensity(s *Source) drawing {
	return newHeat(s, "The share of the ground that units cover. Equal discs pack to 91%.", "0", "25", "50", "75", "100%")
}

func capturePressure(s *Source) drawing {
	pushes := s.pushes()
	perSecond := float64(s.View.TickRate()) * substeps(s.View)
	h := newHeat(s, "The force of a unit's contacts, for each cell of its rim, in mass/s².", "1", "10", "100", "1,000")
	return h.measure(s, func(n int, u *sim.Unit) float64 {
		return logShare(float64(pushes[s.visible[n]])*perSecond*perSecond/(2*math.Pi*u.Radius), 1, 3)
	})
}

// pushes returns, by unit, the sum of the pushes that the solver gave it in the last substep.
func (s *Source) pushes() []float32 {
	pushes := make([]float32, len(s.Units))
	s.pairs = s.View.AppendCandidates(s.pairs[:0], s.Box)
	for i := range s.pairs {
		p := &s.pairs[i]
		pushes[s.indices[p.A]] += float32(p.Push)
		pushes[s.indices[p.B]] += float32(p.Push)
	}
	return pushes
}

// riskHorizon is the number of ticks beyond which an escape is no risk yet.
const riskHorizon = 10

func captureRisk(s *Source) drawing {
	details, tick := s.detailed(), 1/float64(s.View.TickRate())
	h := newHeat(s, "Ticks until a unit's envelope leaves its guard, at its present velocity.", "10+", "5", "now")
	return h.measure(s, func(n int, u *sim.Unit) float64 {
		if u.Activity == sim.Asleep {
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
