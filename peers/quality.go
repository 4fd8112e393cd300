package main

import (
	"image"
	"math"

	"github.com/throng-sim/throng/sim"
)

// deepestOverlap returns how far the two nearest discs are into each other, as a share of a diameter.
// Like distanceClosed, it knows only positions, so no engine marks its own work.
func deepestOverlap(positions []sim.Vec, radius float64) float64 {
	diameter := 2 * radius
	nearest := diameter
	last := make(map[image.Point]int, len(positions)) // in each cell, counting from 1
	before := make([]int, len(positions)+1)           // in the same cell
	for i, p := range positions {
		cell := image.Pt(int(math.Floor(p.X/diameter)), int(math.Floor(p.Y/diameter)))
		for around := range 9 {
			for j := last[cell.Add(image.Pt(around%3-1, around/3-1))]; j > 0; j = before[j] {
				nearest = min(nearest, distance(p, positions[j-1]))
			}
		}
		before[i+1], last[cell] = last[cell], i+1
	}
	return 1 - nearest/diameter
}

// distanceClosed returns how many cells nearer to its goal the average unit is than at the start.
func distanceClosed(c *course, positions []sim.Vec) float64 {
	sum := 0.0
	for i, p := range positions {
		sum += distance(c.starts[i], c.goals[i]) - distance(p, c.goals[i])
	}
	return sum / float64(len(positions))
}

func distance(a, b sim.Vec) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }
