package plan

import (
	"cmp"
	"slices"

	"github.com/throng-sim/throng/sim/internal/flow"
	"github.com/throng-sim/throng/sim/internal/geom"
	"github.com/throng-sim/throng/sim/internal/terrain"
)

// lattice is a hexagonal lattice of slots, with one on the goal.
type lattice struct {
	origin        geom.Point
	across, apart int32 // between slots in a row; between rows
}

func newLattice(origin geom.Point, gap float32) lattice {
	const rowsApart = 0.8661 // √3 / 2
	return lattice{origin, geom.Fixed(gap), geom.Fixed(gap * rowsApart)}
}

// in yields the slots in the square from corner up to, but not including, corner + side.
func (l lattice) in(corner geom.Point, side int32, visit func(geom.Point)) {
	for row := ceilDiv(corner.Y-l.origin.Y, l.apart); l.origin.Y+row*l.apart < corner.Y+side; row++ {
		first := l.origin.X + row&1*l.across/2
		for x := first + ceilDiv(corner.X-first, l.across)*l.across; x < corner.X+side; x += l.across {
			visit(geom.Point{X: x, Y: l.origin.Y + row*l.apart})
		}
	}
}

func ceilDiv(a, b int32) int32 {
	if a > 0 {
		return (a + b - 1) / b
	}
	return a / b
}

type ranked struct {
	slot geom.Point
	rank float32
}

// slots returns up to n free slots for a party, those nearest to the goal on foot.
func (p *planner) slots(party *party, field *flow.Field, goal geom.Point, n int) []geom.Point {
	// Slots keep most of their spacing from discs that are not on their lattice.
	free := func(slot geom.Point) bool { return !p.taken.overlaps(Disc{slot, party.radius}, (1+p.Spacing)/2) }
	if n == 1 && free(goal) {
		return []geom.Point{goal}
	}
	l := newLattice(goal, geom.Mul(2*party.radius, p.Spacing))
	var found []ranked
	if field == nil {
		found = p.inTheAir(l, party.radius, n, free)
	} else {
		// Congestion passes, so it has no say in where units are to stand.
		if len(field.Jams) > 0 {
			field = flow.NewField(flow.Inputs{Costs: field.Costs, Goal: field.Goal, BFS: field.BFS})
		}
		found = p.onFoot(l, field, party.radius, n, free)
	}
	slices.SortStableFunc(found, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	slots := make([]geom.Point, min(n, len(found)))
	for i := range slots {
		slots[i] = found[i].slot
	}
	return slots
}

func (p *planner) inTheAir(l lattice, radius float32, n int, free func(geom.Point) bool) (found []ranked) {
	ground := p.Atlas.Terrain
	diagonal := float32(ground.Bounds().Dx() + ground.Bounds().Dy())
	for reach := 2 * radius; len(found) < n && reach < 2*diagonal; reach *= 1.5 {
		found = found[:0]
		l.in(geom.Around(l.origin, reach).Min, 2*geom.Fixed(geom.Min(reach, 8000)), func(slot geom.Point) {
			if d := slot.From(l.origin).Len(); d < reach && ground.Confine(slot, radius) == slot && free(slot) {
				found = append(found, ranked{slot, d})
			}
		})
	}
	return found
}

// onFoot floods the field until it has found slots to spare. Those behind a narrow passage rank last,
// so that a crowd spills through a door only when the ground near its goal is full.
func (p *planner) onFoot(l lattice, field *flow.Field, radius float32, n int, free func(geom.Point) bool) (found []ranked) {
	const toSpare, perNarrowNode = 2, 100
	ground, costs := p.Atlas.Terrain, field.Costs
	narrows := map[flow.Node]int32{} // crossed on the way from the goal; none if absent
	half := geom.Point{X: costs.Spacing() / 2, Y: costs.Spacing() / 2}
	unhindered := 0
	for node, sheet := range field.Flood {
		crossed := narrowsBefore(node, sheet, narrows)
		if isNarrow(ground, costs.Point(node)) {
			crossed++
		}
		if crossed > 0 {
			narrows[node] = crossed
		}
		l.in(costs.Point(node).Sub(half), costs.Spacing(), func(slot geom.Point) {
			if ground.Fits(slot, radius) && free(slot) {
				distance, _, _ := sheet.SampleAt(node, slot)
				found = append(found, ranked{slot, distance + float32(crossed*perNarrowNode)})
				if crossed == 0 {
					unhindered++
				}
			}
		})
		if unhindered >= n+n/16+4 || len(found) >= toSpare*n+8 {
			break
		}
	}
	return found
}

func narrowsBefore(node flow.Node, sheet *flow.Sheet, narrows map[flow.Node]int32) int32 {
	if len(narrows) == 0 {
		return 0
	}
	least := narrows[sheet.Downhill(node)]
	for _, n := range [...]flow.Node{{X: node.X - 1, Y: node.Y}, {X: node.X + 1, Y: node.Y}, {X: node.X, Y: node.Y - 1}, {X: node.X, Y: node.Y + 1}} {
		if least > 0 && sheet.At(n) < sheet.At(node) {
			least = min(least, narrows[n])
		}
	}
	return least
}

// isNarrow reports that no free square of five cells by five covers a point.
func isNarrow(ground *terrain.Terrain, p geom.Point) bool {
	const reach = 2
	cell := p.Cell()
	if ground.Room(cell.X, cell.Y) > reach {
		return false
	}
	for y := cell.Y - reach; y <= cell.Y+reach; y++ {
		for x := cell.X - reach; x <= cell.X+reach; x++ {
			if ground.Room(x, y) > reach {
				return false
			}
		}
	}
	return true
}
