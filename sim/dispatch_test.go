package sim_test

import (
	"errors"
	"testing"

	"github.com/throng-sim/throng/sim"
)

func TestACommandThatIsRefusedTooLateCountsAndTurnsItsModuleOff(t *testing.T) {
	for name, change := range map[string]func(*sim.Kernel){
		"draw":    func(k *sim.Kernel) { k.Random().Uint64() },
		"command": func(k *sim.Kernel) { _ = k.Apply(sim.Remove{Units: []sim.ID{0}}) },
	} {
		s := playing(t, func(k *sim.Kernel, _ *notes) {
			sim.Handle(k, func(decree) error { change(k); return errors.New("no") })
		}, idle)
		if err := s.Apply(decree{}); err != nil || !s.Modules()[0].Off {
			t.Errorf("%s: got %v and %+v", name, err, s.Modules())
		}
	}
}

func TestACommandDoesTheSameInARestoredWorld(t *testing.T) {
	s := playing(t, func(k *sim.Kernel, n *notes) {
		k.OnStep(func() {
			k.Repay(new(0))
			k.Emit(k.Event("call", sim.NoUnit))
		})
		k.On("call", func(sim.Event) { k.Emit(k.Event("echo", sim.NoUnit)) })
		sim.Handle(k, func(decree) error {
			n.Count[0], n.Count[1] = k.Repay(new(0)), k.Chain()
			return nil
		})
	}, idle)
	s.do(sim.Set{Name: "freeze.repay_budget", Value: "1"})
	s.run(60)
	twin := reopen(t, s)
	s.do(decree{})
	if twin.do(decree{}); s.Hash() != twin.Hash() {
		t.Errorf("got %v and %v", sim.StateOf[notes](s.View), sim.StateOf[notes](twin.View))
	}
}
