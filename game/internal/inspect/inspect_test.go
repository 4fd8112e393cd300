package inspect

import (
	"math"
	"slices"
	"testing"

	"github.com/throng-sim/throng/sim"
)

// walk makes a world in which unit 1 walks right from (5, 5), toward unit 0, which holds its ground at a place.
func walk(t *testing.T, obstacle sim.Vec) (*sim.World, *Tracker) {
	ground, _ := sim.NewMap(200, 10)
	w, err := sim.New(sim.Config{Map: ground, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	for _, c := range []sim.Command{
		sim.Set{Name: "avoid.mode", Value: "off"},
		sim.DefineType{Type: sim.UnitType{Name: "soldier", Radius: 0.4, Speed: 4}},
		sim.Spawn{Type: "soldier", Positions: []sim.Vec{obstacle, {X: 5, Y: 5}}},
		sim.Hold{Units: []sim.ID{0}},
		sim.Steer{Units: []sim.ID{1}, Velocity: sim.Vec{X: 4}},
	} {
		if err := w.Apply(c); err != nil {
			t.Fatal(err)
		}
	}
	tracker := Track(1)
	w.SetProbe(tracker)
	return w, tracker
}

func step(w *sim.World, ticks int) {
	for range ticks {
		w.Step()
	}
}

func TestAFreeWalkerIsNeverCorrected(t *testing.T) {
	w, tracker := walk(t, sim.Vec{X: 1, Y: 1})
	step(w, Memory+20)
	r := tracker.Report(w.View)
	if len(r.Trail) != Memory || r.Trail[Memory-1].Position != r.Unit.Position || len(r.Contacts) != 0 || len(r.Corrections) != 4 {
		t.Errorf("a trail of %d, the contacts %v and the corrections %v", len(r.Trail), r.Contacts, r.Corrections)
	}
	if i := slices.IndexFunc(r.Trail, func(m Moment) bool { return m.Corrected != 0 }); i >= 0 {
		t.Errorf("got %+v", r.Trail[i])
	}
}

func TestABlockedUnitIsPushedBackByWhatItWalks(t *testing.T) {
	w, tracker := walk(t, sim.Vec{X: 6, Y: 5})
	step(w, 20)
	r := tracker.Report(w.View)
	if len(r.Contacts) != 1 || r.Contacts[0].With != 0 || r.Contacts[0].Normal.X < 0.99 {
		t.Fatalf("the contacts are %+v", r.Contacts)
	}
	// The solver adds each correction, over the length of a substep, to the velocity.
	if got, want := r.Correction().X, (r.Unit.Velocity.X-r.Avoided.X)/30/4; want > -0.001 || math.Abs(got-want) > rounding {
		t.Errorf("it was corrected by %g, want %g", got, want)
	}
	if r.Detail.Preferred.X < 3.9 || Length(r.Unit.Velocity) > 0.1 {
		t.Errorf("it prefers %v and has %v", r.Detail.Preferred, r.Unit.Velocity)
	}
}

func TestARewindCutsTheTrailAndLeavesOldReportsAlone(t *testing.T) {
	w, tracker := walk(t, sim.Vec{X: 1, Y: 1})
	step(w, 10)
	past := w.Snapshot()
	step(w, 10)
	old := tracker.Report(w.View)
	trail := slices.Clone(old.Trail)
	w.Restore(past)
	if r := tracker.Report(w.View); len(r.Trail) != 10 || len(r.Corrections) != 0 {
		t.Errorf("a trail of %d and the corrections %v", len(r.Trail), r.Corrections)
	}
	if err := w.Apply(sim.Stop{Units: []sim.ID{1}}); err != nil {
		t.Fatal(err)
	}
	step(w, 3)
	if r := tracker.Report(w.View); len(r.Trail) != 13 || !slices.Equal(old.Trail, trail) {
		t.Errorf("a trail of %d, or the old report has changed", len(r.Trail))
	}
}

type probe func(sim.Phase, sim.View)

func (p probe) Observe(done sim.Phase, v sim.View) { p(done, v) }

func TestReportsInMidStepGrowAndChangeNothing(t *testing.T) {
	w, tracker := walk(t, sim.Vec{X: 6, Y: 5.1})
	unwatched, _ := walk(t, sim.Vec{X: 6, Y: 5.1})
	unwatched.SetProbe(nil)
	var counts []int
	w.SetProbe(sim.Probes{tracker, probe(func(done sim.Phase, v sim.View) {
		if r := tracker.Report(v); done == sim.Solved && v.Tick() == 9 {
			counts = append(counts, len(r.Corrections))
		}
	})})
	step(w, 40)
	step(unwatched, 40)
	if !slices.Equal(counts, []int{1, 2, 3, 4}) || w.Hash() != unwatched.Hash() {
		t.Errorf("the corrections number %v; the hashes are %x and %x", counts, w.Hash(), unwatched.Hash())
	}
}

func TestAUnitThatIsGoneHasNoReport(t *testing.T) {
	w, tracker := walk(t, sim.Vec{X: 1, Y: 1})
	if err := w.Apply(sim.Remove{Units: []sim.ID{1}}); err != nil {
		t.Fatal(err)
	}
	if w.Step(); tracker.Report(w.View) != nil {
		t.Error("it has one")
	}
}

func TestALongStepInAFarRingIsNoCorrection(t *testing.T) {
	w, tracker := walk(t, sim.Vec{X: 1, Y: 1})
	if err := w.Apply(sim.Observe{At: sim.Vec{X: 5, Y: 300}}); err != nil {
		t.Fatal(err)
	}
	step(w, 40)
	r := tracker.Report(w.View)
	if r.Standing.Ring != "3, stepped every 8 ticks" || r.Unit.Position.X < 8 || slices.ContainsFunc(r.Trail, func(m Moment) bool { return m.Corrected != 0 }) {
		t.Errorf("%+v, with the trail %+v", r.Standing, r.Trail)
	}
}
