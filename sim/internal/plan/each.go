package plan

import (
	"github.com/throng-sim/throng/sim/internal/flow"
	"github.com/throng-sim/throng/sim/internal/geom"
)

// placeEach gives the members of a party their own goals. Goals within a short walk of each other share
// a field, which brings a unit near enough to find the rest of the way.
func (p *planner) placeEach(party *party) {
	goals := make([]geom.Point, len(party.members))
	for k, i := range party.members {
		goal, reached := p.approach(party, p.Members[i].Asked, p.Members[i].Radius)
		goals[k], p.Places[i] = goal, Place{Goal: goal, Unreachable: !reached}
	}
	bound := geom.Bound(goals)
	size := bound.Max.From(bound.Min).Len()
	if p.open || party.costs == nil || party.region == flow.NoRegion {
		p.join(party.members, p.addLeg(party, nearestTo(geom.Mean(goals), goals)))
		return
	}

	const shortWalk, legsPerDoubling = 12, 8 // the walk grows, so that scattered goals need few fields
	walk := geom.Max(shortWalk, size/4)
	for left, legs := party.members, 1; len(left) > 0; legs++ {
		goals = goals[:0]
		for _, i := range left {
			goals = append(goals, p.Places[i].Goal)
		}
		leg := p.addLeg(party, nearestTo(geom.Mean(goals), goals))
		var near []int
		near, left = p.withinWalk(p.Legs[leg].Field, walk, left)
		p.join(near, leg)
		if legs%legsPerDoubling == 0 {
			walk *= 2
		}
	}
}

func (p *planner) withinWalk(field *flow.Field, walk float32, members []int) (near, far []int) {
	if field == nil {
		return members, nil
	}
	limit := flow.Value(geom.Min(walk, 1e6)) * flow.PerCell
	sheet := field.Within(limit)
	for _, i := range members {
		if node, ok := field.Costs.Foothold(p.Places[i].Goal); !ok || sheet.At(node) <= limit || walk > 1e6 {
			near = append(near, i)
		} else {
			far = append(far, i)
		}
	}
	return near, far
}

func (p *planner) join(members []int, leg uint16) {
	for _, i := range members {
		p.Places[i].Leg = leg
	}
}

func nearestTo(p geom.Point, points []geom.Point) geom.Point {
	best := points[0]
	for _, point := range points {
		if d, least := point.From(p), best.From(p); d.Dot(d) < least.Dot(least) {
			best = point
		}
	}
	return best
}
