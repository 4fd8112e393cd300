package sim_test

import (
	"fmt"
	"image"
	"runtime"
	"testing"

	"github.com/throng-sim/throng/sim"
)

func TestTheSteadyStepAllocatesNothing(t *testing.T) {
	scenes := map[string]func(t *testing.T, threads int) *stage{
		"marching": func(t *testing.T, threads int) *stage {
			s := open(t, sim.Config{Map: field(t, 300, 64), Threads: threads})
			s.do(sim.Move{Units: s.spawn(soldier, ranks(at(4, 7), 50, 50)...), To: at(260, 32)})
			return s
		},
		// Rerouting round a jam makes a new plan, which allocates as an order does.
		"crossing among walls": func(t *testing.T, threads int) *stage {
			walls := []image.Rectangle{image.Rect(99, 0, 101, 12), image.Rect(99, 30, 101, 34), image.Rect(99, 52, 101, 64)}
			s := open(t, sim.Config{Map: field(t, 200, 64, walls...), Threads: threads}, "nav.congestion=0")
			s.do(sim.Move{Units: s.spawn(soldier, ranks(at(66, 12), 30, 40)...), To: at(175, 32)})
			s.do(sim.Move{Units: s.spawn(soldier, ranks(at(105, 12), 30, 40)...), To: at(25, 32)})
			return s
		},
	}
	for name, scene := range scenes {
		for _, threads := range []int{1, 2} {
			t.Run(fmt.Sprintf("%s/%d", name, threads), func(t *testing.T) {
				s := scene(t, threads)
				s.run(200)
				const ticks = 60
				allocating := 0
				for range ticks {
					if allocations(s.Step) > 0 {
						allocating++
					}
				}
				if allocating > 0 || s.Census().Moving < 2000 {
					t.Errorf("%d of %d steps allocated; %+v", allocating, ticks, s.Census())
				}
			})
		}
	}
}

// allocations is testing.AllocsPerRun for one call, without its warm-up and its limit of one CPU.
func allocations(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs
}
