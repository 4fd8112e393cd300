package validate

import (
	"fmt"
	"math"

	"github.com/throng-sim/throng/sim"
)

// rules hold in every world at every tick. Each returns how it is broken, or nil.
var rules = [...]struct {
	name  string
	check func(*invariants, *state) *Fault
}{
	{"finite", eachUnit(finite)},
	{"on the map", eachUnit(onMap)},
	{"not in a wall", eachUnit(outOfWalls)},
	{"no jump", (*invariants).noJump},
	{"counts kept", func(n *invariants, s *state) *Fault { return n.roll.call(s) }},
}

// invariants follows one world from tick 0, and keeps the first fault of each rule.
type invariants struct {
	roll    roll
	steered map[sim.ID]float64 // the highest speed that a unit is steered at or has had from a trait, if above its type's
	before  []unit             // at the last tick
	faults  []*Fault           // by rule
}

func newInvariants(v sim.View) *invariants {
	n := &invariants{roll: newRoll(v), steered: map[sim.ID]float64{}, faults: make([]*Fault, len(rules))}
	for _, s := range v.AppendScheduled(nil) {
		if c, ok := s.Command.(sim.Steer); ok {
			for _, id := range c.Units {
				n.steered[id] = max(n.steered[id], math.Hypot(c.Velocity.X, c.Velocity.Y))
			}
		}
	}
	return n
}

func (n *invariants) observe(s *state) {
	for i, rule := range rules {
		if n.faults[i] == nil {
			n.faults[i] = rule.check(n, s)
		}
	}
	n.before = append(n.before[:0], s.units...)
}

func eachUnit(check func(*state, *unit) (field, wrong string)) func(*invariants, *state) *Fault {
	return func(_ *invariants, s *state) *Fault {
		for i := range s.units {
			if field, wrong := check(s, &s.units[i]); wrong != "" {
				return &Fault{s.tick, new(s.units[i].ID), field, wrong}
			}
		}
		return nil
	}
}

func finite(_ *state, u *unit) (field, wrong string) {
	// A sum is finite only if all of its terms are, and spares the sound units the reflection.
	sum := u.Radius + u.Jam + u.Mass + u.Step
	for _, v := range [...]sim.Vec{u.Position, u.Shown, u.Previous, u.Velocity, u.Facing, u.Goal, u.Aim, u.Preferred} {
		sum += v.X + v.Y
	}
	if isFinite(sum) {
		return "", ""
	}
	for _, f := range u.fields() {
		if x, ok := f.value.(float64); ok && !isFinite(x) {
			return f.name, fmt.Sprint("it is ", x)
		}
	}
	return "", ""
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func onMap(s *state, u *unit) (field, wrong string) {
	if p, size := u.Position, s.ground.Bounds().Max; p.X < 0 || p.Y < 0 || p.X > float64(size.X) || p.Y > float64(size.Y) {
		return "Position", fmt.Sprintf("[%g, %g] is off the map of %d x %d", p.X, p.Y, size.X, size.Y)
	}
	return "", ""
}

// leavingWall is what a unit is doing from when it is put in a wall, or a wall on it, until it is out.
const leavingWall = "leaving a wall"

func outOfWalls(s *state, u *unit) (field, wrong string) {
	size := s.ground.Bounds().Max
	x, y := min(int(u.Position.X), size.X-1), min(int(u.Position.Y), size.Y-1) // The far edges are on the map.
	if s.ground.At(x, y) == sim.Wall && !s.types[u.Type].Flying && !u.building && u.Doing != leavingWall && u.Activity != sim.Frozen {
		return "Position", fmt.Sprintf("[%g, %g] is in a wall, and the unit is not leaving it", u.Position.X, u.Position.Y)
	}
	return "", ""
}

// reach returns the farthest that a unit can have moved in the last tick.
func (n *invariants) reach(s *state, u *unit) float64 {
	const (
		bestGround = float64(sim.Plain) / float64(sim.MinGround)
		shuffle    = 2    // cells a second at which even a unit with no speed is pushed, or leaves a wall
		pushed     = 1.5  // times its pace, at most
		rounding   = 1e-3 // cells
	)
	return pushed*bestGround*max(s.types[u.Type].Speed, n.steered[u.ID], shuffle)*u.Step + rounding
}

func (n *invariants) noJump(s *state) *Fault {
	before := n.before
	for i := range s.units {
		u := &s.units[i]
		for len(before) > 0 && before[0].ID < u.ID {
			before = before[1:]
		}
		if u.topSpeed > s.types[u.Type].Speed {
			n.steered[u.ID] = max(n.steered[u.ID], u.topSpeed)
		}
		if len(before) == 0 || before[0].ID != u.ID {
			continue
		}
		from, reach := before[0].Position, n.reach(s, u)
		if len(s.modules) > 0 { // They throw and steer units at speeds that no schedule tells of.
			reach += max(before[0].Velocity.Len(), u.Velocity.Len()) * u.Step
		}
		if moved := math.Hypot(u.Position.X-from.X, u.Position.Y-from.Y); moved > reach {
			return &Fault{s.tick, new(u.ID), "Position", fmt.Sprintf("it moved %.4g cells, and can move %.4g", moved, reach)}
		}
	}
	return nil
}
