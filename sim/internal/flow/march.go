package flow

import (
	"math"
	"slices"
	"sync"
)

// marcher bakes a sheet by fast marching. It shares tiles with the sheet before, and copies one before it writes to it.
type marcher struct {
	*Sheet
	owned []*stepTile // for each tile that it has opened
	goal  Node
	steps []Node // to the neighbours on which a node's value depends
}

func start(in Inputs) *marcher {
	m := resume(in, &Sheet{tiles: make([]tile, len(in.Costs.tiles))})
	m.lower(m.goal)
	return m
}

func resume(in Inputs, from *Sheet) *marcher {
	m := &marcher{Sheet: &Sheet{in, slices.Clone(from.tiles), slices.Clone(from.frontier)}, steps: around[:4]}
	m.owned = make([]*stepTile, len(m.tiles))
	m.goal, _ = in.Costs.Foothold(in.Goal)
	if in.BFS || in.Costs.fine == 1 {
		m.steps = around[:]
	}
	return m
}

type stepTile [tileArea]uint16

var stepTiles = sync.Pool{New: func() any { return new(stepTile) }}

// open makes the tile of a node the marcher's own, and works out what a step to each of its nodes costs.
func (m *marcher) open(n Node) int {
	i := m.Costs.tileOf(n)
	if m.owned[i] != nil {
		return i
	}
	m.tiles[i], m.owned[i] = m.tiles[i].opened(), stepTiles.Get().(*stepTile)
	const patch = 1 << PatchBits
	for at := 0; at < tileArea; at += patch {
		first := Node{n.X&^(tileSide-1) + at%tileSide, n.Y&^(tileSide-1) + at/tileSide}
		jam := m.jamAt(first)
		for k := range patch {
			m.owned[i][at+k] = uint16(m.stepCost(m.Costs.At(Node{first.X + k, first.Y}), jam))
		}
	}
	return i
}

func (m *marcher) stepCost(ground uint8, jam Value) Value {
	if ground == 0 {
		return 0
	}
	return (Value(ground) + jam) * (PerCell / 16) >> m.Costs.fine
}

func (m *marcher) close() {
	for i, steps := range m.owned {
		if steps != nil {
			m.tiles[i].close()
			stepTiles.Put(steps)
		}
	}
}

func (m *marcher) put(n Node, v Value) { m.tiles[m.open(n)].wide[within(n)] = v }

func (m *marcher) advanceTo(limit Value) {
	for m.horizon() < limit {
		m.advance()
	}
}

// advance makes the lowest node of the frontier final.
func (m *marcher) advance() {
	e := m.frontier.pop()
	if m.At(e.node()) != e.value() {
		return // it was lowered or raised after it was queued
	}
	if n := e.node(); len(m.steps) == 4 && uint(n.X%tileSide-2) < tileSide-4 && uint(n.Y%tileSide-2) < tileSide-4 {
		m.advanceInside(n, e.value())
		return
	}
	for _, step := range m.steps {
		if n := e.node().add(step); m.At(n) > e.value() {
			m.lower(n)
		}
	}
}

// advanceInside is the rest of advance for most nodes: those whose neighbours' neighbours are in the same tile.
func (m *marcher) advanceInside(n Node, value Value) {
	i := m.open(n)
	values, costs := m.tiles[i].wide, m.owned[i]
	for _, step := range around[:4] {
		at := within(n) + step.Y*tileSide + step.X
		if values[at] <= value || costs[at] == 0 {
			continue
		}
		a, b := min(values[at-1], values[at+1]), min(values[at-tileSide], values[at+tileSide])
		if v := eikonal(min(a, b), max(a, b), Value(costs[at])); v < values[at] {
			values[at] = v
			m.frontier.push(newEntry(n.add(step), v))
		}
	}
}

func (m *marcher) lower(n Node) {
	if v := m.solve(n); v < m.At(n) {
		m.put(n, v)
		m.frontier.push(newEntry(n, v))
	}
}

// solve returns the value that a node's neighbours give it. It rises with each of theirs, and is above
// every one that it depends on; so the equations of all nodes together have just one solution.
func (m *marcher) solve(n Node) Value {
	var cost Value
	if m.Costs.holds(n) {
		if steps := m.owned[m.Costs.tileOf(n)]; steps != nil {
			cost = Value(steps[within(n)])
		} else {
			cost = m.stepCost(m.Costs.At(n), m.jamAt(n))
		}
	}
	switch {
	case cost == 0:
		return Unreached
	case n == m.goal:
		return 0
	case m.BFS:
		return m.fromBest(n, around[:], PerCell>>m.Costs.fine)
	}
	a := min(m.At(Node{n.X - 1, n.Y}), m.At(Node{n.X + 1, n.Y}))
	b := min(m.At(Node{n.X, n.Y - 1}), m.At(Node{n.X, n.Y + 1}))
	v := eikonal(min(a, b), max(a, b), cost)
	if m.Costs.fine == 1 {
		const diagonal = 363 // √2, in 256ths: some gaps are open only to a diagonal step
		v = min(v, m.fromBest(n, around[4:], (cost*diagonal+255)/256))
	}
	return v
}

func (m *marcher) fromBest(n Node, steps []Node, cost Value) Value {
	least := Unreached
	for _, step := range steps {
		if v := m.At(n.add(step)); v < least && m.mayStep(n, step) {
			least = v
		}
	}
	return plus(least, cost)
}

// eikonal solves (v-a)² + (v-b)² = cost² for a <= b, rounding up.
func eikonal(a, b, cost Value) Value {
	gap := int64(b - a)
	if gap >= int64(cost) {
		return plus(a, cost)
	}
	root := int64(math.Ceil(math.Sqrt(float64(2*int64(cost)*int64(cost) - gap*gap))))
	return plus(a, Value((gap+root+1)/2))
}

func plus(a, b Value) Value { return a + min(b, Unreached-a) }

// repair turns the sheet of earlier inputs into one of the marcher's. It forgets the values that the
// change left without support, lowest first, and lets the march fill them in and spread any gain.
func (m *marcher) repair(earlier Inputs) {
	var doubted heap
	var changed []Node
	for _, cells := range append(m.Costs.Terrain.Changes(earlier.Costs.Terrain), m.Jams.changes(earlier.Jams)...) {
		area := m.Costs.affected(cells)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				changed = append(changed, Node{x, y})
			}
		}
	}
	for _, n := range changed {
		if v := m.At(n); v != Unreached {
			doubted.push(newEntry(n, v))
		}
	}
	for len(doubted) > 0 {
		e := doubted.pop()
		if m.At(e.node()) == Unreached || m.solve(e.node()) <= e.value() {
			continue
		}
		m.put(e.node(), Unreached)
		changed = append(changed, e.node())
		for _, step := range m.steps {
			if n := e.node().add(step); m.At(n) != Unreached && m.At(n) > e.value() {
				doubted.push(newEntry(n, m.At(n)))
			}
		}
	}
	// Only the rim of what was forgotten is seeded, or poor guesses would flood the frontier.
	changed = slices.DeleteFunc(changed, func(n Node) bool { return m.solve(n) >= m.At(n) })
	for _, n := range changed {
		m.lower(n)
	}
}
