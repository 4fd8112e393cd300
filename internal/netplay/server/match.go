package server

import (
	"fmt"

	"github.com/throng-sim/throng/internal/replay"
	"github.com/throng-sim/throng/sim"
)

// match is the world and its recording. Every change goes through it, so the replay misses none.
type match struct {
	world    *sim.World
	manifest []string
	recorder *replay.Recorder // or nil
	logf     func(string, ...any)
	failed   bool // the recording has
}

func newMatch(world *sim.World, replayPath string, logf func(string, ...any)) (m *match, err error) {
	m = &match{world: world, logf: logf}
	for _, module := range world.Modules() {
		m.manifest = append(m.manifest, fmt.Sprintf("%s@%d", module.Name, module.Version))
	}
	if replayPath != "" {
		if m.recorder, err = replay.Create(replayPath, world); err != nil {
			return nil, err
		}
		m.recorder.WriteBehind()
	}
	return m, nil
}

func (m *match) apply(c sim.Command) error {
	err := m.world.Apply(c)
	if err == nil && m.recorder != nil {
		m.recorded(m.recorder.Command(m.world.Tick(), c))
	}
	return err
}

func (m *match) step() {
	if m.world.Step(); m.recorder != nil {
		m.recorded(m.recorder.Stepped(m.world.View))
	}
}

func (m *match) recorded(err error) {
	if err != nil && !m.failed {
		m.failed = true
		go m.logf("the match goes on unrecorded: %v", err)
	}
}

func (m *match) close() error {
	defer m.world.Close()
	if m.recorder == nil {
		return nil
	}
	return m.recorder.Close()
}
