package nav

import (
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/throng-sim/throng/sim/internal/geom"
	"github.com/throng-sim/throng/sim/internal/plan"
	"github.com/throng-sim/throng/sim/internal/tuning"
	"github.com/throng-sim/throng/sim/internal/units"
)

// job is a plan in the making. Its tick of publication is fixed when it starts, from the estimated work,
// and the step waits for it if need be; so how long it really takes never shows in the state.
type job struct {
	command Command
	ids     []int32 // of the request's members
	request *plan.Request
	revises int32 // the order of which it is a revision, or 0
	due     int32
	work    int
	full    func() *plan.Request // with the slots of earlier plans taken too
	result  func() *plan.Plan
}

func (j *job) prepare(claims []claim) {
	request := j.request
	full := sync.OnceValue(func() *plan.Request { return withClaims(request, claims) })
	j.full, j.result = full, sync.OnceValue(func() *plan.Plan { return plan.Make(full()) })
}

// nodesPerSecond is the pace of baking that publication allows for: half of what a slow core manages.
const nodesPerSecond = 2_500_000

// These keep a burst of plans from crowding the step off the CPUs. A new order never waits for a revision.
var planners, revisers = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1)), make(chan struct{}, 1)

// start notes a command for planning at the next step, when all of the tick's commands are known.
func (n *Navigator) start(c Command) {
	for _, row := range n.rows(c.Units) {
		n.minds[row].Awaiting++
	}
	n.given = append(n.given, c)
}

func (n *Navigator) launch() {
	for _, c := range n.given {
		j := job{command: n.resolve(c)}
		j.request = n.request(j.command)
		for i, row := range n.rows(c.Units) {
			if n.minds[row].Latest > c.serial {
				n.minds[row].Awaiting--
			} else {
				n.enlist(&j, i, row)
			}
		}
		n.submit(j)
	}
	clear(n.given)
	n.given = n.given[:0]
}

// resolve turns a command that is relative to the units or to a leader into one with fixed goals.
func (n *Navigator) resolve(c Command) Command {
	switch c.Kind {
	case Shift:
		c.Kind, c.Shape, c.Goals = Move, plan.Each, make([]geom.Point, len(c.Units))
		for i, row := range n.rows(c.Units) {
			from := n.units.Pos[row]
			if c.Queue {
				from = n.Goal(row)
			}
			c.Goals[i] = n.Ground().Confine(from.Add(c.To), 0)
		}
	case Patrol:
		c = n.beginPatrol(c)
	case Follow:
		c.Shape = plan.Press
		if row, ok := n.units.Row(c.Leader); ok {
			c.To = n.units.Pos[row]
		}
	}
	return c
}

func (n *Navigator) request(c Command) *plan.Request {
	return &plan.Request{
		Atlas: n.atlas, BFS: n.settings.Field == tuning.BFS8, Spacing: n.settings.SlotSpacing,
		Shape: c.Shape, To: c.To, Span: c.Span, Members: make([]plan.Member, 0, len(c.Units)),
	}
}

// enlist adds the ith unit of a job's command to its request.
func (n *Navigator) enlist(j *job, i, row int) {
	u, m := n.units, &n.minds[row]
	member := plan.Member{Disc: plan.Disc{Centre: u.Pos[row], Radius: u.Body[row].Radius}, Flying: u.Layer[row] == units.Air}
	if way := n.exits[u.ID[row]]; u.Traits[row].Ghost {
		member.Centre = way[len(way)-1]
	}
	if j.command.Shape == plan.Each {
		member.Asked = j.command.Goals[i]
	}
	member.Place = plan.Place{Goal: m.Goal, Leg: m.Leg, Unreachable: m.is(unreachable), Slotless: m.is(slotless)}
	j.ids, j.request.Members = append(j.ids, u.ID[row]), append(j.request.Members, member)
}

func (n *Navigator) submit(j job) {
	r := j.request
	if len(r.Members) == 0 {
		return
	}
	var claims []claim
	if r.Shape.Swaps() {
		near := surroundings(r)
		r.Taken, claims = n.takenIn(near, j.revises), n.claimsIn(near, j.ids)
	}
	r.Jams = n.jamsOn(r.Journey())
	j.work = r.Work()
	j.due = n.tick + n.delay(j)
	j.prepare(claims)
	if j.due > n.tick {
		bakers := planners
		if j.revises != 0 {
			bakers = revisers
		}
		go func() {
			bakers <- struct{}{}
			defer func() { <-bakers }()
			j.result()
		}()
	}
	n.pending = append(n.pending, j)
}

// delay returns the ticks until a job is published: enough for it and for those ahead of it, up to a limit.
// Earlier orders to the same units do not count, or each of a quick succession would be later than the last.
func (n *Navigator) delay(j job) int32 {
	const mostSeconds = 2
	rate, work := n.settings.TickRate, min(j.work, mostSeconds*nodesPerSecond)
	if work*rate < nodesPerSecond {
		return 0
	}
	for _, ahead := range n.pending {
		if _, shared := slices.BinarySearch(j.ids, ahead.ids[0]); !shared && (ahead.revises == 0 || j.revises != 0) {
			left := int(ahead.due-n.tick) * nodesPerSecond / rate
			work = min(work+min(ahead.work, left), mostSeconds*nodesPerSecond)
		}
	}
	return int32(work * rate / nodesPerSecond)
}

func (n *Navigator) deliver() {
	for _, j := range n.pending {
		switch {
		case j.due > n.tick:
		case j.revises == 0:
			n.begin(j)
		case n.orders[j.revises].serial == j.command.serial && n.orders[j.revises].revising:
			n.adopt(j.revises, j)
		}
	}
	n.pending = slices.DeleteFunc(n.pending, func(j job) bool { return j.due <= n.tick })
}

// begin makes an order of a job. A unit takes it even if it has been given another since, unless that
// one is already in effect; so orders in quick succession never hold it back.
func (n *Navigator) begin(j job) {
	index := n.open(order{Command: j.command, pace: math.MaxFloat32})
	for _, row := range n.rows(j.ids) {
		m := &n.minds[row]
		m.Awaiting--
		if m.Taken <= j.command.serial {
			n.join(row, index, j.command.serial)
			if o := &n.orders[index]; o.Together && n.units.Speed[row] > 0 {
				o.pace = min(o.pace, n.units.Speed[row])
			}
		}
	}
	n.adopt(index, j)
	n.closeIfEmpty(index)
}

// adopt gives an order the plan of a job.
func (n *Navigator) adopt(index int32, j job) {
	o, p, r := &n.orders[index], j.result(), j.request
	o.legs, o.atlas, o.jams, o.To = p.Legs, r.Atlas, r.Jams, r.To
	o.journey, o.even, o.work = r.Journey(), r.Even(), j.work
	o.planned, o.revising, o.short, o.lost = n.tick, false, false, 0
	o.places = geom.Nowhere
	for i, row := range n.rows(j.ids) {
		m, place := &n.minds[row], p.Places[i]
		if m.Order != index {
			continue
		}
		o.short, o.places = o.short || place.Unreachable, o.places.Union(geom.Around(place.Goal, 0))
		if p.Revised {
			// It may have swapped since the request was made, and then the line that was clear is not its own.
			m.set(direct, place.Clear && place.Goal == m.Goal)
			m.set(homing, false)
			m.set(remeasured, !place.Clear)
			continue
		}
		m.Goal, m.Leg, m.Flags = place.Goal, place.Leg, 0
		m.set(direct, place.Clear)
		m.set(unreachable, place.Unreachable)
		m.set(slotless, place.Slotless)
		n.setOut(row)
		n.wake(row)
	}
}
