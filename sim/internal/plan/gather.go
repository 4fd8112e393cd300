package plan

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-sim/throng/sim/internal/flow"
	"github.com/throng-sim/throng/sim/internal/geom"
)

// gather places every party round the order's point.
func (p *planner) gather(parties []*party) {
	wanted := p.formation()
	for _, flying := range [...]bool{false, true} {
		p.taken = discSet{}
		if !flying && p.Shape != Press {
			for _, disc := range p.Taken {
				p.taken.add(disc)
			}
		}
		for _, party := range parties {
			if flying == (party.costs == nil) {
				p.gatherParty(party, wanted)
			}
		}
	}
}

func (p *planner) gatherParty(party *party, wanted []geom.Point) {
	goal, reached := p.approach(party, p.To, party.radius)
	leg := p.addLeg(party, goal)
	field := p.Legs[leg].Field
	spread := geom.Mul(p.Spacing*party.radius, geom.Sqrt(float32(len(party.members))))
	var homeless []int
	for _, i := range party.members {
		p.Places[i] = Place{Goal: goal, Leg: leg, Unreachable: !reached, Slotless: true}
		if wanted != nil && p.suits(field, goal, Disc{wanted[i], p.Members[i].Radius}) {
			p.settle(i, wanted[i])
		} else {
			homeless = append(homeless, i)
		}
	}
	if p.Shape != Press && len(homeless) > 0 && (field != nil || party.costs == nil) {
		slots := p.slots(party, field, goal, len(homeless))
		for k, i := range p.match(homeless[:len(slots)], slots, field, goal, spread) {
			p.settle(i, slots[k])
		}
	}
	for _, i := range party.members {
		spread = geom.Max(spread, p.Places[i].Goal.From(goal).Len())
	}
	p.Legs[leg].Spread = spread
}

func (p *planner) settle(member int, slot geom.Point) {
	p.Places[member].Goal, p.Places[member].Slotless = slot, false
	p.taken.add(Disc{slot, p.Members[member].Radius})
}

// suits reports whether a place in a formation is free, and no long way round from the goal.
func (p *planner) suits(field *flow.Field, goal geom.Point, place Disc) bool {
	ground := p.Atlas.Terrain
	if ground.Confine(place.Centre, place.Radius) != place.Centre || p.taken.overlaps(place, 1) {
		return false
	}
	if field == nil {
		return true
	}
	if !ground.Fits(place.Centre, place.Radius) {
		return false
	}
	if ground.Sees(goal, place.Centre, place.Radius) {
		return true
	}
	limit := flow.Value(geom.Mul(1.5, place.Centre.From(goal).Len())+4) * flow.PerCell
	node, ok := field.Costs.Foothold(place.Centre)
	return ok && field.Within(limit+limit/2).At(node) <= limit
}

// match orders members and slots alike, so that the kth member takes the kth slot: those who will arrive
// first go to the far side, and left stays left. Swaps on arrival mend the rest.
func (p *planner) match(members []int, slots []geom.Point, field *flow.Field, goal geom.Point, spread float32) []int {
	starts := make([]geom.Point, len(members))
	for k, i := range members {
		starts[k] = p.Members[i].Centre
	}
	if len(starts) < 2 {
		return members
	}
	centre := nearestTo(geom.Mean(starts), starts)
	leaving := headingOr(goal.From(centre))
	arriving := leaving
	lead := func(i int) float32 { return leaving.Dot(p.Members[i].Centre.From(centre)) }
	if field != nil && !p.Atlas.Terrain.Sees(centre, goal, p.Members[members[0]].Radius) {
		leaving, arriving = ends(field, centre, spread)
		lead = func(i int) float32 {
			distance, _, _ := field.Sample(p.Members[i].Centre)
			return -distance
		}
	}
	inRanks(slots, func(s geom.Point) geom.Vec {
		return geom.Vec{X: arriving.Dot(s.From(goal)), Y: arriving.Cross(s.From(goal))}
	})
	inRanks(members, func(i int) geom.Vec { return geom.Vec{X: lead(i), Y: leaving.Cross(p.Members[i].Centre.From(centre))} })
	return members
}

// ends returns the directions in which the way from a point sets out, and enters a circle round the goal.
func ends(field *flow.Field, from geom.Point, radius float32) (leaving, arriving geom.Vec) {
	_, leaving, ok := field.Sample(from)
	node, _ := field.Costs.Foothold(from)
	for sheet := field.Reach(node); ok && sheet.At(node).Cells() > radius+1; {
		node = sheet.Downhill(node)
	}
	return headingOr(leaving), headingOr(field.Goal.From(field.Costs.Point(node)))
}

func headingOr(v geom.Vec) geom.Vec {
	if v == (geom.Vec{}) {
		return geom.Vec{X: 1}
	}
	return v.Unit()
}

// inRanks sorts items by X into ranks of about equal length and number, and each rank by Y.
func inRanks[T any](items []T, at func(T) geom.Vec) {
	sortInRanks(items, int(math.Ceil(math.Sqrt(float64(len(items))))), at)
}

func sortInRanks[T any](items []T, width int, at func(T) geom.Vec) {
	type keyed struct {
		geom.Vec
		index int
	}
	keys := make([]keyed, len(items))
	for i, item := range items {
		keys[i] = keyed{at(item), i}
	}
	slices.SortFunc(keys, func(a, b keyed) int { return cmp.Or(cmp.Compare(b.X, a.X), a.index-b.index) })
	for rank := range slices.Chunk(keys, width) {
		slices.SortFunc(rank, func(a, b keyed) int { return cmp.Or(cmp.Compare(a.Y, b.Y), a.index-b.index) })
	}
	unsorted := slices.Clone(items)
	for i, key := range keys {
		items[i] = unsorted[key.index]
	}
}
