package scene_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/throng-sim/throng/sim"
)

const field = "format = 1\nmap.size = [900, 20]\ntypes.a = {radius = 0.4, speed = 4}\n"

func start(t *testing.T, text string) *sim.World {
	t.Helper()
	return worldOf(t, mustLoad(t, field+text))
}

func stepTo(world *sim.World, tick int) {
	for world.Tick() < tick {
		world.Step()
	}
}

func TestObserversComeMoveAndGo(t *testing.T) {
	world := start(t, `observers = [
  {at = [1, 2], end = 5},
  {id = 7, at = [10, 10], view = [-5, 0, 30, 20], start = 3, path = [{tick = 13, at = [18, 10]}, {tick = 20, at = [18, 10]}, {tick = 21, at = [800, 5]}]},
]`)
	fixed := sim.Observe{At: sim.Vec{X: 1, Y: 2}}
	moving := func(x, y float64) sim.Observe {
		return sim.Observe{Observer: 7, At: sim.Vec{X: x, Y: y}, View: sim.Box{Min: sim.Vec{X: x - 15, Y: y - 10}, Max: sim.Vec{X: x + 15, Y: y + 10}}}
	}
	for _, want := range []struct {
		tick      int
		observers []sim.Observe
	}{
		{0, []sim.Observe{fixed}}, {3, []sim.Observe{fixed}}, {4, []sim.Observe{fixed, moving(10, 10)}},
		{9, []sim.Observe{moving(14, 10)}}, {21, []sim.Observe{moving(18, 10)}}, {22, []sim.Observe{moving(800, 5)}},
	} {
		if stepTo(world, want.tick); !slices.Equal(world.AppendObservers(nil), want.observers) {
			t.Errorf("tick %d: %v, want %v", want.tick, world.AppendObservers(nil), want.observers)
		}
	}
	if mustLoad(t, field).CameraObserves || !mustLoad(t, field+"camera_observes = true").CameraObserves {
		t.Error("the camera observes only if the scene says so")
	}
}

func TestExceptionsToTheRingsAndTheFreezer(t *testing.T) {
	world := start(t, `types.king = {radius = 0.4, speed = 4, boss = true}
types.cart = {radius = 0.4, speed = 4, never_freezes = true}
types.Scout2 = {radius = 0.4, speed = 4}
rates = [{types = "scout?", rate = "Quarter"}, {types = "s*", rate = "exempt"}]
observers = [{at = [0, 0]}]
groups = [
  {name = "king", type = "king", positions = [[800, 5]]},
  {name = "cart", type = "cart", positions = [[810, 5]]},
  {name = "scout", type = "Scout2", positions = [[820, 5]]},
  {name = "band", type = "a", positions = [[830, 5], [840, 5]], names = ["Åsa"]},
  {name = "warm", type = "a", positions = [[850, 5], [860, 5]], never_freezes = true, per_tick = 1},
]`)
	stepTo(world, 200)
	var periods []int
	var frozen []sim.ID
	for id := range world.NextID() {
		a, _ := world.Attention(id)
		if periods = append(periods, a.Period); a.Frost == sim.InFreeze {
			frozen = append(frozen, id)
		}
	}
	if !slices.Equal(periods, []int{1, 8, 4, 1, 8, 8, 8}) || !slices.Equal(frozen, []sim.ID{2, 4}) || world.Name(3) != "Åsa" {
		t.Errorf("periods %v, frozen %v, name %q", periods, frozen, world.Name(3))
	}
}

func TestGroupsAppearAndGoOverTicksWithIDsInTheOrderOfTheFile(t *testing.T) {
	world := start(t, `groups = [
  {name = "first", type = "a", positions = [[10, 5], [20, 5], [30, 5], [40, 5], [50, 5]], per_tick = 2},
  {name = "next", type = "a", positions = [[60, 5], [70, 5], [80, 5]], tick = 2, per_tick = 2, names = ["", "", "Last"]},
]
orders = [{group = "next", tick = 3, shift = [0, 9]}, {group = "first", tick = 20, move = [9, 9]}]
removals = [{group = "first", tick = 5, per_tick = 3}]`)
	for tick, want := range []int{2, 2, 4, 7, 8, 8, 5, 3} {
		if stepTo(world, tick); world.Census().Units != want {
			t.Errorf("tick %d: %d units, want %d", tick, world.Census().Units, want)
		}
		for _, u := range world.AppendUnits(nil) {
			if int(u.Position.X+0.5) != 10*int(u.ID+1) {
				t.Errorf("tick %d: unit %d is at %v", tick, u.ID, u.Position)
			}
		}
	}
	if stepTo(world, 22); world.Census().Moving != 3 || world.Name(7) != "Last" {
		t.Errorf("%+v, and the last unit is named %q", world.Census(), world.Name(7))
	}
}

func TestItemsAreDropped(t *testing.T) {
	world := start(t, `items = [
  {kind = "ore", count = 2, area = [0, 0, 8, 4], amount = 7, tick = 2},
  {kind = "gem", positions = [[900, 20]]},
]`)
	if items := world.AppendItems(nil); len(items) != 1 {
		t.Errorf("at tick 0 there are %v", items)
	}
	stepTo(world, 3)
	want := []sim.Item{
		{ID: 0, Kind: "gem", Position: sim.Vec{X: 900, Y: 20}, Amount: 1, Age: 3},
		{ID: 1, Kind: "ore", Position: sim.Vec{X: 2, Y: 2}, Amount: 7, Age: 1},
		{ID: 2, Kind: "ore", Position: sim.Vec{X: 6, Y: 2}, Amount: 7, Age: 1},
	}
	if got := world.AppendItems(nil); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
