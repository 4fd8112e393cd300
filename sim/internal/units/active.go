package units

// Active is the part of the crowd that is stepped in a tick: the units whose Body.Step is not zero.
type Active struct {
	Blocks []int32 // that hold any of them, in rising order
	Count  int     // of units
	Slowed int     // of those, the ones that advance more than a BriefStep
}

// BriefStep is the most ticks that a unit can advance at once and still gain from keeping its pairs.
const BriefStep = 2
