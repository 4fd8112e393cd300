package sim

// This file fixes the signatures while the stages are being written. Its bodies are throwaway.

import (
	"image"
	"math"
	"slices"
)

// Config is what a world starts from.
type Config struct {
	Map      *Map
	Settings Settings
	Threads  int    // 1 to 256; 0 means one for each CPU
	Kernel   string // "scalar", "avx2", or "" for the fastest that this CPU has
}

// World is a simulation. One goroutine at a time may use it, and its View.
type World struct {
	View
	m      Map
	s      Settings
	tick   int
	edits  int
	types  []UnitType
	units  []Unit
	queued map[int][]Command
}

// View reads a world and cannot change it.
type View struct{ w *World }

// New returns a world at tick 0 with no units.
func New(c Config) (*World, error) {
	w := &World{m: *c.Map, s: c.Settings, queued: map[int][]Command{}}
	w.m.cells = slices.Clone(w.m.cells)
	w.View = View{w}
	return w, nil
}

// Close ends the worker threads.
func (w *World) Close() {}

// Apply carries out a command now, before the next step. A refused command changes nothing.
func (w *World) Apply(c Command) error {
	switch c := c.(type) {
	case DefineType:
		w.types = append(w.types, c.Type)
	case Spawn:
		t := slices.IndexFunc(w.types, func(t UnitType) bool { return t.Name == c.Type })
		for _, p := range c.Positions {
			w.units = append(w.units, Unit{ID: w.NextID(), Type: t, Team: c.Team, Position: p, Previous: p, Goal: p, Facing: Vec{1, 0}, Radius: w.types[t].Radius})
		}
	case Move:
		for i, id := range c.Units {
			r, a := 0.6*math.Sqrt(float64(i)), 2.4*float64(i)
			w.units[id].Goal, w.units[id].Order = Vec{c.To.X + r*math.Cos(a), c.To.Y + r*math.Sin(a)}, Moving
		}
	case Paint:
		w.m.Fill(c.Area, c.Ground)
		w.edits++
	case Set:
		return w.s.Set(c.Name, c.Value)
	}
	return nil
}

// Schedule checks a command now and applies it at the start of the step from tick to tick+1.
func (w *World) Schedule(tick int, c Command) error {
	w.queued[tick] = append(w.queued[tick], c)
	return nil
}

// Step advances the world by one tick.
func (w *World) Step() {
	for _, c := range w.queued[w.tick] {
		_ = w.Apply(c)
	}
	for i := range w.units {
		u := &w.units[i]
		u.Previous = u.Position
		dx, dy := u.Goal.X-u.Position.X, u.Goal.Y-u.Position.Y
		if d := math.Hypot(dx, dy); d > 0.2 {
			u.Facing = Vec{dx / d, dy / d}
			u.Position = Vec{u.Position.X + dx/d*0.13, u.Position.Y + dy/d*0.13}
		} else if u.Order == Moving {
			u.Order = Arrived
		}
	}
	w.tick++
}

// Snapshot is all the state of a world at one moment. It never changes, and any world can restore it.
type Snapshot struct{}

func (w *World) Snapshot() *Snapshot { return nil }
func (w *World) Restore(*Snapshot)   {}

func (v View) Tick() int               { return v.w.tick }
func (v View) TickRate() int           { return 30 }
func (v View) Settings() Settings      { return v.w.s }
func (v View) Threads() int            { return 1 }
func (v View) Kernel() string          { return "scalar" }
func (v View) Hash() uint64            { return uint64(v.w.tick) }
func (v View) NextID() ID              { return ID(len(v.w.units)) }
func (v View) Types() []UnitType       { return v.w.types }
func (v View) Bounds() image.Rectangle { return v.w.m.Bounds() }

// Terrain returns the ground as it is now. It never changes, so any goroutine may read it,
// and two are equal (==) only if the ground is the same.
func (v View) Terrain() Terrain { return Terrain{&v.w.m, v.w.edits} }

type Terrain struct {
	m *Map
	n int
}

