package scene_test

import (
	"image"
	"math"
	"reflect"
	"testing"

	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/scene"
)

const script = `format = 1
title = "Script"
description = "Two\nlines."
map.size = [60, 20]
types.foot = {radius = 0.4, speed = 4}
rates = [{types = "f*", rate = "half"}]
groups = [
  {name = "red", type = "foot", team = 1, positions = [[2, 2], [2, 4], [2, 6]], names = ["", "Ada"]},
  {name = "blue", type = "foot", team = 2, positions = [[2, 12], [2, 14]], never_freezes = true},
  {name = "late", type = "foot", positions = [[9, 18], [11, 18], [13, 18]], tick = 9, per_tick = 1},
]
orders = [
  {group = "red", goals = [[40, 2], [40, 4], [40, 6]]},
  {group = "blue", shift = [8, 0]},
  {tick = 20, group = "late", follow = "blue"},
]
removals = [{tick = 400, group = "late", per_tick = 2}]
edits = [{wall = [50, 0, 1, 2]}, {tick = 30, mud = [50, 8, 2, 2]}]
items = [{kind = "gold", positions = [[5, 9]]}, {kind = "wood", amount = 3, positions = [[6, 9]], tick = 15}]
observers = [{at = [4, 4], view = [0, 0, 9.1, 9], path = [{tick = 40, at = [8, 4]}], end = 90}, {at = [1, 1], start = 12}]
expect = [
  {group = "red", state = "arrived", by = 500},
  {group = "blue", speed.max = 9, share.min = 0.5, until = 100},
  {group = "blue", walked.min = 1, through = [0, 0, 9, 20], by = 100},
  {overlap.max = 0.1, inside = [0, 0, 60, 20], at = 50},
]
`

func TestAnUntouchedWorldIsCapturedAsItsScene(t *testing.T) {
	from := mustLoad(t, script)
	if got, want := written(t, scene.Capture(worldOf(t, from).View, from)), written(t, from); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestACapturedSceneGoesOnAsTheWorldWouldHave(t *testing.T) {
	from := mustLoad(t, script)
	const end = 100
	whole := worldOf(t, from)
	stepTo(whole, end)
	w := worldOf(t, from)
	for _, tick := range []int{1, 9, 10, 11, 12, 15, 20, 30, 31, 40, 90, 95} {
		stepTo(w, tick)
		again := worldOf(t, reloaded(t, scene.Capture(w.View, from)))
		stepTo(again, end-tick)
		got := [...]int{again.Census().Units, len(again.AppendItems(nil)), len(again.AppendObservers(nil)), int(again.Terrain().At(50, 8))}
		if want := [...]int{8, 2, 1, int(sim.Mud)}; got != want {
			t.Errorf("from tick %d: units, items, observers and ground are %v, want %v", tick, got, want)
		}
		for id := range sim.ID(5) {
			got, _ := again.Unit(id)
			if want, _ := whole.Unit(id); math.Hypot(got.Goal.X-want.Goal.X, got.Goal.Y-want.Goal.Y) > 0.01 {
				t.Errorf("from tick %d: unit %d heads for %v, want %v", tick, id, got.Goal, want.Goal)
			}
		}
	}
}

func TestCaptureKeepsWhatStillAppliesAfterEditing(t *testing.T) {
	from := mustLoad(t, script)
	w := worldOf(t, from)
	for _, c := range []sim.Command{
		sim.Remove{Units: []sim.ID{0}},
		sim.Spawn{Type: "foot", Team: 7, Positions: []sim.Vec{{X: 30.1, Y: 10}}},
		sim.Paint{Area: image.Rect(50, 0, 51, 2), Ground: sim.Plain},
		sim.Set{Name: "solver.substeps", Value: "2"},
	} {
		must(t, w.Apply(c))
	}
	s := reloaded(t, scene.Capture(w.View, from))
	same := func(what string, got, want any) {
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", what, got, want)
		}
	}
	same("title", s.Title, "Script")
	same("rates", s.Rates, from.Rates)
	same("substeps", s.Settings.Get("solver.substeps"), "2")
	same("names", s.Groups[0].Names, []string{"Ada"})
	same("new group", s.Groups[2], scene.Group{Name: "foot, team 7", Type: "foot", Team: 7, Positions: []sim.Vec{{X: 30.1, Y: 10}}})
	same("goals", s.Orders[0].Command, sim.MoveEach{Units: []sim.ID{0, 1}, Goals: []sim.Vec{{X: 40, Y: 4}, {X: 40, Y: 6}}})
	same("followers", s.Orders[2].Command, sim.Follow{Units: []sim.ID{5, 6, 7}, Leader: 2})
	same("edits, without the wall that was erased", s.Edits, from.Edits[1:])
	same("expectations, of blue alone", len(s.Expectations), 2)
}

func TestCaptureDropsTheQueuedOrdersThatAreDone(t *testing.T) {
	from := mustLoad(t, sound+"[[orders]]\ngroup = 'squad'\nmove = [9, 18]\nqueue = true\n[[orders]]\ngroup = 'squad'\nmove = [1, 18]\nqueue = true")
	w := worldOf(t, from)
	for tick, want := range []int{0: 3, 5: 3, 80: 2, 300: 1} {
		if stepTo(w, tick); want > 0 {
			if got := scene.Capture(w.View, from).Orders; !reflect.DeepEqual(got, from.Orders[3-want:]) {
				t.Errorf("tick %d: got %v, want the last %d", tick, got, want)
			}
		}
	}
}
