// Package limits words the refusal of a number that is out of bounds, for the kernel and the built-in modules alike.
package limits

import (
	"fmt"
	"image"
	"math"
)

// Range returns an error, which names the key, unless a number is from least to most.
func Range(key string, value, least, most float64) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("%s must be from %.10g to %.10g, not %g", key, least, most, value)
}

// Team returns an error unless a number is that of a team.
func Team(key string, team int) error { return Range(key, float64(team), 0, math.MaxUint8) }

// Place returns an error unless a place is on a map.
func Place(cells image.Rectangle, key string, at struct{ X, Y float64 }) error {
	size := cells.Max
	if at.X >= 0 && at.X <= float64(size.X) && at.Y >= 0 && at.Y <= float64(size.Y) {
		return nil
	}
	return fmt.Errorf("%s (%g, %g) is not on the map of %d x %d", key, at.X, at.Y, size.X, size.Y)
}
