// Package modules holds the words that the built-in gameplay modules share: the events and capabilities through
// which they meet. Each module is a package below this one, and none imports another.
// Importing a module registers it, and importing [github.com/throng-sim/throng/sim/modules/all] registers all of them.
package modules

import "github.com/throng-sim/throng/sim"

// The events that one module emits and others may hear.
const (
	// Harm asks that Unit lose Amount of its health, or regain it if that is negative. Other is to blame.
	// With no module that keeps health, nothing comes of it.
	Harm sim.EventKind = "harm"
	// Hit says that Unit has lost Amount of its health to Other.
	Hit sim.EventKind = "hit"
	// Died says that Unit was killed by Other. It has been removed by the time that this is heard.
	Died sim.EventKind = "died"
	// Captured says that Team has taken the point named Text.
	Captured sim.EventKind = "captured"
	// Produced says that the building Other has made Unit.
	Produced sim.EventKind = "produced"
	// StanceChanged says that the answers of Hostile or Allied may have changed.
	StanceChanged sim.EventKind = "stance"
)

// Teams is two teams.
type Teams struct{ A, B int }

// Hostile is whether two teams fight. Unless a module says otherwise, any two do.
var Hostile = sim.Capability[Teams, bool]{Name: "hostile", Fallback: func(t Teams) bool { return t.A != t.B }}

// Allied is whether two teams share their sight and their auras. Unless a module says otherwise, no two do.
var Allied = sim.Capability[Teams, bool]{Name: "allied", Fallback: func(t Teams) bool { return t.A == t.B }}

// Yield is what the land that a team holds brings in, each second. Unless a module says otherwise, nothing.
var Yield = sim.Capability[int, float64]{Name: "yield", Fallback: func(int) float64 { return 0 }}

// Funds is what a team has to spend. Unless a module says otherwise, nothing.
var Funds = sim.Capability[int, float64]{Name: "funds", Fallback: func(int) float64 { return 0 }}

// Health is what a unit has left. Unless a module says otherwise, it is 0 for all: they cannot be hurt.
var Health = sim.Capability[sim.ID, float64]{Name: "health", Fallback: func(sim.ID) float64 { return 0 }}

// Sheltered is whether nothing at a place can be hurt or knocked about. Unless a module says otherwise, no place is.
var Sheltered = sim.Capability[sim.Vec, bool]{Name: "sheltered", Fallback: func(sim.Vec) bool { return false }}

// Advance returns the order with which units go to a place and fight what they meet.
// Unless a module says otherwise, it is the move itself.
var Advance = sim.Capability[sim.Move, sim.Command]{Name: "advance", Fallback: func(m sim.Move) sim.Command { return m }}
