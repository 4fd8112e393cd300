package plan

import "github.com/throng-sim/throng/sim/internal/flow"

// revise gives the legs of an earlier plan new fields, if all its places still hold on the new ground.
func (p *planner) revise() bool {
	if p.Earlier == nil {
		return false
	}
	for _, leg := range p.Earlier {
		if leg.Field != nil {
			costs := p.Atlas.CostsOf(leg.Field.Costs.Class)
			if costs.At(footholdOn(leg.Field)) == 0 {
				return false
			}
			leg.Field = p.field(costs, leg.Field.Goal)
		}
		p.Legs = append(p.Legs, leg)
	}
	for i, m := range p.Members {
		if !p.holds(m) {
			return false
		}
		p.Places[i] = m.Place
	}
	p.Revised = true
	return true
}

func footholdOn(field *flow.Field) flow.Node {
	node, _ := field.Costs.Foothold(field.Goal)
	return node
}

func (p *planner) holds(m Member) bool {
	earlier, field := p.Earlier[m.Place.Leg].Field, p.Legs[m.Place.Leg].Field
	if field == nil || m.Flying {
		return field == nil && m.Flying
	}
	if field.Costs.Class != flow.ClassOf(m.Radius) {
		return false
	}
	if earlier.Costs.Terrain == p.Atlas.Terrain {
		return true
	}
	regions := field.Costs.Regions()
	own := party{costs: field.Costs, region: regions.Of(field.Goal)}
	if !p.Atlas.Terrain.Fits(m.Place.Goal, 0.9*m.Radius) || regions.Of(m.Place.Goal) != own.region || regions.Of(m.Centre) != own.region {
		return false
	}
	if !m.Place.Unreachable {
		return true
	}
	asked := p.To
	if p.Shape == Each {
		asked = m.Asked
	}
	nearest, reached := p.approach(&own, asked, m.Radius)
	return !reached && (nearest == field.Goal || nearest == m.Place.Goal)
}
