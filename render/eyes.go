package render

import (
	"slices"

	"github.com/throng-sim/throng/sim"
)

// window is all that a frame learns of where things are. A sim.View shows everything through it, and a sim.TeamView its share.
type window interface {
	AppendUnits([]sim.Unit) []sim.Unit
	AppendItems([]sim.Item) []sim.Item
	AppendMarks([]sim.Mark) []sim.Mark
	Terrain() sim.Terrain
}

// Remote is what a server has sent to a client whose world holds units but runs no modules. Capture copies it.
type Remote struct {
	Marks []sim.Mark // added to the world's own; they name units by their ids in that world
	Sight *sim.Sight // outside which the ground is shaded; nil for no fog. It hides no unit.

	Smooth func([]sim.Unit) // if not nil, shifts where the units are shown, so that a correction is no jump
}

// copySight returns a sight that is safe from the module that goes on writing to the original.
func copySight(s sim.Sight) *sim.Sight {
	s.Bits = slices.Clone(s.Bits)
	return &s
}

// censusOf counts the units that a team sees, by what it knows of them.
func censusOf(units []sim.Unit) sim.Census {
	var orders [sim.Unreachable + 1]int
	census := sim.Census{Units: len(units)}
	for i := range units {
		orders[units[i].Order]++
		if activity := units[i].Activity; activity == sim.Frozen {
			census.Frozen++
		} else if activity == sim.Asleep {
			census.Asleep++
		}
	}
	census.Moving, census.Arrived, census.Unreachable = orders[sim.Moving], orders[sim.Arrived], orders[sim.Unreachable]
	return census
}
