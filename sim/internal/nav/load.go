package nav

import (
	"errors"
	"maps"
	"slices"

	"github.com/throng-sim/throng/sim/internal/flow"
	"github.com/throng-sim/throng/sim/internal/geom"
	"github.com/throng-sim/throng/sim/internal/plan"
	"github.com/throng-sim/throng/sim/internal/terrain"
)

// loader checks every number that a step would use as an index or a size, so that no file can make it panic.
type loader struct {
	atlases []*flow.Atlas
	around  geom.Box // the map, and as far off it as a point may be
	unsound bool
}

func (l *loader) need(holds bool) bool {
	l.unsound = l.unsound || !holds
	return holds
}

func (l *loader) near(points ...geom.Point) {
	l.need(len(points) == 0 || l.around.Contains(geom.Bound(points)))
}

// Load takes on a saved state, whose ground is loaded already, as are the units.
func (n *Navigator) Load(s Stored, ground *terrain.Terrain) error {
	const offMap = 64
	l := loader{atlases: []*flow.Atlas{flow.NewAtlas(ground)}, around: geom.BoxOf(ground.Bounds()).Grow(offMap)}
	for _, earlier := range s.Earlier {
		t, err := ground.Patched(earlier.Patches)
		if err != nil {
			return err
		}
		l.atlases = append(l.atlases, flow.NewAtlas(t))
	}
	n.State = State{
		atlas: l.atlases[0], jams: s.Jams, serial: s.Serial, orders: each(s.Orders, l.order),
		given: each(s.Given, l.command), queue: each(s.Queue, l.command), pending: each(s.Pending, l.job), exits: map[int32][]geom.Point{},
	}
	maps.Copy(n.exits, s.Exits)
	if l.need(len(n.orders) > 0 && n.orders[0].serial == 0 && n.orders[0].legs == nil) {
		n.checkMinds(&l)
	}
	if l.unsound {
		return errors.New("the orders contradict each other or the map")
	}
	return nil
}

func (n *Navigator) checkMinds(l *loader) {
	for row := range n.units.Rows {
		m := &n.minds[row]
		if !l.need(m.Order >= 0 && int(m.Order) < len(n.orders) && m.Phase <= holding) {
			return
		}
		o := &n.orders[m.Order]
		planned := m.Phase == travelling || m.Phase == parked || m.Phase == returning
		l.need(planned == (o.legs != nil) && (!planned || int(m.Leg) < len(o.legs)) && (m.Order == 0) == (o.serial == 0))
		way := n.exits[n.units.ID[row]]
		l.need(n.units.Traits[row].Ghost == (len(way) > 0))
		l.near(way...)
		l.near(m.Goal)
		if m.Order != 0 {
			o.members++
			_, listed := slices.BinarySearch(o.Units, n.units.ID[row])
			l.need(listed)
		}
	}
	for _, j := range n.pending {
		if l.need(j.revises >= 0 && int(j.revises) < len(n.orders)) && j.revises != 0 && n.orders[j.revises].serial == j.command.serial {
			for _, row := range n.rows(n.orders[j.revises].Units) {
				_, listed := slices.BinarySearch(j.ids, n.units.ID[row])
				l.need(listed || n.minds[row].Order != j.revises || !n.orders[j.revises].revising)
			}
		}
	}
}

func (l *loader) atlas(number int) *flow.Atlas {
	if !l.need(number >= 0 && number < len(l.atlases)) {
		number = 0
	}
	return l.atlases[number]
}

func (l *loader) command(s storedCommand) Command {
	c := s.Command
	c.serial, c.loop = s.Serial, s.Loop
	l.need(c.Kind <= Hold && c.Shape <= plan.Each && slices.IsSorted(c.Units) && c.Span.Len() <= 4*terrain.MaxSide)
	l.need(c.Shape != plan.Each || len(c.Goals) == len(c.Units))
	l.near(c.Goals...)
	l.target(c, c.To)
	return c
}

// target checks where a command leads. A shift has an offset there, and keeps it once its units have goals.
func (l *loader) target(c Command, to geom.Point) {
	if c.Kind == Shift || c.Shape == plan.Each {
		l.need(to.Cells().Len() <= 4*terrain.MaxSide)
	} else {
		l.near(to)
	}
}

func (l *loader) leg(s storedLeg) plan.Leg {
	const widestClass = 1024
	l.near(s.Goal)
	if !l.need(s.Class >= 0 && s.Class <= widestClass && s.Spread >= 0) || s.Class == 0 {
		return plan.Leg{Spread: s.Spread}
	}
	field := flow.NewField(flow.Inputs{Costs: l.atlas(s.Ground).CostsOf(s.Class), Goal: s.Goal, Jams: s.Jams, BFS: s.BFS})
	return plan.Leg{Field: field, Baked: s.Baked, Spread: s.Spread}
}

func (l *loader) order(s storedOrder) order {
	l.need(s.Pace >= 0 && s.Work >= 0)
	o := order{
		Command: l.command(s.Command), legs: each(s.Legs, l.leg), pace: s.Pace, journey: s.Journey, places: s.Places, even: s.Even,
		jams: s.Jams, planned: s.Planned, work: s.Work, revising: s.Revising, outdated: s.Outdated, short: s.Short, used: s.Used, lost: s.Lost,
	}
	if o.legs != nil { // An order that needs no plan, such as to steer, was made for no ground.
		o.atlas = l.atlas(s.Ground)
	}
	return o
}

func (l *loader) job(s storedJob) job {
	j := job{command: l.command(s.Command), ids: s.IDs, revises: s.Revises, due: s.Due}
	j.request = &plan.Request{
		Atlas: l.atlas(s.Ground), Jams: s.Jams, BFS: s.BFS, Spacing: s.Spacing, Shape: j.command.Shape, To: s.To, Span: j.command.Span,
		Members: s.Members, Taken: s.Taken, Earlier: each(s.Earlier, l.leg),
	}
	l.need(len(s.Members) > 0 && len(s.Members) == len(s.IDs) && slices.IsSorted(s.IDs) && s.Spacing >= 1 && s.Spacing <= 4 && j.command.serial != 0)
	l.target(j.command, s.To)
	disc := func(d plan.Disc) {
		l.near(d.Centre)
		l.need(d.Radius >= 0.04 && d.Radius <= 16)
	}
	for _, m := range s.Members {
		disc(m.Disc)
		l.near(m.Asked, m.Place.Goal)
		l.need(s.Earlier == nil || int(m.Place.Leg) < len(s.Earlier))
	}
	for _, d := range s.Taken {
		disc(d)
	}
	if !l.unsound {
		j.work = j.request.Work()
	}
	j.prepare(nil)
	return j
}
