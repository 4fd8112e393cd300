package inspect

import "github.com/throng-sim/throng/sim"

// rounding is a little more than the error, in cells, of a substep's move in fixed point.
const rounding = 1e-4

// correction returns how far a substep left a unit from where its velocity alone would have taken it.
func correction(before, after sim.Unit, seconds float64) sim.Vec {
	c := sim.Vec{
		X: after.Position.X - before.Position.X - before.Velocity.X*seconds,
		Y: after.Position.Y - before.Position.Y - before.Velocity.Y*seconds,
	}
	if Length(c) < rounding {
		return sim.Vec{}
	}
	return c
}

// Correction returns how far contacts and walls moved the unit over the last tick.
func (r *Report) Correction() (sum sim.Vec) {
	for _, c := range r.Corrections {
		sum = sim.Vec{X: sum.X + c.X, Y: sum.Y + c.Y}
	}
	return sum
}
