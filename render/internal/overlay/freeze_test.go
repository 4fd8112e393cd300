package overlay

import (
	"slices"
	"testing"

	"github.com/throng-sim/throng/sim"
)

func TestEachGroupHasOneCountdown(t *testing.T) {
	m, err := sim.NewMap(64, 64)
	if err != nil {
		t.Fatal(err)
	}
	w, err := sim.New(sim.Config{Map: m, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	for _, c := range []sim.Command{
		sim.DefineType{Type: sim.UnitType{Name: "snail", Radius: 0.4, Speed: 0.5}},
		sim.Spawn{Type: "snail", Positions: []sim.Vec{{X: 3, Y: 5}, {X: 5, Y: 5}, {X: 7, Y: 5}, {X: 50, Y: 50}}},
		sim.Move{Units: []sim.ID{0, 1, 2}, To: sim.Vec{X: 50, Y: 5}}, sim.Observe{At: sim.Vec{X: 900}},
	} {
		if err := w.Apply(c); err != nil {
			t.Fatal(err)
		}
	}
	for _, want := range []sim.Frost{sim.Cooling, sim.InFreeze} {
		for range 4 * w.TickRate() {
			w.Step()
		}
		stack := new(Source).Capture([]string{"freeze"}, Subject{View: w.View, Units: w.AppendUnits(nil)})
		var sizes []int
		for _, g := range stack[0].drawing.(*freeze).groups {
			if a, _ := w.Attention(g.first); g.frost != want || g.ticks == 0 || max(g.ticks-a.Countdown, a.Countdown-g.ticks) > 8 {
				t.Errorf("got %+v for a unit with %+v, want it %v", *g, a, want)
			}
			sizes = append(sizes, g.size)
		}
		if !slices.Equal(sizes, []int{3, 1}) {
			t.Errorf("%v groups have the sizes %v", want, sizes)
		}
	}
}

func TestACountdownSaysWhatItCountsTo(t *testing.T) {
	for want, g := range map[string]group{
		"freezes in 2.5 s": {frost: sim.Cooling, ticks: 75}, "waits for its group": {frost: sim.Cooling},
		"unit 7 wakes in 1.0 s": {frost: sim.InFreeze, ticks: 30, size: 1, first: 7},
		"wakes in 9:05":         {frost: sim.InFreeze, ticks: 545 * 30}, "released in 1:00": {frost: sim.Pinned, ticks: 1800},
	} {
		if got := g.text(30); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
