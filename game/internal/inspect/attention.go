package inspect

import (
	"fmt"

	"github.com/throng-sim/throng/sim"
)

// Standing is how much time a unit gets, in words for the panel and the console.
type Standing struct{ Ring, Why, Frost string }

// StandingOf returns a unit's standing, or false if there is no such unit.
func StandingOf(v sim.View, id sim.ID) (Standing, bool) {
	a, ok := v.Attention(id)
	if !ok {
		return Standing{}, false
	}
	unit, _ := v.Unit(id)
	rate := "stepped every tick"
	switch {
	case unit.Activity != sim.Awake:
		rate = "not stepped while " + unit.Activity.String()
	case a.Period > 1:
		rate = fmt.Sprintf("stepped every %d ticks", a.Period)
	}
	frost, left := a.Frost.String(), float64(a.Countdown)/float64(v.TickRate())
	switch {
	case a.Frost == sim.Cooling && a.Countdown == 0:
		frost += "; it waits for the rest of its group"
	case a.Frost == sim.Cooling:
		frost += fmt.Sprintf("; may freeze in %.1f s", left)
	case a.Frost == sim.InFreeze:
		frost += fmt.Sprintf(" in group %d; wakes in %.0f s", a.Group, left)
	case a.Frost == sim.Pinned:
		frost += fmt.Sprintf(" in group %d; released in %.0f s", a.Group, left)
	}
	return Standing{fmt.Sprintf("%d, %s", a.Ring, rate), v.WhyRate(id), frost}, true
}
