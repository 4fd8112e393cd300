// Package scene reads scenes and maps, and makes worlds of them.
//
// It touches files only through the [fs.FS] that it is given, so a game can load a scene from its own
// archive. The format is described in docs/scenes.md.
package scene

import (
	"fmt"

	"github.com/throng-sim/throng/sim"
)

// Scene is a world at tick 0 and what is to happen to it. It is plain data, and any number of worlds
// can be made from it.
type Scene struct {
	Title       string // the file's name, unless the scene has a title of its own
	Description string
	Map         *sim.Map
	Settings    sim.Settings
	Types       []sim.UnitType
	Groups      []Group // ids count from 0 through these
	Orders      []Order
	Edits       []Edit

	Observers      []Observer
	CameraObserves bool // a window should make its camera an observer too

	Expectations []Expectation
}

// Group is some units of one type and team, under the name by which orders address them.
type Group struct {
	Name      string
	Type      string
	Team      int
	Positions []sim.Vec
}

// Order is a command to some groups as one body, given at the start of the step from Tick to Tick+1.
type Order struct {
	Tick    int
	Groups  []string
	Command sim.Command // it holds the groups' ids
}

// Edit is a change to the ground, made before the orders of the same tick.
type Edit struct {
	Tick  int
	Paint sim.Paint
}

// GroupIDs returns the ids that a group's units have in a new world, or nil if there is no such group.
func (s *Scene) GroupIDs(name string) []sim.ID {
	first := 0
	for _, g := range s.Groups {
		if g.Name == name {
			ids := make([]sim.ID, len(g.Positions))
			for i := range ids {
				ids[i] = sim.ID(first + i)
			}
			return ids
		}
		first += len(g.Positions)
	}
	return nil
}

// NewWorld returns a world at tick 0, with the scene's units in place and its orders and edits
// scheduled. The scene's map and settings replace those of config. The caller closes the world.
func (s *Scene) NewWorld(config sim.Config) (*sim.World, error) {
	config.Map, config.Settings = s.Map, s.Settings
	world, err := sim.New(config)
	if err != nil {
		return nil, err
	}
	if err := s.populate(world); err != nil {
		world.Close()
		return nil, err
	}
	return world, nil
}

func (s *Scene) populate(world *sim.World) error {
	for _, t := range s.Types {
		if err := world.Apply(sim.DefineType{Type: t}); err != nil {
			return fmt.Errorf("type %q: %w", t.Name, err)
		}
	}
	for _, g := range s.Groups {
		if err := world.Apply(sim.Spawn{Type: g.Type, Team: g.Team, Positions: g.Positions}); err != nil {
			return fmt.Errorf("group %q: %w", g.Name, err)
		}
	}
	for _, o := range s.Observers {
		for tick, command := range o.commands {
			if err := world.Schedule(tick, command); err != nil {
				return fmt.Errorf("observer %d at tick %d: %w", o.ID, tick, err)
			}
		}
	}
	for _, e := range s.Edits {
		if err := world.Schedule(e.Tick, e.Paint); err != nil {
			return fmt.Errorf("edit at tick %d: %w", e.Tick, err)
		}
	}
	for _, o := range s.Orders {
		if err := world.Schedule(o.Tick, o.Command); err != nil {
			return fmt.Errorf("order to %q at tick %d: %w", o.Groups, o.Tick, err)
		}
	}
	return nil
}
