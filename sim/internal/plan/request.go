package plan

import (
	"slices"

	"github.com/throng-sim/throng/sim/internal/flow"
	"github.com/throng-sim/throng/sim/internal/geom"
)

// Shape is how a group stands at its goal.
type Shape uint8

// The shapes.
const (
	Blob  Shape = iota // slots on the nearest free ground
	Press              // no slots: everyone heads for the point
	Box
	Line
	Keep
	Each // goals of their own
)

// Swaps reports whether the units of a shape may trade places.
func (s Shape) Swaps() bool { return s != Press && s != Each }

// Request is all that a plan depends on. It is never changed once it has been handed over.
type Request struct {
	Atlas   *flow.Atlas
	Jams    flow.Jams
	BFS     bool
	Spacing float32 // between slots, in diameters

	Shape   Shape
	To      geom.Point
	Span    geom.Vec // of a line
	Members []Member // by id
	Taken   []Disc   // where others stand or will

	// Earlier are the legs of the plan that the members follow now, if this is a revision of it.
	// Their places are kept as long as the ground allows.
	Earlier []Leg

	journey geom.Box // zero until it is first asked for, which is before the request is handed over
}

// Disc is the room that a unit takes.
type Disc struct {
	Centre geom.Point
	Radius float32
}

// Member is a unit under the order.
type Member struct {
	Disc
	Asked  geom.Point // its own goal, for Each
	Place  Place      // for a revision
	Flying bool
}

// Journey returns the box round the members and all that they may be sent to.
func (r *Request) Journey() geom.Box {
	if r.journey == (geom.Box{}) {
		r.journey = r.measureJourney()
	}
	return r.journey
}

func (r *Request) measureJourney() geom.Box {
	box := geom.Nowhere
	var radius float32
	for _, m := range r.Members {
		box, radius = box.Union(geom.Box{Min: m.Centre, Max: m.Centre}), max(radius, m.Radius)
		if r.Shape == Each {
			box = box.Union(geom.Box{Min: m.Asked, Max: m.Asked})
		}
	}
	if r.Shape != Each {
		box = box.Union(geom.Box{Min: r.To, Max: r.To})
	}
	return box.Grow(radius)
}

// Open reports that the journey is certainly over plain ground with no wall.
func (r *Request) Open() bool {
	return len(r.Jams) == 0 && r.Atlas.Terrain.Clear(r.Journey().Cells().Intersect(r.Atlas.Terrain.Bounds())) && r.Even()
}

// Even reports that no road or mud is near enough to the journey to make a detour pay.
func (r *Request) Even() bool {
	cells := r.Journey().Cells()
	return r.Atlas.Terrain.Even(cells.Inset(-max(cells.Dx(), cells.Dy()) / 2))
}

// Work estimates how many nodes of a field a request will cost. It decides when the plan is published,
// so it must depend on the request alone.
func (r *Request) Work() int {
	const perSlot, perLine, membersPerNode = 8, 2, 4
	work := perSlot * len(r.Members)
	switch open := r.Open(); {
	case open && r.Shape.Swaps():
		return work
	case open:
		return len(r.Members) / membersPerNode
	case !r.Shape.Swaps():
		work = perLine * len(r.Members)
	}
	journey, bounds := r.Journey().Cells(), r.Atlas.Terrain.Bounds()
	reach := max(journey.Dx(), journey.Dy())
	cells := min(2*reach, bounds.Dx()) * min(2*reach, bounds.Dy())
	const perCellLabelled, fieldsForOwnGoals = 32, 4
	if r.Shape == Each {
		cells *= min(len(r.Members), fieldsForOwnGoals)
	}
	cells += bounds.Dx() * bounds.Dy() / perCellLabelled
	if slices.ContainsFunc(r.Members, func(m Member) bool { return !m.Flying && flow.ClassOf(m.Radius) > 1 }) {
		cells *= 4
	}
	return work + cells
}
