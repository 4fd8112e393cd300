// Package plan works out an order: where each unit is to stand, and which field leads it there.
// A plan is a pure function of its request, so it can be made on any goroutine at any time.
package plan

import (
	"cmp"
	"slices"

	"github.com/throng-sim/throng/sim/internal/flow"
	"github.com/throng-sim/throng/sim/internal/geom"
)

// Place is a member's part of a plan.
type Place struct {
	Goal        geom.Point
	Leg         uint16
	Clear       bool // the straight line to Goal is known to be its best way
	Unreachable bool // Goal is only as near as it can get
	Slotless    bool // it shares Goal with others, and stops when it gets no nearer
}

// Leg is the way for the members that are of one size and can reach the same ground.
type Leg struct {
	Field  *flow.Field // nil for those that go straight: flyers, and units that fit nowhere
	Baked  bool        // as far as its members need; if not, they all had clear lines
	Spread float32     // how far from the field's goal the places reach, in cells
}

// Plan is the answer to a request.
type Plan struct {
	Legs    []Leg
	Places  []Place // for each member
	Revised bool    // the members keep the places that they have
}

type planner struct {
	*Request
	Plan
	open  bool // there is nothing but plain ground between the members and their goals
	taken discSet
}

// party is the members that share a lattice of slots.
type party struct {
	members []int
	radius  float32     // the largest
	costs   *flow.Costs // nil for flyers
	region  int32
}

// Make works out a request, and bakes its fields as far as its members need.
func Make(r *Request) *Plan {
	p := &planner{Request: r, Plan: Plan{Places: make([]Place, len(r.Members))}, open: r.Open()}
	if !p.revise() {
		p.Legs = nil
		parties := p.parties()
		switch r.Shape {
		case Each:
			for _, party := range parties {
				p.placeEach(party)
			}
		default:
			p.gather(parties)
		}
	}
	p.bake()
	return &p.Plan
}

// parties sorts the members by size and by the ground that they can reach, the largest units first.
func (p *planner) parties() []*party {
	type key struct {
		costs        *flow.Costs
		size, region int32
	}
	var parties []*party
	byKey := map[key]*party{}
	var k key
	var last *party
	for i, m := range p.Members {
		before := k
		if i == 0 || m.Radius != p.Members[i-1].Radius || m.Flying != p.Members[i-1].Flying {
			k = key{size: sizeOf(m.Radius)}
			if !m.Flying {
				k.costs = p.Atlas.Costs(m.Radius)
			}
		}
		if k.costs != nil && !p.open {
			k.region = k.costs.Regions().Of(m.Centre)
		}
		if last == nil || k != before {
			if last = byKey[k]; last == nil {
				last = &party{costs: k.costs, region: k.region}
				byKey[k], parties = last, append(parties, last)
			}
		}
		last.members, last.radius = append(last.members, i), max(last.radius, m.Radius)
	}
	slices.SortStableFunc(parties, func(a, b *party) int { return cmp.Compare(b.radius, a.radius) })
	return parties
}

// sizeOf puts radii that differ by less than a fifth into one size, whose units can trade slots.
func sizeOf(radius float32) (size int32) {
	for bound := float32(0.05); bound < radius; bound *= 1.2 {
		size++
	}
	return size
}

// approach returns the point nearest to goal that a party can stand on, and whether that is as good as the goal.
func (p *planner) approach(party *party, goal geom.Point, radius float32) (point geom.Point, reached bool) {
	ground := p.Atlas.Terrain
	if party.costs == nil {
		return ground.Confine(goal, radius), true
	}
	point, fits := ground.Eject(ground.Confine(goal, radius), radius)
	if fits && (p.open || party.costs.Regions().Of(point) == party.region) {
		return point, true
	}
	if p.open || party.region == flow.NoRegion {
		return ground.Confine(goal, radius), false
	}
	point = party.costs.Regions().Nearest(party.region, goal)
	return point, point.From(goal).Len() <= radius
}

// addLeg adds the leg of a party to a goal.
func (p *planner) addLeg(party *party, goal geom.Point) uint16 {
	var leg Leg
	if party.costs != nil && party.region != flow.NoRegion {
		leg.Field = p.field(party.costs, goal)
	}
	const mostLegs = 1<<16 - 1 // beyond that, which takes as many sealed rooms, units go straight
	switch len(p.Legs) {
	case mostLegs:
		return mostLegs - 1
	case mostLegs - 1:
		leg = Leg{}
	}
	p.Legs = append(p.Legs, leg)
	return uint16(len(p.Legs) - 1)
}

func (p *planner) field(costs *flow.Costs, goal geom.Point) *flow.Field {
	for _, leg := range p.Legs {
		if leg.Field != nil && leg.Field.Costs == costs && leg.Field.Goal == goal {
			return leg.Field
		}
	}
	in := flow.Inputs{Costs: costs, Goal: goal, Jams: p.Jams, BFS: p.BFS}
	for _, leg := range p.Earlier {
		if leg.Field != nil && leg.Field.Costs.Class == costs.Class && leg.Field.Goal == goal {
			return leg.Field.Revise(in)
		}
	}
	return flow.NewField(in)
}

// bake finds the members with a clear line, and bakes the fields for the others.
func (p *planner) bake() {
	straight := len(p.Jams) == 0 && !p.BFS && p.Even()
	open := p.open && (p.Shape == Each || p.Shape == Press)
	needed := make([][]flow.Node, len(p.Legs))
	for i, m := range p.Members {
		place := &p.Places[i]
		field := p.Legs[place.Leg].Field
		place.Clear = field == nil || straight && (open || p.Atlas.Terrain.Sees(m.Centre, place.Goal, m.Radius))
		if place.Clear {
			continue
		}
		for _, point := range [...]geom.Point{m.Centre, place.Goal} {
			if node, ok := field.Costs.Foothold(point); ok {
				needed[place.Leg] = append(needed[place.Leg], node)
			}
		}
	}
	for leg, nodes := range needed {
		if p.Legs[leg].Baked = len(nodes) > 0; len(nodes) > 0 {
			p.Legs[leg].Field.Reach(nodes...)
		}
	}
}
