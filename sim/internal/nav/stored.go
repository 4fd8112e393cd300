package nav

import (
	"github.com/throng-sim/throng/sim/internal/flow"
	"github.com/throng-sim/throng/sim/internal/geom"
	"github.com/throng-sim/throng/sim/internal/plan"
	"github.com/throng-sim/throng/sim/internal/terrain"
)

// Stored is a State in the form in which it is saved. It has the inputs of fields and plans and not their
// values, which are worked out again. The names of its fields, at any depth, are in users' files.
type Stored struct {
	Ground  terrain.Patch
	Earlier []storedGround // that fields and plans were made for; a ground's number is its index plus 1
	Jams    flow.Jams
	Serial  int32
	Orders  []storedOrder
	Given   []storedCommand
	Queue   []storedCommand
	Pending []storedJob
	Exits   map[int32][]geom.Point
}

type storedGround struct{ Patches []terrain.Patch }

type storedCommand struct {
	Command Command
	Serial  int32
	Loop    bool
}

type storedOrder struct {
	Command                         storedCommand
	Legs                            []storedLeg
	Pace                            float32
	Journey, Places                 geom.Box
	Ground                          int
	Jams                            flow.Jams
	Planned, Used, Lost             int32
	Work                            int
	Even, Revising, Outdated, Short bool
}

type storedLeg struct {
	Class      flow.Class // 0 if it has no field
	Ground     int
	Goal       geom.Point
	Jams       flow.Jams
	BFS, Baked bool
	Spread     float32
}

type storedJob struct {
	Command      storedCommand
	IDs          []int32
	Revises, Due int32
	Ground       int
	Jams         flow.Jams
	BFS          bool
	Spacing      float32
	To           geom.Point
	Members      []plan.Member
	Taken        []plan.Disc
	Earlier      []storedLeg
}

type storer struct {
	Stored
	now     *terrain.Terrain
	numbers map[*terrain.Terrain]int
}

// Store returns the state in the form in which it is saved.
func (s State) Store() Stored {
	now := s.atlas.Terrain
	w := storer{Stored{Ground: now.Cut(now.Bounds()), Jams: s.jams, Serial: s.serial, Exits: s.exits}, now, map[*terrain.Terrain]int{now: 0}}
	for _, o := range s.orders {
		stored := storedOrder{
			Command: storeCommand(o.Command), Legs: each(o.legs, w.leg), Pace: o.pace, Journey: o.journey, Places: o.places, Jams: o.jams,
			Planned: o.planned, Used: o.used, Lost: o.lost, Work: o.work, Even: o.even, Revising: o.revising, Outdated: o.outdated, Short: o.short,
		}
		if o.atlas != nil {
			stored.Ground = w.ground(o.atlas.Terrain)
		}
		w.Orders = append(w.Orders, stored)
	}
	w.Given, w.Queue = each(s.given, storeCommand), each(s.queue, storeCommand)
	for _, j := range s.pending {
		r := j.full()
		w.Pending = append(w.Pending, storedJob{
			storeCommand(j.command), j.ids, j.revises, j.due,
			w.ground(r.Atlas.Terrain), r.Jams, r.BFS, r.Spacing, r.To, r.Members, r.Taken, each(r.Earlier, w.leg),
		})
	}
	return w.Stored
}

// each converts the elements of a slice. Nil stays nil.
func each[T, U any](from []T, convert func(T) U) (to []U) {
	for _, item := range from {
		to = append(to, convert(item))
	}
	return to
}

func storeCommand(c Command) storedCommand { return storedCommand{c, c.serial, c.loop} }

func (w *storer) ground(t *terrain.Terrain) int {
	if _, known := w.numbers[t]; !known {
		w.Earlier = append(w.Earlier, storedGround{each(t.Changes(w.now), t.Cut)})
		w.numbers[t] = len(w.Earlier)
	}
	return w.numbers[t]
}

func (w *storer) leg(leg plan.Leg) storedLeg {
	if leg.Field == nil {
		return storedLeg{Spread: leg.Spread}
	}
	f := leg.Field
	return storedLeg{f.Costs.Class, w.ground(f.Costs.Terrain), f.Goal, f.Jams, f.BFS, leg.Baked, leg.Spread}
}

// Size returns about how many bytes the orders and their fields keep alive.
func (s State) Size() (bytes int) {
	for _, o := range s.orders {
		bytes += 4*len(o.Units) + 8*len(o.Goals)
		for _, leg := range o.legs {
			if leg.Field != nil && leg.Field.Baked() != nil {
				bytes += leg.Field.Baked().Size()
			}
		}
	}
	return bytes
}
