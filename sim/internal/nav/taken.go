package nav

import (
	"slices"

	"github.com/throng-sim/throng/sim/internal/geom"
	"github.com/throng-sim/throng/sim/internal/plan"
	"github.com/throng-sim/throng/sim/internal/units"
)

// surroundings returns the ground on which a request may look for slots.
func surroundings(r *plan.Request) geom.Box {
	var area float32
	for _, m := range r.Members {
		area += geom.Mul(m.Radius, m.Radius)
	}
	reach := geom.Mul(3*r.Spacing, geom.Sqrt(area)) + geom.Mul(r.Span.Len(), 0.5) + geom.Min(geom.Mul(16, geom.Sqrt(area)), 32)
	return geom.Around(r.To, geom.Min(reach, 8192))
}

// takenIn lists where the units of other orders stand, or will.
func (n *Navigator) takenIn(near geom.Box, own int32) (taken []plan.Disc) {
	u := n.units
	take := func(row int, at geom.Point) {
		if m := &n.minds[row]; near.Nearest(at) == at && m.Awaiting == 0 && (m.Order != own || own == 0) && u.Layer[row] == units.Ground {
			taken = append(taken, plan.Disc{Centre: at, Radius: u.Body[row].Radius})
		}
	}
	n.pairs.Refresh()
	for _, row := range n.pairs.Near(&n.query, near) {
		if phase := n.minds[row].Phase; phase == idle || phase == parked || phase == holding {
			take(int(row), u.Pos[row])
		}
	}
	for index := range n.orders {
		if o := &n.orders[index]; o.legs != nil && o.places.Overlaps(near) {
			for _, row := range n.rows(o.Units) {
				if m := &n.minds[row]; int(m.Order) == index && (m.Phase == travelling && !m.is(slotless) || m.Phase == returning) {
					take(row, m.Goal)
				}
			}
		}
	}
	return taken
}

// claim is the slots that a plan still in the making will give to some of its members.
type claim struct {
	job     job
	members []int
}

// claimsIn lists the plans in the making that will put units other than ids near a place.
func (n *Navigator) claimsIn(near geom.Box, ids []int32) (claims []claim) {
	for k := range n.pending {
		j := &n.pending[k]
		if to := j.request.To; j.revises != 0 || !j.request.Shape.Swaps() || near.Nearest(to) != to {
			continue
		}
		c := claim{job: *j}
		for i, row := range n.rows(j.ids) {
			if _, own := slices.BinarySearch(ids, j.ids[i]); !own && n.minds[row].Latest <= j.command.serial && !j.request.Members[i].Flying {
				c.members = append(c.members, i)
			}
		}
		if c.members != nil {
			claims = append(claims, c)
		}
	}
	return claims
}

// withClaims waits for the earlier plans, and returns a request for which their slots are taken too.
func withClaims(r *plan.Request, claims []claim) *plan.Request {
	full := *r
	full.Taken = slices.Clip(r.Taken)
	for _, c := range claims {
		places := c.job.result().Places
		for _, i := range c.members {
			full.Taken = append(full.Taken, plan.Disc{Centre: places[i].Goal, Radius: c.job.request.Members[i].Radius})
		}
	}
	return &full
}
