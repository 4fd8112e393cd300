package runner

import (
	"github.com/throng-sim/throng/sim"
)

// Observe makes the camera an observer of a part of the world or, with the zero box, none. The world hears of a move just
// before its next step, so a flight over a paused world costs one command at most.
func (r *Runner) Observe(screen sim.Box) {
	r.request(func(l *loop) {
		switched := (screen == sim.Box{}) != (l.screen == sim.Box{})
		if l.screen = screen; switched && l.substep == 0 && !l.seeking {
			l.moveObserver()
		}
	})
}

// repeating reports whether the next step has been taken before, here or where a replay was recorded.
func (l *loop) repeating() bool { return l.sides[0].world.Tick() < l.sides[0].history.End() }

// moveObserver leaves the past alone: there the recorded observers rule, and a command would start a branch.
// A server hears of the camera from its client.
func (l *loop) moveObserver() {
	if l.remote != nil || l.repeating() {
		return
	}
	for _, s := range l.sides {
		if c := l.camera.Command(s.world.View, l.screen); c != nil {
			l.fail(s.history.Apply(c))
		}
	}
}
