package economy

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/internal/limits"
)

// Fund adds to a team's funds, or takes from them, down to nothing, if the amount is negative.
type Fund struct {
	sim.ModuleCommand
	Team   int
	Amount float64
}

// Build puts up a building for free. It is for scenes and scripts.
type Build struct {
	sim.ModuleCommand
	Type  string
	Team  int
	At    sim.Vec
	Makes string  // the unit type that it produces, or ""
	Rally sim.Vec // where those go; zero means that they stay
}

// Construct puts up a building that a team pays for, on ground that it sees. The type needs a cost and a footprint.
type Construct struct {
	sim.ModuleCommand
	Type string
	Team int
	At   sim.Vec
}

// Produce sets the unit type that buildings make, again and again; "" stops them. A player may ask only for a type with a cost.
type Produce struct {
	sim.ModuleCommand
	Units []sim.ID
	Type  string
}

// Rally sets where buildings send what they make. A move order to a building does the same.
type Rally struct {
	sim.ModuleCommand
	Units []sim.ID
	To    sim.Vec
}

// Check refuses a team or an amount that is out of range.
func (c Fund) Check(sim.View) error {
	return cmp.Or(limits.Team("team", c.Team), limits.Range("amount", c.Amount, -mostFunds, mostFunds))
}

// Check refuses a team that is out of range, and places off the map.
func (c Build) Check(v sim.View) error {
	return cmp.Or(limits.Team("team", c.Team), limits.Place(v.Bounds(), "at", c.At), limits.Place(v.Bounds(), "rally", c.Rally))
}

// Check refuses a team that is out of range, and a place off the map.
func (c Construct) Check(v sim.View) error { return Build{Team: c.Team, At: c.At}.Check(v) }

// Check refuses a place off the map.
func (c Rally) Check(v sim.View) error { return limits.Place(v.Bounds(), "to", c.To) }

// Permit lets a team build for itself where it sees every cell. So whatever else stands in the way is no secret.
func (c Construct) Permit(t sim.TeamView) error {
	side := t.TypeValue(c.Type, footprintHook)
	switch {
	case c.Team != t.Team():
		return fmt.Errorf("team %d cannot build for team %d", t.Team(), c.Team)
	case side < 1 || t.TypeValue(c.Type, costHook) == 0:
		return fmt.Errorf("%q is not a building that can be bought", c.Type)
	}
	site := siteAt(c.At, side)
	for cell := range cellsOf(site.Intersect(t.Terrain().Bounds())) {
		if !t.Sees(centreOf(cell)) {
			return errors.New("the site is not wholly in sight")
		}
	}
	return nil
}

// Permit lets a team make what has a cost.
func (c Produce) Permit(t sim.TeamView) error {
	if c.Type != "" && t.TypeValue(c.Type, costHook) == 0 {
		return fmt.Errorf("%q is not a unit that can be bought", c.Type)
	}
	return nil
}

// Permit lets any team give it.
func (Rally) Permit(sim.TeamView) error { return nil }

// Site returns the cells that the building would take if its type has a footprint of a side, for a preview.
func (c Construct) Site(side float64) image.Rectangle { return siteAt(c.At, side) }
