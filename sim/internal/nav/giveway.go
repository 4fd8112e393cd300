package nav

import (
	"github.com/throng-sim/throng/sim/internal/contact"
	"github.com/throng-sim/throng/sim/internal/geom"
	"github.com/throng-sim/throng/sim/internal/units"
)

// Where two units cannot pass, the one with the older order has the right of way. The other backs out of
// the passage, and so do those behind it; outside it they stand aside until the way is clear.

// givingWay reports whether a unit is backing off or standing aside.
func (n *Navigator) givingWay(row int) bool {
	m := &n.minds[row]
	return m.Phase == travelling && m.Until > n.tick
}

// heed starts or prolongs a unit's giving way, by what it has seen.
func (n *Navigator) heed(row int) {
	switch m := &n.minds[row]; {
	case n.seen[row]&outranked != 0:
		m.Until = n.tick + n.periods.giveWay
	case n.seen[row]&backing != 0:
		m.Until = max(m.Until, n.tick+n.periods.giveWay/2)
	}
}

// contest returns what a travelling neighbour means for a unit's right of way.
func (n *Navigator) contest(row int, neighbour contact.Neighbour) seen {
	u, m, other := n.units, &n.minds[row], &n.minds[neighbour.Row]
	if m.Phase != travelling || u.Layer[row] == units.Air {
		return 0
	}
	const against = -0.5 // the cosine from which two headings count as opposed
	heading, theirs := n.heading(row), u.Wish[neighbour.Row].Unit()
	if heading.Dot(theirs) > against || theirs.Dot(neighbour.Offset) >= 0 {
		return 0
	}
	if n.givingWay(neighbour.Row) {
		return backing
	}
	if other.Taken > m.Taken || other.Taken == m.Taken && u.ID[neighbour.Row] > u.ID[row] {
		return 0
	}
	width := 2 * neighbour.Touch
	if n.givingWay(row) || n.narrower(u.Pos[row], heading, width) || n.narrower(u.Pos[neighbour.Row], theirs, width) {
		return outranked
	}
	return 0
}

// heading returns the way that a traveller would go if it were not giving way.
func (n *Navigator) heading(row int) geom.Vec {
	heading := n.units.Aim[row].From(n.units.Pos[row]).Unit()
	if n.givingWay(row) {
		return heading.Scale(-1)
	}
	return heading
}

// narrower reports whether the passage at a point, across a heading, is less wide than width.
func (n *Navigator) narrower(at geom.Point, heading geom.Vec, width float32) bool {
	if n.Ground().Leeway(at) >= width {
		return false
	}
	left, _, _ := n.Ground().Raycast(at, heading.Perp(), width)
	right, _, _ := n.Ground().Raycast(at, heading.Perp().Scale(-1), width)
	return left+right < width
}

// backOff drives a unit away from its aim, as long as it is near enough to a wall to be in the way.
func (n *Navigator) backOff(row int, aim geom.Point, pace float32) {
	pos, radius := n.units.Pos[row], n.units.Body[row].Radius
	back := pos.From(aim).Unit()
	if _, cramped := n.Ground().Nearest(pos, 3*radius); !cramped {
		pace = 0
	}
	n.minds[row].Gained = n.tick
	n.drive(row, pos.Move(n.alongWall(pos, radius, back).Scale(farAway)), pace, true)
}
