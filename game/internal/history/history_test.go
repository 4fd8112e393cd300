package history

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng/sim"
)

const plenty = 1 << 30

var squad = []sim.ID{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// newWorld has a squad, and a wall that is scheduled to rise in its way.
func newWorld(t *testing.T) *sim.World {
	m, _ := sim.NewMap(40, 20)
	w, err := sim.New(sim.Config{Map: m, Threads: 1})
	must(t, err)
	spawn := sim.Spawn{Type: "soldier"}
	for i := range squad {
		spawn.Positions = append(spawn.Positions, sim.Vec{X: float64(3 + i%4), Y: float64(8 + i/4)})
	}
	must(t, w.Apply(sim.DefineType{Type: sim.UnitType{Name: "soldier", Radius: 0.4, Speed: 6}}), w.Apply(spawn),
		w.Schedule(20, sim.Paint{Area: image.Rect(18, 4, 20, 16), Ground: sim.Wall}))
	return w
}

var script = map[int]sim.Command{
	0:  sim.Move{Units: squad, To: sim.Vec{X: 35, Y: 10}},
	30: sim.Set{Name: "solver.substeps", Value: "2"},
	47: sim.Move{Units: squad[:6], To: sim.Vec{X: 5, Y: 3}, Queue: true},
	90: sim.Patrol{Units: squad[6:], To: sim.Vec{X: 4, Y: 18}},
}

// play gives the commands of a script until a tick, and returns the hash of each tick.
func play(t *testing.T, h *History, script map[int]sim.Command, end int) map[int]uint64 {
	hashes := map[int]uint64{}
	for w := h.world; ; must(t, h.Step()) {
		if c, ok := script[w.Tick()]; ok {
			must(t, h.Apply(c))
		}
		if hashes[w.Tick()] = w.Hash(); w.Tick() == end {
			return hashes
		}
	}
}

func seek(t *testing.T, h *History, tick int) uint64 {
	must(t, h.Rewind(tick))
	return play(t, h, nil, tick)[tick]
}

func TestBackAndForwardAgainGivesTheSameHash(t *testing.T) {
	size := newWorld(t).Snapshot().Size()
	for _, budget := range []int{0, 8 * size, plenty} {
		h := New(newWorld(t), budget)
		hashes, random := play(t, h, script, 150), rand.New(rand.NewPCG(1, 2))
		ticks := []int{149, 150, 0, 30, 29, 47, 20, 21, 90}
		for range 30 {
			ticks = append(ticks, random.IntN(151))
		}
		for _, tick := range ticks {
			if got := seek(t, h, tick); got != hashes[tick] {
				t.Fatalf("budget %d: tick %d has the hash %x, and had %x", budget, tick, got, hashes[tick])
			}
		}
		if h.End() != 150 || len(h.Commands()) != len(script)+1 {
			t.Errorf("looking back left the end at %d, and %d commands", h.End(), len(h.Commands()))
		}
	}
}

func TestANewCommandInThePast(t *testing.T) {
	stop, substeps := sim.Stop{Units: squad}, sim.Set{Name: "solver.substeps", Value: "7"}
	for name, c := range map[string]struct {
		given sim.Command
		end   int
		same  map[int]sim.Command
	}{
		"an order branches":          {stop, 10, map[int]sim.Command{0: script[0], 10: stop}},
		"a setting keeps the orders": {substeps, 150, map[int]sim.Command{0: script[0], 10: substeps, 47: script[47], 90: script[90]}},
	} {
		h := New(newWorld(t), plenty)
		old := play(t, h, script, 150)
		seek(t, h, 10)
		if h.Apply(sim.Set{Name: "no.such"}) == nil || len(h.Commands()) != len(script)+1 {
			t.Error("a refused command changed the future")
		}
		if must(t, h.Apply(c.given)); h.End() != c.end {
			t.Errorf("%s: the end is %d, want %d", name, h.End(), c.end)
		}
		want := play(t, New(newWorld(t), plenty), c.same, 150)
		for _, tick := range []int{140, 5, 10, 60} {
			if got := seek(t, h, tick); got != want[tick] || (got == old[tick]) != (tick < 10) && tick != 10 {
				t.Errorf("%s: tick %d has the hash %x, want %x; it had %x", name, tick, got, want[tick], old[tick])
			}
		}
	}
}

func TestKeyframesKeepToTheBudgetAndStayDenseNearby(t *testing.T) {
	const end = 3000
	h := New(newWorld(t), plenty)
	play(t, h, script, 100)
	h.keyframes.budget = 16 * h.world.Snapshot().Size()
	h.Bookmark()
	for h.world.Tick() < end {
		must(t, h.Step())
		if _, bytes := h.Memory(); bytes > h.keyframes.budget {
			t.Fatalf("%d bytes at tick %d, with a budget of %d", bytes, h.world.Tick(), h.keyframes.budget)
		}
	}
	for tick := range end {
		if gap := tick - h.Landing(tick); gap > 2*interval+2*(end-tick) {
			t.Fatalf("tick %d is %d past a keyframe", tick, gap)
		}
	}
	if h.Start() != 0 || h.Bookmarked() != 100 || h.Landing(100) != 100 {
		t.Errorf("the start is %d, and the bookmark %d", h.Start(), h.Bookmarked())
	}
	seek(t, h, 50)
	if must(t, h.Apply(sim.Stop{Units: squad})); h.Bookmarked() != 0 {
		t.Error("the bookmark outlived its branch")
	}
}

func TestAForkSharesThePastAndNotTheFuture(t *testing.T) {
	h := New(newWorld(t), plenty)
	hashes := play(t, h, script, 150)
	seek(t, h, 40)
	twin, err := sim.New(sim.Config{From: h.world.Snapshot(), Threads: 1})
	must(t, err)
	fork := h.Fork(twin)
	if seek(t, fork, 120) != hashes[120] || seek(t, fork, 10) != hashes[10] {
		t.Error("the fork differs before it was changed")
	}
	must(t, fork.Apply(sim.Stop{Units: squad}))
	if seek(t, fork, 120) == hashes[120] || seek(t, h, 120) != hashes[120] {
		t.Error("an order to the fork should change it alone")
	}
}
