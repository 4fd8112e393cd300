// Package arena is a small world for the tests of modules in which units fight.
package arena

import (
	"testing"

	"github.com/throng-sim/throng/sim"
)

// Stats is the base values of hooks.
type Stats = map[string]float64

// Arena is a plain of 100 x 60 cells. It fails its test if a command is refused or a module is turned off.
type Arena struct {
	*sim.World
	Heard []sim.Event // all that has happened
	t     testing.TB
}

// New returns an arena with some modules.
func New(t testing.TB, modules ...string) *Arena {
	t.Helper()
	ground, _ := sim.NewMap(100, 60)
	w, err := sim.New(sim.Config{Map: ground, Modules: modules, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return &Arena{World: w, t: t}
}

// Do applies commands.
func (a *Arena) Do(commands ...sim.Command) {
	a.t.Helper()
	for _, c := range commands {
		if err := a.Apply(c); err != nil {
			a.t.Fatalf("%T: %v", c, err)
		}
	}
}

// Type defines a unit type of radius 0.4 and speed 4.
func (a *Arena) Type(name string, stats Stats) {
	a.t.Helper()
	a.Do(sim.DefineType{Type: sim.UnitType{Name: name, Radius: 0.4, Speed: 4}}, sim.Equip{Type: name, Stats: stats})
}

// Add spawns a unit.
func (a *Arena) Add(unitType string, team int, x, y float64) sim.ID {
	a.t.Helper()
	a.Do(sim.Spawn{Type: unitType, Team: team, Positions: []sim.Vec{{X: x, Y: y}}})
	return a.NextID() - 1
}

// Run steps the world for some seconds.
func (a *Arena) Run(seconds float64) {
	a.t.Helper()
	for range a.Ticks(seconds) {
		a.Step()
		a.Heard = a.AppendEvents(a.Heard)
	}
	for _, m := range a.Modules() {
		if m.Fault != "" {
			a.t.Fatalf("%s: %s", m.Name, m.Fault)
		}
	}
}

// At returns where a unit is.
func (a *Arena) At(id sim.ID) sim.Vec {
	a.t.Helper()
	u, ok := a.Unit(id)
	if !ok {
		a.t.Fatalf("unit %d is gone", id)
	}
	return u.Position
}

// Alive reports whether a unit is there.
func (a *Arena) Alive(id sim.ID) bool {
	_, ok := a.Unit(id)
	return ok
}

// Marks returns the marks of a kind.
func (a *Arena) Marks(kind sim.MarkKind) (marks []sim.Mark) {
	for _, m := range a.AppendMarks(nil) {
		if m.Kind == kind {
			marks = append(marks, m)
		}
	}
	return marks
}

// RunRestoring steps the world for some ticks, beside a copy that is made anew from its saved bytes at odd ticks.
// It fails the test if the two ever differ.
func (a *Arena) RunRestoring(ticks int) {
	a.t.Helper()
	const stretch = 23
	for range (ticks + stretch - 1) / stretch {
		twin := Restored(a.t, a.World, sim.Config{Threads: 1})
		for range stretch {
			a.Step()
			if twin.Step(); twin.Hash() != a.Hash() {
				a.t.Fatalf("a restored world differs at tick %d", a.Tick())
			}
		}
	}
}

// Restored returns a world made from the saved bytes of another.
func Restored(t testing.TB, w *sim.World, config sim.Config) *sim.World {
	t.Helper()
	data, err := w.Snapshot().MarshalBinary()
	if err == nil {
		config.From, err = sim.UnmarshalSnapshot(data)
	}
	if err == nil {
		w, err = sim.New(config)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return w
}
