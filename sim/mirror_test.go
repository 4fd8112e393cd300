package sim

import (
	"image"
	"math"
	"testing"
)

func mirrorWorld(t *testing.T, commands ...Command) *World {
	soldier := DefineType{UnitType{Name: "soldier", Radius: 0.4, Speed: 4}}
	return pipelineWorld(t, 40, 40, Config{Threads: 1, Mirror: true}, append([]Command{soldier}, commands...)...)
}

func puppetAt(id ID, x, y float64) Correct {
	return Correct{Puppets: []Puppet{{ID: id, Radius: 0.4, Position: Vec{x, y}}}}
}

func stepped(w *World, ticks int, id ID) Unit {
	for range ticks {
		w.Step()
	}
	u, _ := w.Unit(id)
	return u
}

func TestAPuppetKeepsItsIDAndShowsWhatItIsTold(t *testing.T) {
	told := Puppet{ID: 70, Team: 3, Radius: 0.5, Position: Vec{6, 5}, Velocity: Vec{4, 0}, Facing: Vec{0, 1}, Goal: Vec{9, 9}, Order: Moving}
	w := mirrorWorld(t, puppetAt(70, 5, 5), puppetAt(2, 20, 20))
	w.Step()
	applyEach(t, w, Correct{Puppets: []Puppet{told}})
	want := Unit{
		ID: 70, Team: 3, Radius: 0.5, Position: told.Position, Shown: told.Position, Previous: Vec{5, 5},
		Velocity: told.Velocity, Facing: told.Facing, Goal: told.Goal, Order: Moving,
	}
	if got, _ := w.Unit(70); got != want || w.Census().Units != 2 {
		t.Errorf("of %d units it is %+v, want %+v", w.Census().Units, got, want)
	}
	applyEach(t, w, Remove{Units: []ID{70}}, puppetAt(70, 8, 8))
	if got := stepped(w, 5, 70); got.Position != (Vec{8, 8}) {
		t.Errorf("back in sight, it is %+v", got)
	}
}

func TestNothingMovesAPuppetUntilItTakesAnOrder(t *testing.T) {
	w := mirrorWorld(t, puppetAt(0, 5, 10), puppetAt(1, 10, 10), puppetAt(2, 30.5, 30.5), Paint{image.Rect(29, 29, 32, 32), Wall},
		Move{Units: []ID{0}, To: Vec{15, 10}}, Push{[]ID{1}, Vec{9, 9}})
	for range 150 {
		if gap := stepped(w, 1, 0).Position.Sub(Vec{10, 10}).Len(); gap < 0.75 {
			t.Fatalf("the walker came within %g of the puppet", gap)
		}
	}
	walker, obstacle, walled := stepped(w, 0, 0), stepped(w, 0, 1), stepped(w, 0, 2)
	if walker.Order != Arrived || obstacle.Position != (Vec{10, 10}) || walled.Position != (Vec{30.5, 30.5}) {
		t.Errorf("they end as %+v, %+v and %+v", walker, obstacle, walled)
	}
}

func TestANudgeKeepsTheOrderAndStopsAtAWall(t *testing.T) {
	w := mirrorWorld(t, puppetAt(0, 5, 10), Paint{image.Rect(0, 12, 40, 20), Wall}, Move{Units: []ID{0}, To: Vec{15, 10}})
	before := stepped(w, 10, 0)
	applyEach(t, w, Correct{Nudges: []Nudge{{0, Vec{0, 1.5}, &Vec{16, 9}}}})
	if after := stepped(w, 0, 0); after.Position != before.Position.Add(Vec{0, 1.5}) {
		t.Errorf("it went from %v to %v", before.Position, after.Position)
	}
	applyEach(t, w, Correct{Nudges: []Nudge{{ID: 0, By: Vec{0, 3}}}})
	if y := stepped(w, 0, 0).Position.Y; y > 11.61 {
		t.Errorf("it is in the wall, at %g", y)
	}
	if end := stepped(w, 150, 0); end.Position.Sub(Vec{16, 9}).Len() > 0.1 {
		t.Errorf("it ends at %v, off its new slot", end.Position)
	}
}

func TestAMirrorLeavesGroundAndItemsToItsSource(t *testing.T) {
	site := image.Rect(4, 4, 6, 6)
	w := mirrorWorld(t, Set{"items.lifetime", "1"}, Paint{site, Wall}, Correct{
		Puppets: []Puppet{{ID: 9, Radius: 1, Position: Vec{5, 5}, Site: site}},
		Items:   []Item{{ID: 7, Kind: "gold", Amount: 1}, {ID: 3, Kind: "wood", Amount: 1}, {ID: 7, Kind: "gold", Amount: 5}},
	})
	data, _ := w.Snapshot().MarshalBinary()
	snapshot, err := UnmarshalSnapshot(data)
	if err != nil {
		t.Fatal(err)
	}
	w.Restore(snapshot)
	if !stepped(w, 90, 9).Anchored || w.Site(9) != site {
		t.Error("the building is not anchored")
	}
	applyEach(t, w, Paint{site, Mud}, Remove{Units: []ID{9}})
	if items := w.AppendItems(nil); w.Terrain().At(4, 4) != Mud || len(items) != 2 || items[0].ID != 3 || items[1].Amount != 5 {
		t.Errorf("the ground is %d, and the items are %+v", w.Terrain().At(4, 4), items)
	}
}

func TestUnsoundCorrectionsAreRefusedWhole(t *testing.T) {
	w := mirrorWorld(t)
	before, sound := w.Hash(), Puppet{Radius: 1}
	for _, bad := range []Puppet{
		{ID: -1, Radius: 1}, {ID: 1 << 26, Radius: 1}, {Type: 1, Radius: 1}, {Team: 256, Radius: 1}, {}, {Radius: 1, Order: 4},
		{Radius: 1, Position: Vec{41, 0}}, {Radius: 1, Velocity: Vec{math.NaN(), 0}}, {Radius: 1, Site: image.Rect(39, 39, 42, 42)},
	} {
		if w.Apply(Correct{Puppets: []Puppet{sound, bad}}) == nil || w.Hash() != before {
			t.Errorf("%+v was taken", bad)
		}
	}
	if pipelineWorld(t, 9, 9, Config{}, chaosTypes...).Apply(puppetAt(0, 1, 1)) == nil {
		t.Error("a world that is no mirror took a correction")
	}
}
