package scripts_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/modules/scripts"
)

// trial is a small world, and the events that it has had.
type trial struct {
	*sim.World
	t      testing.TB
	events []sim.Event
}

// newTrial returns a world with unit 0 of team 1 at (5, 5) and unit 1 of team 2 at (55, 5).
func newTrial(t testing.TB, others ...string) *trial {
	t.Helper()
	ground, _ := sim.NewMap(64, 32)
	world, err := sim.New(sim.Config{Map: ground, Settings: sim.DefaultSettings(), Modules: append(others, "scripts"), Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(world.Close)
	w := &trial{World: world, t: t}
	w.apply(sim.DefineType{Type: sim.UnitType{Name: "man", Radius: 0.4, Speed: 8}})
	w.apply(sim.Spawn{Type: "man", Team: 1, Positions: []sim.Vec{{X: 5, Y: 5}}})
	w.apply(sim.Spawn{Type: "man", Team: 2, Positions: []sim.Vec{{X: 55, Y: 5}}})
	return w
}

func (w *trial) apply(c sim.Command) {
	w.t.Helper()
	if err := w.Apply(c); err != nil {
		w.t.Fatal(err)
	}
}

func (w *trial) add(name, source string) {
	w.t.Helper()
	w.apply(scripts.Run{Name: name, Source: source})
}

func (w *trial) run(ticks int) {
	for range ticks {
		w.Step()
		w.events = w.AppendEvents(w.events)
	}
}

// texts returns those of the events of some kinds, joined by "|".
func (w *trial) texts(kinds ...sim.EventKind) string {
	var texts []string
	for _, e := range w.events {
		if slices.Contains(kinds, e.Kind) {
			texts = append(texts, e.Text)
		}
	}
	return strings.Join(texts, "|")
}

// printed checks all that the scripts have printed, and that none has failed.
func (w *trial) printed(want string) {
	w.t.Helper()
	if got := w.texts("print", "script_failed", sim.ModuleFailed); got != want {
		w.t.Errorf("got %q, want %q", got, want)
	}
}

func markTexts(marks []sim.Mark, kind sim.MarkKind) string {
	var texts []string
	for _, m := range marks {
		if m.Kind == kind {
			texts = append(texts, m.Text)
		}
	}
	return strings.Join(texts, "|")
}

// atStart makes a script of some lines that run once. The first of them is line 2.
func atStart(lines ...string) string {
	return "def f():\n  " + strings.Join(lines, "\n  ") + "\non('start', f)\n"
}
