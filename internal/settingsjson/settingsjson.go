// Package settingsjson owns the JSON in which settings and unit types leave for another program.
package settingsjson

import (
	"cmp"
	"encoding/json"
	"io"
	"math"

	"github.com/throng-sim/throng/sim"
)

// Other programs rely on the JSON names.
type document struct {
	Format     int                            `json:"format"`
	SimVersion int                            `json:"sim_version"`
	Settings   map[string]setting             `json:"settings"`
	Types      map[string]map[string]quantity `json:"types"`
}

type quantity struct {
	Value   any    `json:"value"`
	Unit    string `json:"unit"`              // empty for a count, a share, a toggle or a choice
	Derived bool   `json:"derived,omitempty"` // the scene leaves it to follow from the type's other values
}

type setting struct {
	quantity
	Default any      `json:"default"`
	Min     *float64 `json:"min,omitempty"`
	Max     *float64 `json:"max,omitempty"`
	Choices []string `json:"choices,omitempty"`
	Help    string   `json:"help"`
}

// Write writes every setting and unit type, sorted by name so that two exports can be compared by line.
func Write(w io.Writer, settings sim.Settings, types []sim.UnitType) error {
	d := document{1, sim.Version, map[string]setting{}, map[string]map[string]quantity{}}
	for _, info := range sim.DescribeSettings() {
		// A toggle or a number is JSON as it is spelled, and keeps its digits that way.
		typed := func(text string) any { return json.RawMessage(text) }
		if info.Kind == sim.ChoiceSetting {
			typed = func(text string) any { return text }
		}
		s := setting{quantity: quantity{Value: typed(settings.Get(info.Name)), Unit: info.Unit}, Default: typed(info.Default), Choices: info.Choices, Help: info.Help}
		if info.Kind == sim.WholeSetting || info.Kind == sim.DecimalSetting {
			s.Min, s.Max = &info.Min, &info.Max
		}
		d.Settings[info.Name] = s
	}
	for _, t := range types {
		d.Types[t.Name] = describe(t)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(d)
}

// describe works out what a type leaves at zero, for another engine does not know the rule. A test holds
// these values to what a world does.
func describe(t sim.UnitType) map[string]quantity {
	const usualRadius, accelPerSpeed = 0.4, 5
	optional := func(given, otherwise float64, unit string) quantity {
		return quantity{cmp.Or(given, math.Round(otherwise*1e6)/1e6), unit, given == 0}
	}
	return map[string]quantity{
		"radius":        {Value: t.Radius, Unit: "cells"},
		"speed":         {Value: t.Speed, Unit: "cells a second"},
		"accel":         optional(t.Accel, accelPerSpeed*max(t.Speed, 1), "cells a second²"),
		"mass":          optional(t.Mass, t.Radius*t.Radius/(usualRadius*usualRadius), "masses of a unit of radius 0.4"),
		"turn_rate":     {Value: t.TurnRate, Unit: "degrees a second"},
		"flying":        {Value: t.Flying},
		"boss":          {Value: t.Boss},
		"never_freezes": {Value: t.NeverFreezes},
	}
}
