package bench

import (
	"time"

	"github.com/throng-sim/throng/internal/timing"
	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/scene"
)

// stopwatch is a sim.Probe that sums the time of each phase over many steps.
type stopwatch struct {
	sums [sim.Settled + 1]time.Duration
	last time.Time
}

func (s *stopwatch) Observe(done sim.Phase, v sim.View) {
	now := time.Now()
	if done == sim.Played && v.Played() == "" { // No module has run yet.
		done = sim.Settled
	}
	if done != sim.Starting {
		s.sums[done] += now.Sub(s.last)
	}
	s.last = now
}

func (s *stopwatch) means(ticks int) map[string]float64 {
	means := map[string]float64{}
	for phase := sim.Planned; phase <= sim.Settled; phase++ {
		means[phase.String()] = milliseconds(s.sums[phase]) / float64(ticks)
	}
	return means
}

// orderWatch times orders to the whole crowd, from when their tick was due to the end of the step in
// which the first unit has its route. An order that is overtaken counts until the later one takes effect.
type orderWatch struct {
	next    int
	waiting []time.Time
	delays  timing.Histogram
}

func (o *orderWatch) stepped(v sim.View, orders []scene.Order, due time.Time) {
	for ; o.next < len(orders) && orders[o.next].Tick < v.Tick(); o.next++ {
		o.waiting = append(o.waiting, due)
	}
	if detail, _ := v.Detail(0); detail.Doing != "waiting for its route" {
		o.flush()
	}
}

func (o *orderWatch) flush() {
	for _, given := range o.waiting {
		o.delays.Add(time.Since(given))
	}
	o.waiting = o.waiting[:0]
}

// summary counts an order that is still waiting by how long it has waited.
func (o *orderWatch) summary() Times {
	o.flush()
	return summarize(&o.delays)
}
