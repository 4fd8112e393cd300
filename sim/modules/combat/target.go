package combat

import "github.com/throng-sim/throng/sim"

const (
	// keepSight is how far beyond its sight a unit keeps a target, so that one at the edge is not found and lost by turns.
	keepSight = 1.25
	anger     = 4 // seconds for which a unit goes after one that has hit it
)

// aim changes a unit's target.
func (b *battle) aim(f *fighter, target sim.ID) {
	if f.Target != target {
		b.unclaim(f)
		f.Target, f.Angry = target, 0
	}
}

// choose returns the nearest enemy that a unit may fight. One that fights hand to hand, and has none within reach,
// passes over those that are surrounded, unless it has no target and finds no other.
func (b *battle) choose(m *mind, hasTarget bool) (sim.ID, bool) {
	if m.rooted {
		return b.nearest(m, m.reach, false)
	}
	id, found := b.nearest(m, max(m.sight, m.reach), m.shoots == 0)
	if !found && m.crowded && !hasTarget {
		return b.nearest(m, m.sight, false)
	}
	if m.crowded {
		if near, ok := b.nearest(m, m.reach, false); ok {
			return near, true
		}
	}
	return id, found
}

func (b *battle) nearest(m *mind, within float64, needsRoom bool) (sim.ID, bool) {
	search := sim.Search{From: m.body.Position, Range: within + m.body.Radius, Teams: m.enemies}
	if m.rooted {
		const corners = 4 // cells by which a building's walls may stand out from its disc, which is what is searched for
		search.Range += m.body.halves().Len() + corners
	}
	return b.k.Nearest(search, func(id sim.ID) bool {
		if foe, _ := b.find(id); needsRoom && foe != nil && (id != m.Target || m.Claim == 0) && b.surrounded(foe) {
			m.crowded = true
			return false
		}
		target, _ := b.bodyOf(id)
		return b.mayFight(m, &target, within)
	})
}

func (b *battle) mayKeep(m *mind, target *body) bool {
	return m.enemies.Has(target.Team) && b.mayFight(m, target, m.sight*keepSight)
}

// mayFight reports whether a unit sees an enemy, and can either strike it or walk up to it from within some cells.
func (b *battle) mayFight(m *mind, target *body, within float64) bool {
	apart := gap(&m.body, target)
	if apart > m.reach {
		provoked := target.ID == m.Target && m.Angry > b.now()
		leashed := m.Stance == guarding && target.Position.Sub(m.Post).Len() > *b.leash+m.reach
		if m.rooted || !provoked && (apart > within || leashed) {
			return false
		}
	}
	switch {
	case !b.mayHit(m, target) || !b.k.Team(m.body.Team).SeesUnit(target.ID):
		return false
	case apart > m.reach:
		return b.canWalkTo(&m.body, target)
	}
	return b.inLine(&m.body, target)
}

func (b *battle) mayHit(m *mind, target *body) bool {
	return (!target.Flying || m.body.Flying || m.shoots > 0) && !b.sheltered(target.Position)
}

// provoke turns a unit that has nothing to fight on one that has hit it.
func (b *battle) provoke(f *fighter, attacker sim.ID) {
	if foe, _ := b.find(attacker); foe == nil || f.Stance == marching || f.Stance == assaulting || f.Doing == striking {
		return
	}
	if f.Target == sim.NoUnit {
		f.Target, f.Due = attacker, min(f.Due, b.now()+1)
	}
	if f.Target == attacker {
		f.Angry = b.now() + b.ticks(anger)
	}
}
