package main

import (
	"errors"
	"os/exec"
	"strconv"

	"github.com/throng-sim/throng/sim"
)

// crowd is a course under way in some engine.
type crowd interface {
	tick()
	read(positions []sim.Vec)
	close()
}

// engine is one of the contestants.
type engine struct {
	name      string
	version   func() string
	mostUnits int // that it can hold; 0 if it has no such limit
	start     func(*course) (crowd, error)
}

// engines has Throng first: the others are compared with it.
var engines = []engine{
	{name: "Throng", version: throngVersion, start: startThrong},
	// Its proximity grid has 16-bit links, and takes up to four entries for an agent.
	{name: "DetourCrowd", version: packaged("librecast-dev"), start: startDetour, mostUnits: 0xffff / 4},
	{name: "Box2D", version: packaged("libbox2d-dev"), start: startBox2D},
	{name: "Chipmunk2D", version: packaged("libchipmunk-dev"), start: startChipmunk},
}

func packaged(name string) func() string {
	return func() string {
		version, err := exec.Command("dpkg-query", "-W", "-f", "${Version}", name).Output()
		if err != nil {
			return "of unknown version"
		}
		return string(version)
	}
}

func throngVersion() string {
	ground, _ := sim.NewMap(1, 1)
	world, err := sim.New(sim.Config{Map: ground, Threads: 1})
	if err != nil {
		return err.Error()
	}
	defer world.Close()
	return "with the " + world.Kernel() + " kernel"
}

type throng struct{ world *sim.World }

func startThrong(c *course) (crowd, error) {
	s := *c.scene
	if err := errors.Join(s.Settings.Set("sleep.enabled", "false"), s.Settings.Set("clock.rate", strconv.Itoa(tickRate))); err != nil {
		return nil, err
	}
	world, err := s.NewWorld(sim.Config{Threads: 1})
	return throng{world}, err
}

func (t throng) tick()  { t.world.Step() }
func (t throng) close() { t.world.Close() }

func (t throng) read(positions []sim.Vec) {
	for id := range positions {
		unit, _ := t.world.Unit(sim.ID(id))
		positions[id] = unit.Position
	}
}
