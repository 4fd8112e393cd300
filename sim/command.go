package sim

import "image"

// Command is a change to a world; nothing else changes one. Commands are the types of this
// package that implement it, and those that embed ModuleCommand, passed by value.
// Orders pass over ids of units that are gone.
type Command interface {
	// check refuses what could never be carried out in the world, whatever its state.
	check(w *World) error
	// apply carries out a command that has passed check, or changes nothing and says why.
	apply(w *World) error
}

// DefineType adds a unit type. If the name is taken, it changes that type and all its units.
type DefineType struct {
	Type UnitType
}

// Spawn adds a unit at each position, with ids that count up from View.NextID.
// A unit that is placed in a wall walks out of it.
type Spawn struct {
	Type      string
	Team      int // 0 to 255
	Positions []Vec
	PerTick   int // if not 0, so many are added in each tick until all are there
}

// Remove takes units out of the world.
type Remove struct {
	Units   []ID
	PerTick int // if not 0, so many are taken out in each tick until all are gone
}

// Resize gives units a radius of their own.
type Resize struct {
	Units  []ID
	Radius float64
}

// Formation is the shape in which a group stands at its goal.
type Formation uint8

// The formations.
const (
	Blob        Formation = iota // a slot for each unit on the free ground nearest to the goal
	NoFormation                  // no slots: each presses on until it makes no progress
	BoxShape                     // ranks and files, square to the direction of travel
	LineShape                    // ranks along Move.Span
	KeepShape                    // as the units stand now
)

var formationNames = [...]string{"blob", "none", "box", "line", "keep"}

// String returns the word that scene files use.
func (f Formation) String() string { return formationNames[f] }

// Move orders units to gather at a point.
type Move struct {
	Units     []ID
	To        Vec
	Formation Formation
	Span      Vec  // of a line, from one end to the other with To in the middle; zero means one rank across the way
	Together  bool // all go at the speed of the slowest
	Queue     bool // start when the orders given before are done
}

// Shift orders each unit to its own position plus an offset.
type Shift struct {
	Units []ID
	By    Vec
	Queue bool
}

// MoveEach orders each unit to a goal of its own, which is never swapped.
type MoveEach struct {
	Units []ID
	Goals []Vec // one for each unit
	Queue bool
}

// Patrol orders units to and fro between where they are and a point, until their next order.
type Patrol struct {
	Units []ID
	To    Vec
	Queue bool
}

// Follow orders units to keep up with another, until their next order, its removal, or their team loses sight of it.
type Follow struct {
	Units  []ID
	Leader ID
}

// Steer sets the preferred velocity of units directly, until their next order. They still avoid and collide.
type Steer struct {
	Units    []ID
	Velocity Vec
}

// Stop ends the orders of units. They stay where they come to rest, and step aside for others.
type Stop struct {
	Units []ID
}

// Hold makes units stand their ground: nothing pushes them until their next order.
type Hold struct {
	Units []ID
}

// Push adds to the velocity of units, which then slow down at their own rate. It does not move one that holds its ground.
type Push struct {
	Units    []ID
	Velocity Vec // at most 50 cells a second along each axis
}

const hardestPush = 50

// Paint covers cells with ground. Units under a new wall leave it on their own side.
type Paint struct {
	Area   image.Rectangle
	Ground Ground
}

// Set changes a setting.
type Set struct {
	Name, Value string
}
