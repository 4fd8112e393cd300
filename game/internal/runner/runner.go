// Package runner steps a world in real time on a goroutine of its own, and publishes frames of it.
// The runner owns the world. None of its methods waits for a step, so a slow world never holds up the input.
package runner

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/throng-sim/throng/game/internal/itinerary"
	"github.com/throng-sim/throng/render"
	"github.com/throng-sim/throng/sim"
)

// World is what a runner needs of a *sim.World besides its view.
type World interface {
	Apply(sim.Command) error
	Step()
	Close()
}

// Pace is how time passes.
type Pace struct {
	Paused bool
	Speed  float64 // 1 is real time
}

// Report is a frame and how it came about. It never changes.
type Report struct {
	Frame    *render.Frame
	TickTime time.Duration // the mean of recent steps
	Achieved float64       // the speed really reached, if the world cannot keep its pace; or else 0
	Threads  int
	Kernel   string

	Routes      []itinerary.Route // of the orders that were submitted
	SlotSpacing float64           // in diameters

	stepped time.Time
	span    time.Duration // from then until the next frame is expected
}

// Blend returns how far through the frame's tick units should be drawn at a time, from 0 to 1.
func (r *Report) Blend(now time.Time) float64 {
	if r.span <= 0 {
		return 1
	}
	return min(max(float64(now.Sub(r.stepped))/float64(r.span), 0), 1)
}

// Runner is the handle on a running world.
type Runner struct {
	report atomic.Pointer[Report]
	wake   chan struct{}

	lock     sync.Mutex
	requests []func(*loop)
	errors   []error
}

// Start takes over a world and its view, and returns once the first frame is there.
func Start(world World, view sim.View, pace Pace) *Runner {
	r := &Runner{wake: make(chan struct{}, 1)}
	l := &loop{runner: r, world: world, view: view}
	l.setPace(pace)
	l.publish()
	go l.run()
	return r
}

// Report returns the latest frame.
func (r *Runner) Report() *Report { return r.report.Load() }

// Submit applies a command before the next step, or at once if the world is paused.
func (r *Runner) Submit(c sim.Command) {
	r.request(func(l *loop) {
		if err := l.world.Apply(c); err != nil {
			r.fail(err)
			return
		}
		l.routes.Record(l.view, c)
	})
}

// SetPace pauses, resumes or changes the speed.
func (r *Runner) SetPace(p Pace) { r.request(func(l *loop) { l.setPace(p) }) }

// Step advances the world by one tick.
func (r *Runner) Step() { r.request((*loop).step) }

// Watch says which overlays frames should hold, and about which units. The caller must not change the slices afterwards.
func (r *Runner) Watch(overlays []string, focus []sim.ID) {
	r.request(func(l *loop) { l.capturer.Overlays, l.capturer.Focus = overlays, focus })
}

// Close ends the goroutine and the world, once the step in hand is done.
func (r *Runner) Close() { r.request(func(l *loop) { l.closed = true }) }

// Errors returns what has gone wrong since the last call.
func (r *Runner) Errors() []error { return take(&r.lock, &r.errors) }

func (r *Runner) request(do func(*loop)) {
	r.lock.Lock()
	r.requests = append(r.requests, do)
	r.lock.Unlock()
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

func (r *Runner) fail(err error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.errors = append(r.errors, err)
}

func take[T any](lock *sync.Mutex, queue *[]T) []T {
	lock.Lock()
	defer lock.Unlock()
	taken := *queue
	*queue = nil
	return taken
}
