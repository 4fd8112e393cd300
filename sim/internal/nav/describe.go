package nav

import (
	"slices"

	"github.com/throng-sim/throng/sim/internal/geom"
	"github.com/throng-sim/throng/sim/internal/plan"
)

// Doing says in a few words what a unit is about.
func (n *Navigator) Doing(row int) string {
	switch m := &n.minds[row]; {
	case n.units.Traits[row].Ghost:
		return "leaving a wall"
	case n.units.Traits[row].Diverted:
		return "diverted by a module"
	case m.Latest > m.Taken:
		return "waiting for its route"
	case m.Newest > m.Taken && m.Phase != travelling:
		return "waiting at a waypoint"
	case m.Phase != travelling:
		return [...]string{idle: "idle", parked: "parked", returning: "regaining its slot", steering: "steered", holding: "holding"}[m.Phase]
	case n.givingWay(row):
		return "giving way"
	case n.units.Pace[row] == 0:
		return "waiting its turn"
	case m.is(reported):
		return "stuck"
	case m.is(direct):
		return "driving straight"
	case m.is(homing):
		return "finding its slot"
	}
	return "following the field"
}

// Waypoints yields the goals that are queued for a unit, in order. A shift counts from the goal before it.
func (n *Navigator) Waypoints(row int) func(yield func(geom.Point) bool) {
	return func(yield func(geom.Point) bool) {
		at := n.Goal(row)
		for _, c := range n.queue {
			i, listed := slices.BinarySearch(c.Units, n.units.ID[row])
			switch {
			case !listed || max(n.minds[row].Latest, n.minds[row].Taken) > c.serial:
				continue
			case c.Kind == Shift:
				at = n.Ground().Confine(at.Add(c.To), 0)
			case c.Shape == plan.Each:
				at = c.Goals[i]
			default:
				at = c.To
			}
			if !yield(at) {
				return
			}
		}
	}
}
