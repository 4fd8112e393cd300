package tune

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/throng-sim/throng/internal/timing"
	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/scene"
)

// Options say how the trials of a plan are run.
type Options struct {
	From   int        // the tick of the start state, which the scene reaches with its own settings
	Ticks  int        // in a run, at the scene's own rate; 0 for as long as its orders take
	Config sim.Config // the threads and the kernel
}

// Sweep is a plan and the state from which each of its runs starts.
type Sweep struct {
	plan        Plan
	config      sim.Config
	ticks, rate int
	identity    Identity
}

// NewSweep takes the snapshot that all runs start from.
func NewSweep(ctx context.Context, s *scene.Scene, p Plan, o Options) (*Sweep, error) {
	for _, name := range p.Names {
		if info, _ := findSetting(name); info.Module != "" && !s.Uses(info.Module) {
			return nil, fmt.Errorf("%s changes nothing, for the module %s is not on", name, info.Module)
		}
	}
	digest, err := digestScene(s, p.Names)
	if err != nil {
		return nil, err
	}
	world, err := s.NewWorld(o.Config)
	if err != nil {
		return nil, err
	}
	defer world.Close()
	for world.Tick() < o.From && ctx.Err() == nil {
		world.Step()
	}
	w := &Sweep{plan: p, config: o.Config, ticks: o.Ticks, rate: world.TickRate()}
	w.config.From = world.Snapshot()
	start := world.Hash()
	if w.ticks == 0 {
		w.ticks = pilot(ctx, world)
	}
	w.identity = Identity{sim.Version, digest, digestSweep(start, w.rate, w.ticks, p), len(p.Trials)}
	return w, ctx.Err()
}

// pilot steps until every order is done, and returns that many ticks with some to spare for slower settings.
func pilot(ctx context.Context, world *sim.World) int {
	const shortest, longest = 5, 60 // seconds
	first, last := world.Tick(), 0
	for _, s := range world.AppendScheduled(nil) {
		last = s.Tick
	}
	for ctx.Err() == nil && world.Tick()-first < longest*world.TickRate() && (world.Tick() <= last || world.Census().Moving > 0) {
		world.Step()
	}
	return min(max((world.Tick()-first)*5/4, shortest*world.TickRate()), longest*world.TickRate())
}

// Ticks returns the length of a run.
func (w *Sweep) Ticks() int { return w.ticks }

// NewTable returns a table of this sweep with no rows.
func (w *Sweep) NewTable() *Table { return &Table{Identity: w.identity, Names: w.plan.Names} }

// Pending returns the trials that are still to be run, in order, for each of a shard to have had some rounds.
// Every other round goes backward, so that a machine that warms up or slows down favours no trial.
func (w *Sweep) Pending(t *Table, shard Shard, rounds int) (runs []int) {
	trials := shard.trials(len(w.plan.Trials))
	for round := range rounds {
		for _, n := range trials {
			if row, _ := t.Row(n); row.Rounds <= round {
				runs = append(runs, n)
			}
		}
		slices.Reverse(trials)
	}
	return runs
}

// Run runs a trial once, and enters it in the table. Later rounds only time it, since all else repeats exactly.
func (w *Sweep) Run(ctx context.Context, t *Table, trial int) error {
	old, timed := t.Row(trial)
	row, err := w.measure(ctx, trial, !timed)
	if err != nil {
		return err
	}
	if timed {
		if row.Hash != old.Hash {
			return fmt.Errorf("trial %d ended on the hash %s, and earlier on %s; 'throng validate' finds where runs part", trial, row.Hash, old.Hash)
		}
		row.Quality, row.Rounds, row.SlowestMS = old.Quality, old.Rounds+1, max(old.SlowestMS, row.SlowestMS)
		if old.TickMS < row.TickMS { // A busy machine only ever adds time.
			row.Timing = old.Timing
		}
	}
	t.put(row)
	return nil
}

func (w *Sweep) measure(ctx context.Context, trial int, judged bool) (Row, error) {
	world, err := sim.New(w.config)
	if err != nil {
		return Row{}, err
	}
	defer world.Close()
	row := Row{Trial: trial, Values: w.plan.Trials[trial-1], Rounds: 1}
	for i, name := range w.plan.Names {
		if err := world.Apply(sim.Set{Name: name, Value: row.Values[i]}); err != nil {
			return Row{}, err
		}
	}
	row.Ticks = max(1, int(int64(w.ticks)*int64(world.TickRate())/int64(w.rate))) // the same seconds at any rate
	for _, s := range world.AppendScheduled(nil) {
		if after := s.Tick - world.Tick(); after >= row.Ticks && after < w.ticks {
			return Row{}, fmt.Errorf("trial %d: at %d ticks a second it would end before the scene's command of tick %d", trial, world.TickRate(), s.Tick)
		}
	}
	runtime.GC() // The last run's garbage is not this one's cost.

	var times timing.Histogram
	var crowd gauge
	for range row.Ticks {
		if ctx.Err() != nil {
			return Row{}, ctx.Err()
		}
		start := time.Now()
		world.Step()
		times.Add(time.Since(start))
		if judged {
			crowd.observe(world.View)
		}
	}
	ms := func(d time.Duration) float64 { return rounded(float64(d) / float64(time.Millisecond)) }
	row.Timing = Timing{ms(times.Mean()), ms(times.Percentile(99)), world.Kernel(), world.Threads()}
	row.SlowestMS, row.Hash = row.TickMS, fmt.Sprintf("%016x", world.Hash())
	if judged {
		row.Quality = crowd.quality(world.TickRate())
	}
	return row, nil
}

// gauge sums up how a crowd moves.
type gauge struct {
	ticks, ordered, late int
	waited               int64 // ticks, summed over the units
	overlap, deepest     float64
}

func (g *gauge) observe(v sim.View) {
	_, deepest := v.Overlap()
	g.ticks, g.overlap, g.deepest = g.ticks+1, g.overlap+deepest, max(g.deepest, deepest)
	census := v.Census()
	g.late = census.Moving + census.Unreachable // Giving up must not pass for arriving early.
	g.waited, g.ordered = g.waited+int64(g.late), max(g.ordered, g.late+census.Arrived)
}

func (g *gauge) quality(rate int) Quality {
	return Quality{
		Overlap: rounded(100 * g.overlap / float64(g.ticks)), MaxOverlap: rounded(100 * g.deepest),
		Arrival: rounded(float64(g.waited) / float64(rate) / float64(max(g.ordered, 1))), NotArrived: g.late,
	}
}

// rounded keeps the digits that a table is written with, so that one read back is ranked the same.
func rounded(x float64) float64 { return math.Round(x*1e5) / 1e5 }
