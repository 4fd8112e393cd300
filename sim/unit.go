package sim

import (
	"errors"

	"github.com/throng-sim/throng/sim/internal/limits"
)

// MaxUnits is the most units that a world holds at once.
const MaxUnits = 2_000_000

// MaxStack is the most units that one Spawn may put into a cell.
const MaxStack = 1000

// ID names a unit for life. Ids count from 0 in the order of spawning and are never used again.
type ID int32

// UnitType is what the units of one kind have in common.
type UnitType struct {
	Name     string
	Radius   float64 // cells, 0.05 to 16
	Speed    float64 // cells a second, 0 to 1000
	Accel    float64 // cells a second squared, 0.01 to 100000; 0 means five times the speed
	Mass     float64 // 0.001 to 1000000; 0 means in proportion to the area, 1 at a radius of 0.4
	TurnRate float64 // degrees a second, up to 3600; 0 means that it pivots at once
	Flying   bool    // it ignores walls, the ground and units that do not fly

	Boss         bool // it is stepped every tick wherever it is, and never freezes
	NeverFreezes bool
}

// Check returns an error that names the first field out of range, by its key in a scene file.
func (t UnitType) Check() error {
	if t.Name == "" {
		return errors.New("a unit type needs a name")
	}
	if err := checkName("name", t.Name); err != nil {
		return err
	}
	for _, f := range []struct {
		key                string
		value, least, most float64
		optional           bool
	}{
		{"radius", t.Radius, minRadius, maxRadius, false},
		{"speed", t.Speed, 0, maxSpeed, false},
		{"accel", t.Accel, 0.01, 1e5, true},
		{"mass", t.Mass, 0.001, 1e6, true},
		{"turn_rate", t.TurnRate, 1, 3600, true},
	} {
		if f.optional && f.value == 0 {
			continue
		}
		if err := checkRange(f.key, f.value, f.least, f.most); err != nil {
			return err
		}
	}
	return nil
}

const (
	minRadius, maxRadius = 0.05, 16
	maxSpeed             = 1000
)

func checkRange(key string, value, least, most float64) error {
	return limits.Range(key, value, least, most)
}

// OrderState is how far a unit has come with its order.
type OrderState uint8

// The states of an order.
const (
	NoOrder OrderState = iota
	Moving
	Arrived
	Unreachable // it has stopped as near as it can get
)

// String returns the word that traces use.
func (s OrderState) String() string {
	return [...]string{"none", "moving", "arrived", "unreachable"}[s]
}

// Activity says whether a unit is being stepped.
type Activity uint8

// The activities.
const (
	Awake Activity = iota
	Asleep
	Frozen // by the freezer or the load guard
)

// String returns the word that traces use.
func (a Activity) String() string { return [...]string{"awake", "asleep", "frozen"}[a] }

// Unit is a copy of what there is to see of one unit.
type Unit struct {
	ID       ID
	Type     int // an index into View.Types
	Team     int
	Position Vec
	Shown    Vec // where to draw it: Position, or on the way there if it is not stepped every tick
	Previous Vec // where it was shown a tick ago, for drawing between ticks
	Velocity Vec
	Facing   Vec // of length 1
	Goal     Vec // its slot, or the place that it keeps
	Radius   float64
	Order    OrderState
	Activity Activity
	Holding  bool // it holds its ground
	Diverted bool // a module moves it, and its order waits
	Anchored bool // it is a building
	Flying   bool
}
