package inspect

import "github.com/throng-sim/throng/sim"

// way returns the corners of a unit's way to its aim: straight there if no wall is between, or else down its flow field
// until its slot is in sight, for on a field the aim is only a heading. It ends early where the field does.
func way(v sim.View, r *Report) (corners []sim.Vec) {
	const stride, stridesToACorner, mostCorners = 0.25, 4, 512 // a stride is in cells
	if r.Unit.Order == sim.NoOrder {
		return nil
	}
	blocked := func(from, to sim.Vec) bool {
		_, hit := v.Raycast(sim.Ray{From: from, To: to, WallsOnly: true})
		return hit && !r.Type.Flying
	}
	if !blocked(r.Unit.Position, r.Detail.Aim) {
		return []sim.Vec{r.Detail.Aim}
	}
	field, hasField := v.FlowField(r.Unit.ID)
	for at := r.Unit.Position; blocked(at, r.Unit.Goal); corners = append(corners, at) {
		if !hasField || len(corners) == mostCorners {
			return corners
		}
		from := at
		for range stridesToACorner {
			flow, _ := field.At(at)
			next := sim.Vec{X: at.X + stride*flow.Direction.X, Y: at.Y + stride*flow.Direction.Y}
			if blocked(from, next) {
				break
			}
			at = next
		}
		if at == from {
			return corners
		}
	}
	return append(corners, r.Unit.Goal)
}
