package scene_test

import (
	"errors"
	"fmt"
	"image"

	"github.com/throng-sim/throng/sim"
)

// The module drill has a command for each thing that a scene must cope with. It keeps a log of what it is told.

type drillState struct {
	Log     []string
	Recruit bool
}

type (
	FormUp struct {
		sim.ModuleCommand
		Units     []sim.ID
		Leader    sim.ID
		To        sim.Vec
		Formation sim.Formation
		Yard      sim.Box
		Cells     image.Rectangle
		RestTime  float64
		Rank      uint8
		Loud      bool
		Calls     []string
		Pay       map[int]float64
		Legs      []struct{ Via [2]int }
	}
	Recite struct {
		sim.ModuleCommand
		Source, File string
		Line         int
	}
	Erect struct {
		sim.ModuleCommand
		Type string
		At   sim.Vec
	}
)

func (c FormUp) Check(sim.View) error {
	if c.Rank > 9 {
		return errors.New("rank must be at most 9")
	}
	return nil
}

func init() {
	info := sim.ModuleInfo{Name: "drill", Version: 1, Spawns: true, Commands: []sim.Command{FormUp{}, Recite{}, Erect{}}}
	sim.Register(info, func(k *sim.Kernel, s *drillState) {
		sim.Handle(k, func(c FormUp) error {
			s.Log = append(s.Log, fmt.Sprint(k.Tick(), c.Units, c.Leader))
			return nil
		})
		sim.Handle(k, func(c Recite) error { s.Recruit = c.Source == "recruit"; return nil })
		k.OnStep(func() {
			if s.Recruit {
				s.Recruit = k.Apply(sim.Spawn{Type: "a", Positions: []sim.Vec{{X: 9, Y: 9}}}) != nil
			}
		})
		sim.Handle(k, func(c Erect) error {
			id, x, y := k.NextID(), int(c.At.X), int(c.At.Y)
			if err := k.Apply(sim.Spawn{Type: c.Type, Positions: []sim.Vec{c.At}}); err != nil {
				return err
			}
			return k.Apply(sim.Anchor{Unit: id, Area: image.Rect(x, y, x+1, y+1)})
		})
	})
}
