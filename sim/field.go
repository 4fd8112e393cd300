package sim

import (
	"github.com/throng-sim/throng/sim/internal/flow"
)

// FlowField is a flow field as far as it has been baked. It never changes, so any goroutine may read it.
// Two are equal (==) if they are the same field, baked equally far. How far that is depends on timing:
// it is for showing, and a game must base no command on it.
type FlowField struct{ sheet *flow.Sheet }

// FlowSample is a flow field at one place.
type FlowSample struct {
	Cost      float64 // of crossing, with any congestion; 1 on plain ground
	Distance  float64 // the integrated cost to the goal, in cells of plain ground
	Direction Vec     // of length 1; zero at the goal
}

// FlowField returns the field of a unit's order, baked at least as far as the unit. It reports false
// if the unit has no order or flies. A unit with a clear line to its goal does not follow the field.
func (v View) FlowField(id ID) (FlowField, bool) {
	row, ok := v.w.units.Row(int32(id))
	if !ok || v.w.routes.Field(row) == nil {
		return FlowField{}, false
	}
	field := v.w.routes.Field(row)
	node, ok := field.Costs.Foothold(v.w.units.Pos[row])
	if !ok {
		return FlowField{field.Within(0)}, true
	}
	return FlowField{field.Reach(node)}, true
}

// Goal returns the point to which the field leads.
func (f FlowField) Goal() Vec { return placeOf(f.sheet.Goal) }

// At samples the field. It reports false where the unit does not fit, and beyond what has been baked.
func (f FlowField) At(p Vec) (FlowSample, bool) {
	node := f.sheet.Costs.Nearest(p.point())
	distance, direction, ok := f.sheet.SampleAt(node, p.point())
	if !ok {
		return FlowSample{}, false
	}
	return FlowSample{float64(f.sheet.Cost(node)) / float64(Plain), float64(distance), vecOf(direction)}, true
}
