// Package trial runs small worlds for the tests of gameplay modules. Only tests import it.
package trial

import (
	"slices"
	"testing"

	"github.com/throng-sim/throng/sim"
)

// World is a world that fails its test when a command is refused or a module is turned off.
type World struct {
	*sim.World
	t testing.TB
}

// New returns a world of plain ground that has the unit types soldier and bird.
func New(t testing.TB, width, height int, manifest ...string) World {
	t.Helper()
	ground, err := sim.NewMap(width, height)
	if err != nil {
		t.Fatal(err)
	}
	w := open(t, sim.Config{Map: ground, Modules: manifest})
	w.Do(sim.DefineType{Type: sim.UnitType{Name: "soldier", Radius: 0.4, Speed: 4}},
		sim.DefineType{Type: sim.UnitType{Name: "bird", Radius: 0.4, Speed: 4, Flying: true}})
	return w
}

func open(t testing.TB, c sim.Config) World {
	t.Helper()
	c.Threads = 1
	w, err := sim.New(c)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return World{w, t}
}

// Do applies commands.
func (w World) Do(commands ...sim.Command) {
	w.t.Helper()
	for _, c := range commands {
		if err := w.Apply(c); err != nil {
			w.t.Fatalf("%+v: %v", c, err)
		}
	}
}

// Put spawns a unit.
func (w World) Put(unitType string, team int, x, y float64) sim.ID {
	w.t.Helper()
	w.Do(sim.Spawn{Type: unitType, Team: team, Positions: []sim.Vec{{X: x, Y: y}}})
	return w.NextID() - 1
}

// Run steps for some seconds, and returns the events of a kind.
func (w World) Run(seconds float64, kind sim.EventKind) (events []sim.Event) {
	w.t.Helper()
	for range w.Ticks(seconds) {
		w.Step()
		events = slices.DeleteFunc(w.AppendEvents(events), func(e sim.Event) bool { return e.Kind != kind })
	}
	for _, m := range w.Modules() {
		if m.Fault != "" {
			w.t.Fatalf("%s: %s", m.Name, m.Fault)
		}
	}
	return events
}

// Marks returns the marks of a kind that a team sees.
func (w World) Marks(team int, kind sim.MarkKind) []sim.Mark {
	return slices.DeleteFunc(w.Team(team).AppendMarks(nil), func(m sim.Mark) bool { return m.Kind != kind })
}

// CheckRestores steps for some seconds beside a twin that goes through a file at odd ticks, and that alone is looked at.
// It fails if their hashes part, or if the file changes what the teams up to 3 see.
func (w World) CheckRestores(seconds float64) {
	w.t.Helper()
	const every = 23 // ticks, which no module's period divides
	twin := w
	for tick := range w.Ticks(seconds) {
		if tick%every == 0 {
			data, err := twin.Snapshot().MarshalBinary()
			if err != nil {
				w.t.Fatal(err)
			}
			saved, err := sim.UnmarshalSnapshot(data)
			if err != nil {
				w.t.Fatal(err)
			}
			loaded := open(w.t, sim.Config{From: saved})
			for team := range 4 {
				before, _ := twin.Team(team).Sight()
				after, _ := loaded.Team(team).Sight()
				if !slices.Equal(before.Bits, after.Bits) || !slices.Equal(twin.Team(team).AppendMarks(nil), loaded.Team(team).AppendMarks(nil)) {
					w.t.Fatalf("team %d sees something else after a restore at tick %d", team, w.Tick())
				}
			}
			twin = loaded
		}
		w.Run(0, "")
		if twin.Run(0, ""); twin.Hash() != w.Hash() {
			w.t.Fatalf("the restored world differs at tick %d", w.Tick())
		}
	}
}
