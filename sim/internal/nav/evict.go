package nav

import (
	"github.com/throng-sim/throng/sim/internal/geom"
	"github.com/throng-sim/throng/sim/internal/terrain"
	"github.com/throng-sim/throng/sim/internal/units"
)

// Repaint takes on a ground that was edited, and evicts those of rows that a new wall has landed on.
// The orders that it bears on are revised at their next review.
func (n *Navigator) Repaint(painted *terrain.Terrain, rows []int32) {
	earlier := n.Ground()
	if painted.Changes(earlier) == nil {
		return
	}
	n.atlas = n.atlas.Edited(painted)
	for id, way := range n.exits { // each is on its own, so their order does not matter
		if row, _ := n.units.Row(id); !painted.Fits(way[len(way)-1], n.units.Body[row].Radius) {
			rows = append(rows, int32(row))
		}
	}
	for _, row := range rows {
		n.evict(int(row), earlier)
		n.enter(int(row), n.minds[row].Phase)
		n.wake(int(row))
	}
}

// evict makes a unit that is in a wall a ghost: it passes through walls on its way out, and pushes
// its neighbours aside as if it were far heavier.
func (n *Navigator) evict(row int, earlier *terrain.Terrain) {
	u := n.units
	id, pos, radius := u.ID[row], u.Pos[row], u.Body[row].Radius
	const deep = 0.95 // the solver pushes a unit out of a lesser overlap
	var way []geom.Point
	if u.Layer[row] == units.Ground && !n.Puppet(row) && !n.Ground().Fits(pos, deep*radius) {
		if way = n.Ground().Exit(pos, radius, earlier); u.Traits[row].Ghost {
			// It keeps to the way that it has, as long as that still ends on free ground.
			if old := n.exits[id]; n.Ground().Fits(old[len(old)-1], radius) {
				way = old
			}
		}
	}
	if u.Traits[row].Ghost = way != nil; way != nil {
		n.exits[id] = way
	} else {
		delete(n.exits, id)
	}
}

// escape leads a ghost to the point of its way that follows the one nearest to it.
func (n *Navigator) escape(w *worker, row int) {
	u, m := n.units, &n.minds[row]
	way, pos := n.exits[u.ID[row]], u.Pos[row]
	last := len(way) - 1
	if radius := u.Body[row].Radius; n.Ground().Fits(pos, 0.97*radius) && n.Ground().Sees(pos, way[last], radius/2) {
		u.Traits[row].Ghost, w.freed = false, append(w.freed, u.ID[row])
		if m.Phase == parked || m.Phase == returning {
			n.setOut(row)
		}
		n.enter(row, m.Phase)
		return
	}
	next := 0
	for i := range last {
		if way[i+1].From(pos).Len() < 1.2 || way[i].From(pos).Len() < 0.5 {
			next = i + 1
		}
	}
	const slowest, fastest = 2, 4 // cells a second
	m.Gained = n.tick
	n.drive(row, way[next], geom.Clamp(u.Speed[row], slowest, fastest), false)
}
