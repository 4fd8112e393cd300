// Package abilities is the module of auras that hasten allies, and of blows and shock waves that throw enemies back.
// Importing it registers it.
package abilities

import "github.com/throng-sim/throng/sim"

const (
	auraHook      = "aura_radius"
	knockbackHook = "knockback"
	hardestThrow  = 50 // cells a second: the most that sim.Push takes
)

// state is all that the module remembers. The names of its fields, at any depth, are in users' files.
type state struct {
	Bearers []sim.ID       // of auras, in rising order
	Haste   float64        // with which the trait was last defined
	Ready   map[sim.ID]int // the tick from which a unit may make another shock wave
	Waves   []wave
}

func init() {
	sim.Register(sim.ModuleInfo{
		Name: "abilities", Version: 1, Help: "Auras hasten allies; heavy blows and shock waves throw enemies back.",
		Settings: []sim.SettingInfo{
			{Name: "abilities.haste", Kind: sim.DecimalSetting, Default: "1.5", Min: 1, Max: 10, Help: "Times as fast as a unit walks in an ally's aura."},
			{Name: "abilities.wave_radius", Kind: sim.DecimalSetting, Default: "4", Max: 64, Unit: "cells", Help: "How far a shock wave reaches from the edge of its unit."},
			{Name: "abilities.wave_speed", Kind: sim.DecimalSetting, Default: "12", Max: hardestThrow, Unit: "cells/s", Help: "How hard a shock wave throws."},
			{Name: "abilities.wave_cooldown", Kind: sim.DecimalSetting, Default: "8", Max: 3600, Unit: "s", Help: "Time between a unit's shock waves."},
		},
		Hooks: []sim.Hook{
			{Name: auraHook, Max: 64, Help: "Cells round the unit in which its allies are hastened."},
			{Name: knockbackHook, Max: hardestThrow, Help: "Cells a second at which its blows throw the victim back."},
		},
		Commands: []sim.Command{KnockBack{}},
	}, func(k *sim.Kernel, s *state) {
		startAuras(k, s)
		startThrows(k, s)
	})
}
