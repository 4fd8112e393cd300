package bench

import (
	"fmt"
	"image"
	"math"
	"testing"
	"time"

	"github.com/throng-sim/throng/sim"
)

func lay(t testing.TB, name string, size Size) *Case {
	t.Helper()
	standard, err := Find(name)
	if err != nil {
		t.Fatal(err)
	}
	c, err := standard.Lay(size)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func run(t *testing.T, name string, size Size) Result {
	t.Helper()
	r, err := lay(t, name, size).Run(t.Context(), sim.Config{Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestScenesHoldTheUnitsAskedForApartAndOnFreeGround(t *testing.T) {
	for _, standard := range Standards {
		for _, units := range []int{1, 451} {
			world, err := lay(t, standard.Name, Size{Units: units}).Scene.NewWorld(sim.Config{Threads: 1})
			if err != nil {
				t.Fatal(err)
			}
			all := world.AppendUnits(nil)
			if touching, _ := world.Overlap(); len(all) != units || touching > 0 {
				t.Errorf("%s of %d has %d units, and %d pairs touch", standard.Name, units, len(all), touching)
			}
			for _, u := range all {
				if world.Terrain().At(int(u.Position.X), int(u.Position.Y)) == sim.Wall {
					t.Fatalf("%s: a unit stands in the wall at %v", standard.Name, u.Position)
				}
			}
		}
	}
}

func TestEveryRoomCanBeReached(t *testing.T) {
	m, free := rooms(256), 0
	for i := range 256 * 256 {
		if m.At(i%256, i/256) != sim.Wall {
			free++
		}
	}
	if reached := len(largestRegion(m)); reached != free || free == 256*256 {
		t.Errorf("%d of %d free cells are connected", reached, free)
	}
}

func TestARunEndsOnArrivalUnlessItsTicksAreGiven(t *testing.T) {
	r := run(t, "march", Size{Units: 9})
	if want := marchSpan / soldier.Speed; r.ArrivalSeconds == nil || math.Abs(*r.ArrivalSeconds-want) > 1.5 || r.Ticks > 1600 {
		t.Errorf("%+v; want an arrival after about %v s", r, want)
	}
	if r := run(t, "march", Size{Units: 9, Ticks: 25}); r.Ticks != 25 || r.ArrivalSeconds != nil {
		t.Errorf("%+v; want 25 ticks and no arrival", r)
	}
	if r := run(t, "gather", Size{Units: 9, Ticks: 500}); r.Ticks != 500 || r.ArrivalSeconds == nil {
		t.Errorf("%+v; want 500 ticks and an arrival", r)
	}
}

func TestTheSleepersSleepFromTheStart(t *testing.T) {
	world, err := lay(t, "asleep", Size{Units: 50}).start(sim.Config{Threads: 1})
	if err != nil || world.Census().Asleep != 50 {
		t.Errorf("%+v, %v", world.Census(), err)
	}
}

func TestAnOrderIsTimedUntilItsRouteIsReady(t *testing.T) {
	c := lay(t, "hitches", Size{Units: 20, Ticks: 4, Map: rooms(1024)})
	c.Scene.Orders[0].Command = sim.Move{Units: []sim.ID{0}, To: sim.Vec{X: 1000, Y: 1000}}
	world, _ := c.start(sim.Config{Threads: 1})
	var watch orderWatch
	world.Step()
	watch.stepped(world.View, c.Scene.Orders, time.Now())
	if len(watch.waiting) != 1 {
		t.Fatal("an order across a large map counts as in effect after one tick")
	}
	for len(watch.waiting) > 0 && world.Tick() < 100 {
		world.Step()
		watch.stepped(world.View, c.Scene.Orders, time.Now())
	}
	if u, _ := world.Unit(0); len(watch.waiting) > 0 || u.Velocity == (sim.Vec{}) {
		t.Errorf("at tick %d, %d orders wait and the unit is %+v", world.Tick(), len(watch.waiting), u)
	}
}

func TestHitchesRefusesAMapThatIsTooSmall(t *testing.T) {
	m, _ := sim.NewMap(10, 10)
	m.Fill(image.Rect(3, 0, 4, 10), sim.Wall)
	_, err := hitches(Size{Units: 61, Map: m})
	if want := "the map's largest open region has 60 cells, too few for 61 units"; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
