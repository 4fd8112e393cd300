package nav

import (
	"sync/atomic"

	"github.com/throng-sim/throng/sim/internal/flow"
	"github.com/throng-sim/throng/sim/internal/geom"
)

// lookAhead is how many cells of its straight line a unit checks at each thought.
const lookAhead = 8

// lead returns where a traveller should aim and how far it has to go. The aim lies that far off in the
// direction to take now, so that the unit brakes for its goal and not for the bends on the way.
func (n *Navigator) lead(row int) (aim geom.Point, remaining float32) {
	const nearGoal = 4 // cells
	m, pos, radius := &n.minds[row], n.units.Pos[row], n.units.Body[row].Radius
	o := &n.orders[m.Order]
	field, line := o.legs[m.Leg].Field, m.Goal.From(pos)
	straight := line.Len()
	if field == nil {
		return m.Goal, straight
	}
	if m.is(direct) {
		if ahead := geom.Min(straight, lookAhead); n.Ground().Leeway(pos) > ahead+radius ||
			n.Ground().Sees(pos, pos.Move(line.Limit(lookAhead)), radius) {
			return m.Goal, straight
		}
		// The field is for other ground, or was never needed. Baking it here would hold up the whole step,
		// so the unit goes on as it was until a revision has been baked in the background.
		if leg := &o.legs[m.Leg]; o.atlas != n.atlas || !leg.Baked && straight > geom.Mul(2, leg.Spread)+lookAhead {
			atomic.StoreInt32(&o.lost, 1)
			return m.Goal, straight
		}
		m.Flags &^= direct
	}

	own, direction, ok := field.Sample(pos)
	beyond, goalOK := field.Distance(m.Goal)
	if !ok || !goalOK {
		return m.Goal, straight // cut off, until the order is revised
	}
	remaining = own + beyond
	near := own <= beyond+nearGoal
	// With a clear line the field could not be much longer than it, which spares most units the test.
	// The test costs as much as the line is long, so a unit makes it now and then, and over rough ground only from near.
	const roughSight = 32 // cells
	plain := o.even && o.jams == nil
	likely := !field.BFS && own-beyond <= geom.Mul(1.05, straight)+1 && (plain || straight < roughSight) &&
		geom.Hash(n.tick).Ints(n.units.ID[row], 0)%4 == 0
	if (near || likely) && n.Ground().Sees(pos, m.Goal, radius) && (plain || lineCost(field, pos, m.Goal) <= remaining+1) {
		m.Flags |= direct
		return m.Goal, straight
	}
	if near || m.is(homing) {
		point, left, found := n.walkBack(field, pos, m.Goal, radius)
		if m.set(homing, found); found {
			direction, remaining = point.From(pos).Unit(), point.From(pos).Len()+left
		}
	}
	return pos.Move(n.alongWall(pos, radius, direction).Scale(geom.Min(remaining, farAway))), remaining
}

// lineCost returns what the straight line between two points costs, in cells of plain ground.
func lineCost(field *flow.Field, from, to geom.Point) float32 {
	line := to.From(from)
	samples := int(line.Len()) + 1
	var sum flow.Value
	for i := range samples {
		sum += field.Cost(field.Costs.Nearest(from.Move(line.Scale((float32(i) + 0.5) / float32(samples)))))
	}
	return float32(sum) * line.Len() / float32(16*samples)
}

// walkBack follows the field down from a goal that is out of sight, and returns the first point that
// a unit at pos can see, with the distance from there to the goal.
func (n *Navigator) walkBack(field *flow.Field, pos, goal geom.Point, radius float32) (point geom.Point, left float32, found bool) {
	node, _ := field.Costs.Foothold(goal)
	sheet := field.Reach(node)
	top := sheet.At(node)
	visible := func(node flow.Node) bool { return n.Ground().Sees(pos, field.Costs.Point(node), radius) }
	for {
		// Most of the way is hidden, so it looks at every third node, and then back at the two it skipped.
		nodes := [3]flow.Node{node, sheet.Downhill(node)}
		nodes[2] = sheet.Downhill(nodes[1])
		if visible(nodes[2]) || field.Costs.Point(nodes[1]).From(pos).Len() < 2 {
			for _, node := range nodes {
				if visible(node) {
					return field.Costs.Point(node), (top - sheet.At(node)).Cells(), true
				}
			}
		}
		if node = sheet.Downhill(nodes[2]); node == nodes[2] {
			return point, 0, false
		}
	}
}

// alongWall turns a direction that leads into a wall close by, so that the unit keeps its speed along it.
// A field knows only the centres of cells, so this is also what takes a unit past a corner and into a door.
func (n *Navigator) alongWall(pos geom.Point, radius float32, direction geom.Vec) geom.Vec {
	const nearWall, nearCorner, headOn = 0.08, 0.5, 0.2
	offset, found := n.Ground().Nearest(pos, radius+nearCorner)
	normal := offset.Unit()
	if !found || direction.Dot(normal) >= 0 {
		return direction
	}
	along, distance := direction.Sub(normal.Scale(direction.Dot(normal))), offset.Len()
	switch corner := offset.X != 0 && offset.Y != 0; {
	case corner && along.Len()*distance < radius:
		sine := geom.Min(radius/distance, 1) // of the angle at which it just clears the corner
		return along.Unit().Scale(sine).Sub(normal.Scale(geom.Sqrt(1 - geom.Mul(sine, sine))))
	case !corner && distance < radius+nearWall && along.Len() > headOn:
		return along.Unit()
	}
	return direction
}

// RouteLength returns the length of the best way for a disc between two points, weighted by the ground.
func (n *Navigator) RouteLength(from, to geom.Point, radius float32) (float32, bool) {
	costs := n.atlas.Costs(radius)
	if region := costs.Regions().Of(from); !n.Ground().Fits(to, radius) || region == flow.NoRegion || region != costs.Regions().Of(to) {
		return 0, false
	}
	field := flow.NewField(flow.Inputs{Costs: costs, Goal: to})
	length, _, ok := field.Sample(from)
	if n.Ground().Sees(from, to, radius) {
		if straight := lineCost(field, from, to); straight <= geom.Mul(length, 1.05)+1 {
			return straight, true
		}
	}
	return length, ok
}
