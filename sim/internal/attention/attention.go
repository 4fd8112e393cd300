// Package attention decides which units are stepped in a tick. It owns their sleep, and writes Body.Step.
package attention

import (
	"math/bits"

	"github.com/throng-sim/throng/sim/internal/contact"
	"github.com/throng-sim/throng/sim/internal/geom"
	"github.com/throng-sim/throng/sim/internal/kernel"
	"github.com/throng-sim/throng/sim/internal/pool"
	"github.com/throng-sim/throng/sim/internal/tuning"
	"github.com/throng-sim/throng/sim/internal/units"
)

// Attention keeps the set of active units. Its cost follows the changes to that set, not the size of the crowd.
type Attention struct {
	units    *units.Store
	settings *tuning.Values
	pool     *pool.Pool
	pairs    *contact.Finder

	rests []rest // by row

	tick    int32
	active  units.Active
	stepped []kernel.Mask // by block
	changed []int32       // rows that have come, gone, woken or fallen asleep
	anew    bool
	sleep   sleep
}

// rest is a unit's way into sleep.
type rest struct {
	Spot   geom.Point // near which it has stayed
	Checks int16      // for so many checks
	Asleep bool
}

// New returns the attention for a store.
func New(u *units.Store, settings *tuning.Values, workers *pool.Pool, pairs *contact.Finder) *Attention {
	a := &Attention{units: u, settings: settings, pool: workers, pairs: pairs, anew: true}
	units.Attach(u, "rest", &a.rests)
	a.sleep.found, a.sleep.job = pool.NewLocal[findings](workers), a.watch
	return a
}

// Forget is for when rows have moved or settings have changed.
func (a *Attention) Forget() { a.anew = true }

// Asleep reports whether a unit sleeps.
func (a *Attention) Asleep(row int) bool { return a.rests[row].Asleep }

// Hash mixes a unit's rest into h.
func (a *Attention) Hash(h geom.Hash, row int) geom.Hash {
	r := a.rests[row]
	return h.Point(r.Spot).Ints(int32(r.Checks), 0).Flags(r.Asleep)
}

// Wake has a unit stepped from the next selection on. Call it also for a row that was filled or vacated.
func (a *Attention) Wake(row int) {
	r := &a.rests[row]
	if (r.Asleep || a.units.Body[row].Step == 0) && !a.anew {
		a.changed = append(a.changed, int32(row))
	}
	r.Asleep, r.Checks = false, 0
}

// Select returns the units that are stepped in a tick.
func (a *Attention) Select(tick int32) units.Active {
	a.tick = tick
	if !a.anew && len(a.changed) == 0 {
		return a.active
	}
	for len(a.stepped) < a.units.Blocks() {
		a.stepped = append(a.stepped, 0)
	}
	if a.anew {
		a.stepped = a.stepped[:a.units.Blocks()]
		for row := range a.units.ID {
			a.schedule(row)
		}
	} else {
		for _, row := range a.changed {
			a.schedule(int(row))
		}
	}
	a.anew, a.changed = false, a.changed[:0]

	a.active = units.Active{Blocks: a.active.Blocks[:0]}
	for block, lanes := range a.stepped {
		if lanes != 0 {
			a.active.Blocks = append(a.active.Blocks, int32(block))
			a.active.Count += bits.OnesCount8(uint8(lanes))
		}
	}
	return a.active
}

func (a *Attention) schedule(row int) {
	r, lanes, bit := &a.rests[row], &a.stepped[row/units.Lanes], kernel.Mask(1)<<(row%units.Lanes)
	r.Asleep = r.Asleep && a.settings.Sleep
	if a.units.ID[row] < 0 || r.Asleep {
		a.units.Body[row].Step, *lanes = 0, *lanes&^bit
	} else {
		a.units.Body[row].Step, *lanes = a.settings.Tick(), *lanes|bit
	}
}
