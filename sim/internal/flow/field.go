package flow

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/throng-sim/throng/sim/internal/geom"
)

// Value is an integrated cost. Whole numbers make a field the one solution of its equations,
// which is why a repaired field equals a fresh one.
type Value uint32

const (
	// PerCell is the Value of crossing a cell of plain ground.
	PerCell Value = 256
	// Unreached is the Value of a node that cannot reach the goal, or is not yet known to.
	Unreached Value = math.MaxUint32
)

// Cells converts a value to cells of plain ground.
func (v Value) Cells() float32 { return geom.Mul(float32(v), 1/float32(PerCell)) }

// Inputs are all that a field's values depend on.
type Inputs struct {
	Costs *Costs
	Goal  geom.Point
	Jams  Jams
	BFS   bool // count eight-way steps instead of solving the Eikonal equation
}

// Field is the cost of reaching a goal from everywhere. It is baked outward from the goal, only as far as it is read.
type Field struct {
	Inputs
	baked   atomic.Pointer[Sheet]
	baking  sync.Mutex
	earlier *Sheet // of a field to the same goal, to be repaired instead of starting afresh
}

// NewField returns a field that is not yet baked.
func NewField(in Inputs) *Field { return &Field{Inputs: in} }

// Revise returns the field for new inputs. Where it can, it will keep what the change leaves true.
func (f *Field) Revise(in Inputs) *Field {
	revised := NewField(in)
	if in.Goal == f.Goal && in.BFS == f.BFS && in.Costs.Class == f.Costs.Class {
		revised.earlier = f.baked.Load()
	}
	return revised
}

// Baked returns as much as has been baked, or nil. How much that is must never reach the state.
func (f *Field) Baked() *Sheet { return f.baked.Load() }

// Reach bakes until the values of some nodes are final.
func (f *Field) Reach(nodes ...Node) *Sheet {
	if s := f.baked.Load(); s != nil && s.knowsAll(nodes) {
		return s
	}
	return f.bake(func(m *marcher) {
		for _, n := range nodes {
			for !m.knows(n) {
				m.advance()
			}
		}
		// Units stray behind the last of their group. A little more now saves the step from baking.
		const spare = 8 * PerCell
		m.advanceTo(m.horizon() + min(spare, Unreached-m.horizon()))
	})
}

// Within bakes until every value up to limit is final.
func (f *Field) Within(limit Value) *Sheet {
	if s := f.baked.Load(); s != nil && s.horizon() >= limit {
		return s
	}
	return f.bake(func(m *marcher) { m.advanceTo(limit) })
}

// bake publishes a new sheet, so that readers of the old one need no lock.
func (f *Field) bake(march func(*marcher)) *Sheet {
	f.baking.Lock()
	defer f.baking.Unlock()
	var m *marcher
	switch s := f.baked.Load(); {
	case s != nil:
		m = resume(f.Inputs, s)
	case f.earlier != nil:
		m = resume(f.Inputs, f.earlier)
		m.repair(f.earlier.Inputs)
		f.earlier = nil
	default:
		m = start(f.Inputs)
	}
	march(m)
	m.close()
	f.baked.Store(m.Sheet)
	return m.Sheet
}

// Sample returns the cost from p to the goal in cells, and the direction to take. It reports false if there is no way.
func (f *Field) Sample(p geom.Point) (distance float32, direction geom.Vec, ok bool) {
	n, ok := f.Costs.Foothold(p)
	if !ok {
		return 0, direction, false
	}
	return f.Reach(n).SampleAt(n, p)
}

// Distance is the cost from the node nearest to p, which is cheaper than Sample and within a cell of it.
func (f *Field) Distance(p geom.Point) (float32, bool) {
	n, ok := f.Costs.Foothold(p)
	if !ok {
		return 0, false
	}
	value := f.Reach(n).At(n)
	return value.Cells(), value != Unreached
}
