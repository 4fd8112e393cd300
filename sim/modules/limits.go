package modules

import (
	"fmt"
	"math"

	"github.com/throng-sim/throng/sim"
)

// CheckRange returns an error, which names the key, unless a number of a command is from least to most.
func CheckRange(key string, value, least, most float64) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("%s must be from %.10g to %.10g, not %g", key, least, most, value)
}

// CheckTeam returns an error unless a number is that of a team.
func CheckTeam(key string, team int) error { return CheckRange(key, float64(team), 0, math.MaxUint8) }

// CheckPlace returns an error unless a place is on the map.
func CheckPlace(v sim.View, key string, at sim.Vec) error {
	size := v.Bounds().Max
	if at.X >= 0 && at.X <= float64(size.X) && at.Y >= 0 && at.Y <= float64(size.Y) {
		return nil
	}
	return fmt.Errorf("%s (%g, %g) is not on the map of %d x %d", key, at.X, at.Y, size.X, size.Y)
}
