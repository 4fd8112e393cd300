package runner

import (
	"fmt"
	"log"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/throng-sim/throng/game/internal/itinerary"
	"github.com/throng-sim/throng/render"
	"github.com/throng-sim/throng/sim"
)

const (
	// burst is how long due ticks run back to back before a frame is captured: no screen would show more of them.
	burst = 8 * time.Millisecond
	// rest is the least pause between bursts. In a browser one thread also draws, and only a real wait lets it.
	rest = time.Millisecond
)

// loop is the state of the runner's goroutine.
type loop struct {
	runner   *Runner
	world    World
	view     sim.View
	capturer render.Capturer
	routes   itinerary.Book
	pace     Pace
	clock    clock
	meter    meter
	closed   bool

	stepped  bool      // since the last report
	lastStep time.Time // when the last report with a step in it was made
	span     time.Duration
}

func (l *loop) run() {
	defer l.world.Close()
	defer l.survive()
	timer := time.NewTimer(rest)
	for {
		select {
		case <-timer.C:
		case <-l.runner.wake:
		}
		requests := take(&l.runner.lock, &l.runner.requests)
		for _, do := range requests {
			if do(l); l.closed {
				return
			}
		}
		l.stepWhileDue()
		if l.stepped || len(requests) > 0 {
			l.publish()
		}
		if timer.Stop(); !l.pace.Paused {
			timer.Reset(max(time.Until(l.clock.due), rest))
		}
	}
}

// survive turns a fault in the simulation into an error, so that the window stays open on the last good frame.
func (l *loop) survive() {
	if fault := recover(); fault != nil {
		log.Printf("the simulation failed: %v\n%s", fault, debug.Stack())
		l.runner.fail(fmt.Errorf("the simulation failed and has stopped; open a scene to go on: %v", fault))
	}
}

func (l *loop) setPace(p Pace) {
	now := time.Now()
	if l.pace.Paused || l.clock.due.IsZero() {
		l.clock.restart(now)
	}
	l.pace = p
	l.meter.restart(now)
}

func (l *loop) stepWhileDue() {
	start := time.Now()
	l.clock.setRate(float64(l.view.TickRate())*l.pace.Speed, start)
	for now := start; !l.pace.Paused && !now.Before(l.clock.due) && now.Sub(start) < burst; {
		l.step()
		now = time.Now()
		l.clock.ticked(now)
	}
}

func (l *loop) step() {
	start := time.Now()
	l.world.Step()
	end := time.Now()
	l.meter.add(end.Sub(start), end)
	l.stepped = true
}

func slotSpacing(v sim.View) float64 {
	spacing, _ := strconv.ParseFloat(v.Settings().Get("nav.slot_spacing"), 64) // a setting's own text always parses
	return spacing
}

func (l *loop) publish() {
	r := &Report{Frame: l.capturer.Capture(l.view), TickTime: l.meter.tickTime, Threads: l.view.Threads(), Kernel: l.view.Kernel()}
	r.Routes, r.SlotSpacing = l.routes.Update(l.view), slotSpacing(l.view)
	const keptUp = 0.85 // of the pace; a half second holds few ticks, so the measure is coarse
	achieved := l.meter.rate / float64(l.view.TickRate())
	if !l.pace.Paused && achieved > 0 && achieved < keptUp*l.pace.Speed {
		r.Achieved = achieved
	}
	if l.stepped {
		l.stepped, l.lastStep, l.span = false, time.Now(), l.clock.period
		if r.Achieved > 0 {
			l.span = time.Duration(float64(time.Second) / l.meter.rate)
		}
	}
	r.stepped, r.span = l.lastStep, l.span
	l.runner.report.Store(r)
}
