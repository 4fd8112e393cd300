package panel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/sim"
)

// typeFields lists the numbers of a unit type. A slider covers the usual range; a typed value may be all that
// sim.UnitType.Check allows.
var typeFields = [...]struct {
	key, unit   string
	kind        sim.SettingKind
	least, most float64
	field       func(*sim.UnitType) *float64
	help        string
}{
	{"radius", "cells", sim.DecimalSetting, 0.05, 4, func(t *sim.UnitType) *float64 { return &t.Radius },
		"Half the width of its disc."},
	{"speed", "cells a second", sim.DecimalSetting, 0, 30, func(t *sim.UnitType) *float64 { return &t.Speed },
		"How fast it walks."},
	{"accel", "cells a second²", sim.WholeSetting, 0, 300, func(t *sim.UnitType) *float64 { return &t.Accel },
		"How fast its velocity changes. 0 is five times its speed."},
	{"mass", "", sim.DecimalSetting, 0, 100, func(t *sim.UnitType) *float64 { return &t.Mass },
		"The lighter of two units gives way. 0 goes by its area."},
	{"turn_rate", "degrees a second", sim.WholeSetting, 0, 1080, func(t *sim.UnitType) *float64 { return &t.TurnRate },
		"How fast it turns. 0 pivots at once."},
}

// typeFlags lists the switches of a unit type.
var typeFlags = [...]struct {
	key   string
	field func(*sim.UnitType) *bool
	help  string
}{
	{"flying", func(t *sim.UnitType) *bool { return &t.Flying }, "It ignores walls, the ground and units that do not fly."},
	{"boss", func(t *sim.UnitType) *bool { return &t.Boss }, "It is stepped every tick wherever it is, never freezes, and is drawn at any distance."},
	{"never_freezes", func(t *sim.UnitType) *bool { return &t.NeverFreezes }, "It keeps its group out of the freezer, and still slows with distance."},
}

func (f *frame) drawTypes(column *canvas.Rect) {
	for i, t := range f.model.Current.Types {
		note := ""
		if !slices.Contains(f.model.Scene.Types, t) {
			note = "changed"
		}
		f.section(column, "types/"+t.Name, "Unit type: "+t.Name, note, func() { f.drawType(column, i) })
	}
}

func (f *frame) drawType(column *canvas.Rect, index int) {
	now := f.model.Current.Types[index]
	// control makes the control of a field, from a way to write it and a way to read it.
	control := func(info sim.SettingInfo, get func(*sim.UnitType) string, put func(*sim.UnitType, string) error) control {
		label := capitalised(info.Name)
		info.Name = "types." + now.Name + "." + info.Name
		if i := f.model.Scene.typeIndex(now.Name); i >= 0 {
			info.Default = get(&f.model.Scene.Types[i])
		}
		return control{info, label, get(&now), func(text string) error {
			trial := f.model.Current.Types[index]
			if err := put(&trial, strings.TrimSpace(text)); err != nil {
				return err
			}
			if trial != f.model.Current.Types[index] {
				f.submit(sim.DefineType{Type: trial})
			}
			return nil
		}}
	}
	for _, n := range typeFields {
		f.control(column, control(
			sim.SettingInfo{Name: n.key, Unit: n.unit, Help: n.help, Kind: n.kind, Min: n.least, Max: n.most},
			func(t *sim.UnitType) string { return plain(*n.field(t)) },
			func(t *sim.UnitType, text string) (err error) {
				if *n.field(t), err = strconv.ParseFloat(text, 64); err != nil {
					return fmt.Errorf("%s must be a number, not %q", n.key, text)
				}
				return t.Check()
			}))
	}
	for _, flag := range typeFlags {
		f.control(column, control(
			sim.SettingInfo{Name: flag.key, Kind: sim.ToggleSetting, Help: flag.help},
			func(t *sim.UnitType) string { return strconv.FormatBool(*flag.field(t)) },
			func(t *sim.UnitType, text string) (err error) {
				*flag.field(t), err = strconv.ParseBool(text)
				return err
			}))
	}
}
