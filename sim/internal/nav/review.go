package nav

import (
	"slices"

	"github.com/throng-sim/throng/sim/internal/geom"
	"github.com/throng-sim/throng/sim/internal/plan"
)

// reviewOrders revises the plans that the world has moved on from.
func (n *Navigator) reviewOrders() {
	for i := range n.orders {
		o, index := &n.orders[i], int32(i)
		switch {
		case o.legs == nil || o.revising:
		case o.Kind == Follow && n.reviewLeader(index):
		case o.outdated || o.lost != 0 || o.atlas != n.atlas && (o.short || n.inUse(o)):
			n.revise(index, o.To, o.legs)
		}
	}
}

// inUse reports whether any unit of an order is on its way.
func (n *Navigator) inUse(o *order) bool { return n.tick-o.used <= n.periods.second }

// reviewLeader ends or redirects an order to follow, and reports whether it did. All its units share
// the one field, and that is baked only if some of them cannot see the leader.
func (n *Navigator) reviewLeader(index int32) bool {
	const moved = 1.5 // cells
	o := &n.orders[index]
	leader, ok := n.units.Row(o.Leader)
	if !ok {
		for _, row := range n.rows(o.Units) {
			if m := &n.minds[row]; m.Order == index {
				n.join(row, 0, m.Taken)
				n.enter(row, idle)
			}
		}
		return true
	}
	if n.units.Pos[leader].From(o.To).Len() < moved {
		return false
	}
	n.revise(index, n.units.Pos[leader], nil)
	return true
}

func (n *Navigator) revise(index int32, to geom.Point, earlier []plan.Leg) {
	o := &n.orders[index]
	j := job{command: o.Command, revises: index, request: n.request(o.Command)}
	j.request.To, j.request.Earlier = to, earlier
	for i, row := range n.rows(o.Units) {
		if n.minds[row].Order == index {
			n.enlist(&j, i, row)
		}
	}
	o.revising, o.outdated = true, false
	n.submit(j)
}

// advanceQueue starts the queued commands whose units have all done what came before.
func (n *Navigator) advanceQueue() {
	if len(n.queue) == 0 {
		return
	}
	clear(n.marks)
	var again []Command
	n.queue = slices.DeleteFunc(n.queue, func(c Command) bool {
		members, ready := 0, true
		for _, row := range n.rows(c.Units) {
			if m := &n.minds[row]; max(m.Latest, m.Taken) <= c.serial {
				members, ready = members+1, ready && !n.marks[row] && n.done(row)
				n.marks[row] = true // so that later commands wait for this one
			}
		}
		if members > 0 && ready {
			n.start(c)
			if c.loop {
				again = append(again, c)
			}
		}
		return ready
	})
	n.queue = append(n.queue, again...)
}

// done reports whether a unit is near enough to a waypoint to go on to the next.
func (n *Navigator) done(row int) bool {
	m, traits := &n.minds[row], n.units.Traits[row]
	if waiting := m.Awaiting > 0 || (traits.Suspended || traits.Diverted) && m.Phase == travelling; waiting || m.Phase != travelling {
		return !waiting
	}
	near := geom.Mul(n.orders[m.Order].legs[m.Leg].Spread, 0.7) + n.units.Body[row].Radius
	return m.Best <= near || n.tick-m.Gained > n.periods.limit
}

// beginPatrol queues the ways back and forth, and returns the first way out.
func (n *Navigator) beginPatrol(c Command) Command {
	var homes []geom.Point
	for _, row := range n.rows(c.Units) {
		if c.Queue {
			homes = append(homes, n.Goal(row))
		} else {
			homes = append(homes, n.units.Pos[row])
		}
	}
	c.Kind, c.Shape = Move, plan.Blob
	if len(homes) > 0 {
		back, forth := c, c
		back.To, back.loop, forth.loop = geom.Mean(homes), true, true
		n.queue = append(n.queue, back, forth)
	}
	return c
}
