// Package cull decides which things are drawn, and in how much detail: by the view, by their distance from an eye,
// and by the walls between. It owns the table of distances, and what it needs to remember for hysteresis.
package cull

import "math"

// Category is a kind of thing that has a distance of its own.
type Category uint8

// The categories.
const (
	Units Category = iota
	Bosses
	Items
	Projectiles
	Effects
	Other
	Categories // how many there are
)

// Table holds the distance in cells beyond which each category is culled.
var Table = [Categories]struct {
	Name     string
	Distance float64
}{
	Units:       {"units", 128},
	Bosses:      {"bosses", math.Inf(1)},
	Items:       {"items", 48},
	Projectiles: {"projectiles", 64},
	Effects:     {"effects", 40},
	Other:       {"other", 96},
}

// Hysteresis is how many cells past a border a thing must go to lose what it had within, so that none flickers.
const Hysteresis = 8

// Verdict is how much of a thing is drawn, or why nothing is.
type Verdict uint8

// The verdicts. Those up to TooFar are the bands of distance, from the eye outward.
const (
	Trimmed Verdict = iota // with its name, shadow and health bar, if the zoom leaves room for them
	Plain                  // its shape alone
	Point
	TooFar
	OutOfView
	Hidden // behind a wall
	verdicts
)

// Drawn reports whether anything of the thing is drawn.
func (v Verdict) Drawn() bool { return v < TooFar }

// bandEnds holds where each band ends, as a share of its category's distance.
var bandEnds = [TooFar]float64{Trimmed: 0.375, Plain: 0.75, Point: 1}

// Tally counts the things of a category.
type Tally struct{ Drawn, OutOfView, TooFar, Hidden int }
