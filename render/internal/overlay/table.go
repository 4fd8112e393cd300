package overlay

import "slices"

// Flow names the overlay of a direction field.
const Flow = "flow"

// Kind is an overlay as it is offered.
type Kind struct {
	Name, Title, Key, Group, Help string

	wash bool // it colours an area, and would hide another that does
}

// Table holds every overlay.
var Table = []Kind{
	{Name: "cost", Title: "Cost field", Key: "C", Group: "Routes", wash: true,
		Help: "What it costs to cross each place, jams included"},
	{Name: "integration", Title: "Integration field", Key: "I", Group: "Routes", wash: true,
		Help: "The cost of the way from each place to the goal"},
	{Name: Flow, Title: "Direction field", Key: "F", Group: "Routes",
		Help: "The way to the goal from each place"},
	{Name: "slots", Title: "Slots", Key: "Digit1", Group: "Routes",
		Help: "The place that each unit is to take at its goal"},
	{Name: "contacts", Title: "Contact pairs", Key: "Digit2", Group: "Units",
		Help: "Candidate pairs by state, with the normals of those that push"},
	{Name: "guards", Title: "Guard bounds", Key: "Digit3", Group: "Units",
		Help: "Guard bounds and envelopes, and dirty units by cause"},
	{Name: "velocities", Title: "Velocities", Key: "Digit4", Group: "Units",
		Help: "Preferred against actual velocity"},
	{Name: "islands", Title: "Islands and sleep", Key: "Digit5", Group: "Units",
		Help: "Groups of units that touch, and who is asleep"},
	{Name: "density", Title: "Density", Key: "Digit6", Group: "Heat maps", wash: true,
		Help: "The share of the ground that units cover"},
	{Name: "pressure", Title: "Pressure", Key: "Digit7", Group: "Heat maps", wash: true,
		Help: "How hard its neighbours press on each unit"},
	{Name: "correction", Title: "Correction", Key: "Digit8", Group: "Heat maps", wash: true,
		Help: "How far contacts and walls have moved each unit in the tick"},
	{Name: "risk", Title: "Escape risk", Key: "Digit9", Group: "Heat maps", wash: true,
		Help: "How soon each unit will leave its guard bound"},
}

func find(name string) *Kind {
	if i := slices.IndexFunc(Table, func(k Kind) bool { return k.Name == name }); i >= 0 {
		return &Table[i]
	}
	return nil
}

// Washes reports whether an overlay colours an area. Two that do cannot be read together.
func Washes(name string) bool {
	k := find(name)
	return k != nil && k.wash
}
