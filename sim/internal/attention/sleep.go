package attention

import (
	"github.com/throng-sim/throng/sim/internal/contact"
	"github.com/throng-sim/throng/sim/internal/geom"
	"github.com/throng-sim/throng/sim/internal/pool"
	"github.com/throng-sim/throng/sim/internal/units"
)

// An island is a set of units that touch. It sleeps when all of them have rested, and a unit that is
// awake wakes those that it disturbs. Both go by the one test in disturbs, so no island is left half asleep.

const (
	checkPeriod = 4    // ticks between looks at who has rested
	restRadius  = 0.02 // cells within which a unit counts as staying on its spot
	touchGap    = 0.01 // cells across which two units count as touching
)

type sleep struct {
	found    pool.Local[findings]
	restless []int32 // a stack of rows that keep their neighbours awake
	job      pool.Job
}

type findings struct {
	roused []int32 // sleepers that were disturbed
	rested []int32 // units that have rested long enough
}

// Watch finds who is disturbed and who could sleep. It reads the views, so it comes before the first substep.
func (a *Attention) Watch() {
	if !a.settings.Sleep {
		return
	}
	a.pool.Run(len(a.active.Blocks), units.WorthSharing, a.sleep.job)

	stack := a.sleep.restless[:0]
	for found := range a.sleep.found.All {
		for _, row := range found.rested {
			if a.isDisturbed(int(row)) {
				stack = append(stack, row)
			}
		}
	}
	for len(stack) > 0 {
		row := int(stack[len(stack)-1])
		stack = stack[:len(stack)-1]
		if !a.rested(row) {
			continue
		}
		a.rests[row].Checks-- // so it is looked at again at the next check
		for n := range a.pairs.Shell(row) {
			if touching(n) && a.rested(n.Row) {
				stack = append(stack, int32(n.Row))
			}
		}
	}
	a.sleep.restless = stack
}

func (a *Attention) watch(worker, lo, hi int) {
	found, u := a.sleep.found.Of(worker), a.units
	for _, block := range a.active.Blocks[lo:hi] {
		rousing := a.pairs.View(int(block)).Notes.Rousing()
		if rousing == 0 && a.tick%checkPeriod != 0 {
			continue
		}
		for lane := range units.Lanes {
			row := int(block)*units.Lanes + lane
			if rousing.Has(lane) {
				for n := range a.pairs.Shell(row) {
					if a.rests[n.Row].Asleep && disturbs(u.Wish[row], n) {
						found.roused = append(found.roused, int32(n.Row))
					}
				}
			}
			if a.tick%checkPeriod == 0 && u.Body[row].Step > 0 && a.check(row) {
				found.rested = append(found.rested, int32(row))
			}
		}
	}
}

// check counts a unit's rest, and reports whether that is long enough.
func (a *Attention) check(row int) bool {
	r, pos := &a.rests[row], a.units.Pos[row]
	if d := pos.From(r.Spot); a.units.Traits[row].Busy || d.Dot(d) > restRadius*restRadius {
		r.Spot, r.Checks = pos, 0
		return false
	}
	r.Checks = min(r.Checks+1, a.checksToSleep())
	return r.Checks == a.checksToSleep()
}

func (a *Attention) checksToSleep() int16 {
	return int16((a.settings.Ticks(a.settings.SleepDelay) + checkPeriod - 1) / checkPeriod)
}

func (a *Attention) rested(row int) bool {
	return !a.rests[row].Asleep && a.rests[row].Checks == a.checksToSleep()
}

// isDisturbed reports whether a unit has a neighbour that would wake it, or that it is waking.
func (a *Attention) isDisturbed(row int) bool {
	for n := range a.pairs.Shell(row) {
		n.Offset = n.Offset.Scale(-1)
		if !a.rested(n.Row) && disturbs(a.units.Wish[n.Row], n) {
			return true
		}
	}
	return false
}

// disturbs reports whether a unit with some wish touches a neighbour or is heading for it.
func disturbs(wish geom.Vec, n contact.Neighbour) bool { return touching(n) || wish.Dot(n.Offset) > 0 }

func touching(n contact.Neighbour) bool {
	within := n.Touch + touchGap
	return n.Offset.Dot(n.Offset) < within*within
}

// Settle ends a tick: it wakes and puts to sleep the units that Watch found.
func (a *Attention) Settle() {
	u := a.units
	for found := range a.sleep.found.All {
		for _, row := range found.rested {
			if a.rested(int(row)) {
				a.rests[row].Asleep = true
				u.Vel[row], u.Wish[row], u.Jam[row], u.Previous[row] = geom.Vec{}, geom.Vec{}, 0, u.Pos[row]
				a.changed = append(a.changed, row)
			}
		}
		for _, row := range found.roused {
			a.Wake(int(row))
		}
		found.rested, found.roused = found.rested[:0], found.roused[:0]
	}
}
