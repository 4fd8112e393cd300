package combat

import (
	"math"

	"github.com/throng-sim/throng/sim"
)

// fighter is what is remembered of one unit. Times are ticks.
type fighter struct {
	ID      sim.ID
	Due     int32 // of its next thought
	Seeks   int32 // of its next search
	Ready   int32 // of its next blow
	Struck  int32 // at which its last blow has faded from view
	Angry   int32 // until which it goes after its target however far that is, because it was hit
	Full    int32 // until which it counts as surrounded, because an attacker has found no place
	Target  sim.ID
	Stance  stance
	Doing   doing
	Echoes  uint16  // orders that this module has given it, and has yet to hear of
	Waiting int32   // orders that were queued at its last thought
	Wounds  float64 // health lost
	Post    sim.Vec // on guard, the place that it keeps; in an assault, where it last saw its target
	Ring    uint64  // the sectors round it that attackers have claimed
	Claim   uint64  // its own sectors of its target's ring
}

// stance is what a unit's order means for fighting.
type stance uint8

const (
	guarding   stance = iota // it fights near its post
	marching                 // it does not fight until it has arrived
	advancing                // it fights what it meets, until it has arrived
	patrolling               // it fights what it meets
	assaulting               // it fights one target
	searching                // it has lost sight of that, and is about to advance on where it was
)

// doing is why a unit has left its order.
type doing uint8

const (
	obeying doing = iota // it has not
	closing
	striking
	returning // to its post
)

// stats are the hooks that every thought or blow needs.
type stats struct{ health, armor, damage, shoots, sight float64 }

func (b *battle) statsOf(id sim.ID) stats {
	k := b.k
	return stats{k.Value(id, healthHook), k.Value(id, armorHook), k.Value(id, sim.DamageHook), k.Value(id, rangeHook), k.Value(id, sim.SightHook)}
}

// find returns a unit's record, which is good until the next unit is enlisted or discharged, or nil.
func (b *battle) find(id sim.ID) (*fighter, *stats) {
	if id < 0 || int(id) >= len(b.places) || b.places[id] == 0 {
		return nil, nil
	}
	return &b.Fighters[b.places[id]-1], &b.stats[b.places[id]-1]
}

// enlist is find, but for a unit that may be so new that the module has not heard of it.
func (b *battle) enlist(id sim.ID) (*fighter, *stats) {
	u, ok := b.k.Unit(id)
	if !ok {
		return nil, nil
	}
	if f, _ := b.find(id); f == nil {
		first := b.staggered(id, b.ticks(*b.seek))
		b.Fighters = append(b.Fighters, fighter{ID: id, Target: sim.NoUnit, Due: first, Post: u.Position})
		b.index(id)
	}
	return b.find(id)
}

// index fills the caches for the next of the Fighters.
func (b *battle) index(id sim.ID) {
	if id >= b.k.NextID() {
		panic("a fighter was never spawned") // in a damaged file; it must not decide how much memory is taken
	}
	if short := int(id) + 1 - len(b.places); short > 0 {
		b.places = append(b.places, make([]int32, short)...)
	}
	b.stats = append(b.stats, b.statsOf(id))
	b.places[id] = int32(len(b.stats))
}

func (b *battle) discharge(e sim.Event) {
	f, s := b.find(e.Unit)
	if f == nil {
		return
	}
	b.aim(f, sim.NoUnit)
	last := len(b.Fighters) - 1
	*f, *s = b.Fighters[last], b.stats[last]
	b.places[f.ID] = b.places[e.Unit]
	b.Fighters, b.stats, b.places[e.Unit] = b.Fighters[:last], b.stats[:last], 0
	delete(b.Queued, e.Unit)
}

func (b *battle) refit(e sim.Event) {
	if f, s := b.enlist(e.Unit); f != nil {
		if *s = b.statsOf(e.Unit); f.Wounds >= s.health {
			f.Wounds = math.Ceil(s.health) - 1 // the end of an effect does not kill
		}
	}
}

// staggered returns the next tick that falls to a unit, of those a period apart.
func (b *battle) staggered(id sim.ID, period int32) int32 {
	return b.now() + period - int32((int64(b.now())+int64(id))%int64(period))
}
