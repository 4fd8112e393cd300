// Package itinerary remembers where the user has sent units, so that the window can show what is still to come.
// A view tells only each unit's present goal; from that the package works out which waypoints are behind.
package itinerary

import (
	"math"
	"slices"

	"github.com/throng-sim/throng/game/internal/selection"
	"github.com/throng-sim/throng/sim"
)

// Kind is how a route ends.
type Kind int

// The kinds of route.
const (
	Direct Kind = iota // at its only stop
	Queued             // at the last of the stops that were queued
	Patrol             // never: it goes to and fro between Home and its last stop
	Follow             // never: its one stop is where the leader is
)

// Route is what lies ahead of some units. Its slices never change.
type Route struct {
	Kind  Kind
	Units selection.Set
	From  sim.Vec // the middle of the units
	Stops []sim.Vec
	Home  sim.Vec

	leader sim.ID
	busy   int // the last tick in which it was given a stop or had a unit on the move
}

// Book holds the routes of one world. The zero value is empty.
type Book struct{ routes []Route }

// Record takes note of a command that the world has accepted. Its units are in rising order.
func (b *Book) Record(v sim.View, command sim.Command) {
	switch c := command.(type) {
	case sim.Move:
		kind := Direct
		if c.Queue {
			kind = Queued
		}
		b.add(v, kind, c.Units, c.To, c.Queue)
	case sim.Patrol:
		b.add(v, Patrol, c.Units, c.To, c.Queue)
	case sim.Follow:
		b.release(c.Units)
		b.routes = append(b.routes, Route{Kind: Follow, Units: c.Units, leader: c.Leader})
	case sim.Stop:
		b.release(c.Units)
	case sim.Hold:
		b.release(c.Units)
	}
}

// release takes units off their routes, and returns the parts that they were on.
func (b *Book) release(units selection.Set) (parts []Route) {
	for i, r := range b.routes {
		if r.Units, b.routes[i].Units = r.Units.Split(units); len(r.Units) > 0 {
			parts = append(parts, r)
		}
	}
	return parts
}

func (b *Book) add(v sim.View, kind Kind, units selection.Set, to sim.Vec, queue bool) {
	for _, r := range b.release(units) {
		switch {
		case queue && r.Kind == Patrol: // the patrol goes on after the errand
			b.routes = append(b.routes, r)
		case queue && r.Kind != Follow:
			r.Kind, r.Home, r.busy = kind, r.Stops[len(r.Stops)-1], v.Tick()
			r.Stops = append(slices.Clip(r.Stops), to)
			b.routes = append(b.routes, r)
			_, units = units.Split(r.Units)
		}
	}
	home := survey(v, units).position
	b.routes = append(b.routes, Route{Kind: kind, Units: units, Stops: []sim.Vec{to}, Home: home, busy: v.Tick()})
}

// Update drops what has been done and returns a copy of the routes that are left.
func (b *Book) Update(v sim.View) []Route {
	left := b.routes[:0]
	for _, r := range b.routes {
		if r.advance(v) {
			left = append(left, r)
		}
	}
	b.routes = left
	return slices.Clone(left)
}

// advance brings a route up to date, and reports whether anything is left of it.
func (r *Route) advance(v sim.View) bool {
	group := survey(v, r.Units)
	if group.count == 0 {
		return false
	}
	r.From = group.position
	if r.Kind == Follow {
		leader, ok := v.Unit(r.leader)
		r.Stops = []sim.Vec{leader.Position}
		return ok
	}
	if group.moving {
		r.busy = v.Tick()
	}
	// Only a clear margin counts: until a new order is planned, the goals are those of an older one.
	for len(r.Stops) > 1 && distance(group.goal, r.Stops[1]) < distance(group.goal, r.Stops[0])/2 {
		r.Stops = r.Stops[1:]
	}
	return r.Kind == Patrol || v.Tick()-r.busy < v.TickRate()/2 // units may rest a moment between legs
}

// group is the mean of some units.
type group struct {
	position, goal sim.Vec
	count          int
	moving         bool
}

// survey looks at an even sample of units, so that an army costs no more than a squad.
func survey(v sim.View, units []sim.ID) (g group) {
	const most = 256
	for i := 0; i < len(units); i += 1 + len(units)/most {
		if u, ok := v.Unit(units[i]); ok {
			g.count++
			g.position, g.goal = toward(g.position, u.Position, g.count), toward(g.goal, u.Goal, g.count)
			g.moving = g.moving || u.Order == sim.Moving
		}
	}
	return g
}

// toward adds the nth value to a running mean.
func toward(mean, value sim.Vec, n int) sim.Vec {
	return sim.Vec{X: mean.X + (value.X-mean.X)/float64(n), Y: mean.Y + (value.Y-mean.Y)/float64(n)}
}

func distance(a, b sim.Vec) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }
