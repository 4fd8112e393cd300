package sim

import (
	"fmt"
	"math"
	"testing"
	"time"
)

// stopwatch sums the time of each phase.
type stopwatch struct {
	last time.Time
	by   [Settled + 1]time.Duration
}

func (s *stopwatch) Observe(done Phase, _ View) {
	now := time.Now()
	if done != Starting {
		s.by[done] += now.Sub(s.last)
	}
	s.last = now
}

// BenchmarkCacheModes sends a dense block to and fro, eight cells each way. Its two halves go
// opposite ways, so they part and run into each other in turn. One operation is a round trip.
func BenchmarkCacheModes(b *testing.B) {
	const leg = 60 // ticks
	for _, count := range []int{1000, 100000} {
		for _, mode := range []string{"none", "substep", "persistent"} {
			b.Run(fmt.Sprintf("units=%d/cache=%s", count, mode), func(b *testing.B) {
				side := int(math.Ceil(math.Sqrt(float64(count))))
				w := pipelineWorld(b, side+40, side+40, Config{Threads: 1}, append(cacheModes[mode], Set{"sleep.enabled", "false"},
					DefineType{UnitType{Name: "soldier", Radius: 0.4, Speed: 4}},
					Spawn{Type: "soldier", Positions: squareOf(Vec{20, 20}, side, 0.9)[:count]})...)
				var watch stopwatch
				var candidates, active, samples float64
				w.SetProbe(&watch)
				for b.Loop() {
					for _, by := range []float64{8, -8} {
						applyEach(b, w, Shift{Units: idsFrom(0, count/2), By: Vec{Y: -by}}, Shift{Units: idsFrom(count/2, count/2), By: Vec{Y: by}})
						for tick := range leg {
							w.Step()
							if tick%10 == 5 {
								census := w.PairCensus()
								candidates, active, samples = candidates+float64(census.Candidates), active+float64(census.Active), samples+1
							}
						}
					}
				}
				var whole time.Duration
				for _, d := range watch.by {
					whole += d
				}
				for name, d := range map[string]time.Duration{"search": watch.by[Searched], "classify": watch.by[Classified], "solve": watch.by[Solved], "whole": whole} {
					b.ReportMetric(d.Seconds()*1000/float64(w.Tick()), name+"-ms/tick")
				}
				b.ReportMetric(candidates/samples, "candidates")
				b.ReportMetric(active/samples, "active")
			})
		}
	}
}