func (t Terrain) Bounds() image.Rectangle { return t.m.Bounds() }
func (t Terrain) At(x, y int) Ground      { return t.m.At(x, y) }

// Census counts units.
type Census struct{ Units, Moving, Arrived, Unreachable, Asleep int }

// Census counts the units by state. It visits every unit.
func (v View) Census() Census { return Census{Units: len(v.w.units)} }

func (v View) Unit(id ID) (Unit, bool) { return v.w.units[id], true }

// AppendUnits appends every unit, by id.
func (v View) AppendUnits(units []Unit) []Unit { return append(units, v.w.units...) }

// AppendInBox appends the ids of the units whose discs reach into a box, in rising order.
func (v View) AppendInBox(ids []ID, b Box) []ID {
	for _, u := range v.w.units {
		if p := u.Position; p.X >= b.Min.X && p.X <= b.Max.X && p.Y >= b.Min.Y && p.Y <= b.Max.Y {
			ids = append(ids, u.ID)
		}
	}
	return ids
}

// AppendInRadius appends the ids of the units whose discs reach into a circle, in rising order.
func (v View) AppendInRadius(ids []ID, c Vec, r float64) []ID {
	return v.AppendInBox(ids, Box{Vec{c.X - r - 0.4, c.Y - r - 0.4}, Vec{c.X + r + 0.4, c.Y + r + 0.4}})
}

// AppendEvents appends what happened in the last step, by unit id.
func (v View) AppendEvents(events []Event) []Event { return events }

// FlowField is a published flow field. It never changes, so any goroutine may read it.
// Two are equal (==) if they are the same field, baked equally far.
type FlowField struct{ goal Vec }

// FlowSample is a flow field at one place.
type FlowSample struct {
	Cost      float64 // of crossing, 1 on plain ground
	Distance  float64 // the integrated cost to the goal, in cells of plain ground
	Direction Vec     // of length 1; zero at the goal
}

// Goal returns the point to which the field leads.
func (f FlowField) Goal() Vec { return f.goal }

// At samples the field. It reports false in walls and beyond what has been baked.
func (f FlowField) At(p Vec) (FlowSample, bool) {
	dx, dy := f.goal.X-p.X, f.goal.Y-p.Y
	d := math.Hypot(dx, dy) + 1e-9
	return FlowSample{1, d, Vec{dx / d, dy / d}}, true
}

// FlowField returns the field of a unit's order. It reports false if the unit has no order,
// or if its order needs no field because all its units have a clear line to their goals.
func (v View) FlowField(id ID) (FlowField, bool) {
	return FlowField{v.w.units[id].Goal}, v.w.units[id].Order != NoOrder
}

func (DefineType) check(*World) error { return nil }
func (DefineType) apply(*World) error { return nil }
func (Spawn) check(*World) error      { return nil }
func (Spawn) apply(*World) error      { return nil }
func (Remove) check(*World) error     { return nil }
func (Remove) apply(*World) error     { return nil }
func (Resize) check(*World) error     { return nil }
func (Resize) apply(*World) error     { return nil }
func (Move) check(*World) error       { return nil }
func (Move) apply(*World) error       { return nil }
func (Shift) check(*World) error      { return nil }
func (Shift) apply(*World) error      { return nil }
func (MoveEach) check(*World) error   { return nil }
func (MoveEach) apply(*World) error   { return nil }
func (Patrol) check(*World) error     { return nil }
func (Patrol) apply(*World) error     { return nil }
func (Follow) check(*World) error     { return nil }
func (Follow) apply(*World) error     { return nil }
func (Steer) check(*World) error      { return nil }
func (Steer) apply(*World) error      { return nil }
func (Stop) check(*World) error       { return nil }
func (Stop) apply(*World) error       { return nil }
func (Hold) check(*World) error       { return nil }
func (Hold) apply(*World) error       { return nil }
func (Paint) check(*World) error      { return nil }
func (Paint) apply(*World) error      { return nil }
func (Set) check(*World) error        { return nil }
func (Set) apply(*World) error        { return nil }
