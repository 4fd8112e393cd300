package scene

import (
	"slices"

	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/scene/internal/document"
)

const (
	// maxOrdered bounds the units in all of a scene's orders, for a world keeps the ids of each order.
	maxOrdered = 25 * sim.MaxUnits
	// maxSteer is the speed of the fastest type, in cells a second.
	maxSteer = 1000
	// maxTick is over two years at the usual rate, and leaves room in a world's clock for what is spread over ticks.
	maxTick = 2_000_000_000
)

// Each order has one verb. The options go with some verbs only.
var (
	verbs   = []string{"move", "shift", "goals", "patrol", "follow", "steer", "stop", "hold"}
	options = []string{"formation", "span", "together", "queue"}

	optionsOf = map[string][]string{"move": options, "shift": {"queue"}, "goals": {"queue"}, "patrol": {"queue"}}
)

func (r *reader) readOrders(list document.Value) {
	for table := range list.Items() {
		table.Allow(slices.Concat([]string{"tick", "group"}, verbs, options)...)
		order, units := r.readAddress(table)
		order.Command = r.readCommand(table, units)
		r.scene.Orders = append(r.scene.Orders, order)
	}
}

func (r *reader) readRemovals(list document.Value) {
	for table := range list.Items() {
		table.Allow("tick", "group", "per_tick")
		removal, units := r.readAddress(table)
		removal.Command = sim.Remove{Units: units, PerTick: table.Get("per_tick").Whole(1, sim.MaxUnits)}
		r.scene.Removals = append(r.scene.Removals, removal)
	}
}

// readAddress reads when a command is given and to whom. They must all be there by then.
func (r *reader) readAddress(table document.Value) (Order, []sim.ID) {
	group, tick := table.Need("group"), readTick(table)
	names, units := r.readAddressees(group)
	if r.ordered += len(units); r.ordered > maxOrdered {
		group.Fail("the scene's orders and removals add up to more than %d units", maxOrdered)
	}
	for _, name := range names {
		if last := r.groups[name].lastTick(); tick < last {
			table.Get("tick").Fail("must be %d or later, when the last unit of %.60q appears", last, name)
		}
	}
	return Order{Tick: tick, Groups: names}, units
}

// readAddressees reads the name of a group, or a list of names, and returns them with their units.
func (r *reader) readAddressees(v document.Value) (names []string, units []sim.ID) {
	if !v.IsList() {
		return []string{v.Text()}, lookUp(v, "group", r.members)
	}
	if v.Len() == 0 {
		v.Fail("needs at least one group")
	}
	listed := map[string]bool{}
	for name := range v.Items() {
		if listed[name.Text()] {
			name.Fail("%.60q is listed twice", name.Text())
		}
		listed[name.Text()] = true
		names, units = append(names, name.Text()), append(units, lookUp(name, "group", r.members)...)
	}
	return names, units
}

func readTick(table document.Value) int { return table.Get("tick").Whole(0, maxTick) }

func (r *reader) readCommand(order document.Value, units []sim.ID) sim.Command {
	verb, v := order.OneOf(verbs...)
	for _, key := range options {
		if option := order.Get(key); option.Present() && !slices.Contains(optionsOf[verb], key) {
			option.Fail("cannot be used together with %q", verb)
		}
	}
	if (verb == "stop" || verb == "hold") && !v.Bool() {
		v.Fail("must be true; leave the order out instead")
	}
	queue := order.Get("queue").Bool()
	switch verb {
	case "move":
		formation, span := readFormation(order)
		return sim.Move{Units: units, To: r.point(v), Formation: formation, Span: span, Together: order.Get("together").Bool(), Queue: queue}
	case "shift":
		return sim.Shift{Units: units, By: vector(v, sim.MaxMapSide), Queue: queue}
	case "goals":
		if v.Len() != len(units) {
			v.Fail("needs one goal for each of the group's %d units, not %d", len(units), v.Len())
		}
		return sim.MoveEach{Units: units, Goals: r.points(v), Queue: queue}
	case "patrol":
		return sim.Patrol{Units: units, To: r.point(v), Queue: queue}
	case "follow":
		return follow(units, r.leader(v, readTick(order)))
	case "steer":
		return sim.Steer{Units: units, Velocity: vector(v, maxSteer)}
	case "stop":
		return sim.Stop{Units: units}
	case "hold":
		return sim.Hold{Units: units}
	}
	return nil // The document has the fault.
}

// leader reads the name of a group that is there at a tick, and returns its first unit.
func (r *reader) leader(v document.Value, tick int) sim.ID {
	if first := r.groups[v.Text()].Tick; tick < first {
		v.Fail("%.60q does not appear until tick %d", v.Text(), first)
	}
	if units := lookUp(v, "group", r.members); len(units) > 0 {
		return units[0]
	}
	return sim.NoUnit
}

func readFormation(order document.Value) (formation sim.Formation, span sim.Vec) {
	if v := order.Get("formation"); v.Present() {
		formation = readWord(v, "formation", sim.KeepShape)
	}
	v := order.Get("span")
	if v.Present() && formation != sim.LineShape {
		v.Fail(`goes only with formation = "line"`)
	}
	return formation, vector(v, sim.MaxMapSide)
}

// follow leaves the leader out, who may be of the same group.
func follow(units []sim.ID, leader sim.ID) sim.Follow {
	return sim.Follow{Units: slices.DeleteFunc(slices.Clone(units), func(id sim.ID) bool { return id == leader }), Leader: leader}
}

// queued reports whether an order waits for the earlier ones.
func queued(order sim.Command) bool {
	switch c := order.(type) {
	case sim.Move:
		return c.Queue
	case sim.Shift:
		return c.Queue
	case sim.MoveEach:
		return c.Queue
	case sim.Patrol:
		return c.Queue
	}
	return false
}
