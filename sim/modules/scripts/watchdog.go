package scripts

import (
	"fmt"
	"math/bits"

	"go.starlark.net/starlark"

	"github.com/throng-sim/throng/sim/modules/scripts/internal/sandbox"
)

const (
	window      = 20 // runs, and ticks with a run, that the watchdog remembers
	mostStrikes = 10 // of those that are over budget, at which it stops the script
	cutOff      = 10 // times its budget, at which a run or a tick is cut short
)

// What built-ins cost, in steps. They follow roughly the time that each takes against a step of the interpreter.
const (
	runCost     = 20
	queryCost   = 10  // and one for each unit that is looked at
	recordCost  = 10  // for each unit that is returned
	commandCost = 500 // an order may start a flow field
	elementCost = 10  // for each unit, place or other element in a command
	cellsInStep = 2   // of a route's search, or of painted ground
)

// budget is the steps that a script may take before it is warned.
type budget struct{ run, tick int }

// watch is what the watchdog remembers of a script.
type watch struct {
	Runs, Ticks uint32 // a bit for each of the last, set if it was over budget; the newest is the lowest
	Tick, Steps int    // the last tick with a run, and the steps taken in it
	Warning     string // "" while no bit is set
}

// allowance returns the steps after which a run that starts now is cut off.
func (w *watch) allowance(tick int, b budget) int {
	if tick != w.Tick {
		w.Tick, w.Steps, w.Ticks = tick, 0, shift(w.Ticks)
	}
	return max(1, min(cutOff*b.run, cutOff*b.tick-w.Steps))
}

func shift(strikes uint32) uint32 { return strikes << 1 & (1<<window - 1) }

func (r *runner) charge(steps int) error { return sandbox.Charge(r.box.Thread, steps, 1) }

// judge notes a run that has ended. It warns at the first strike in the window, and fails at too many.
func (r *runner) judge(f *starlark.Function, b budget) error {
	s, steps := r.script(), int(r.box.Thread.Steps)
	w, excess := &s.Watch, ""
	w.Runs = shift(w.Runs)
	if w.Steps += steps; w.Steps > b.tick {
		w.Ticks, excess = w.Ticks|1, fmt.Sprintf("%d steps in a tick, over scripts.tick_steps = %d", w.Steps, b.tick)
	}
	if steps > b.run {
		w.Runs, excess = w.Runs|1, fmt.Sprintf("%d steps in a run, over scripts.run_steps = %d", steps, b.run)
	}
	switch strikes := max(bits.OnesCount32(w.Runs), bits.OnesCount32(w.Ticks)); {
	case strikes >= mostStrikes:
		return fmt.Errorf("it was over budget %d times out of %d, last with %s", strikes, window, excess)
	case strikes == 0:
		w.Warning = ""
	case w.Warning == "":
		at := f.Position()
		w.Warning = clip(fmt.Sprintf("the script %s is slow: %s:%d: %s took %s", s.Name, at.Filename(), at.Line, f.Name(), excess))
		r.tell(warned, w.Warning)
	}
	return nil
}
