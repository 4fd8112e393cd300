package combat_test

import (
	"image"
	"testing"

	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/modules"
)

// curse has a module of the tests ask for harm.
type curse struct {
	sim.ModuleCommand
	Unit   sim.ID
	Amount float64
}

func init() {
	sim.Register(sim.ModuleInfo{Name: "curses", Version: 1, Commands: []sim.Command{curse{}}}, func(k *sim.Kernel, _ *struct{}) {
		sim.Handle(k, func(c curse) error {
			e := k.Event(modules.Harm, c.Unit)
			e.Amount = c.Amount
			k.Emit(e)
			return nil
		})
	})
}

func TestAnotherModuleCanHurtHealAndKill(t *testing.T) {
	a := field(t, "curses")
	unit := a.Put("soldier", 1, 20, 20)
	for _, step := range [][2]float64{{30, 70}, {-10, 80}, {-500, 100}, {100, 0}} {
		if a.Do(curse{Unit: unit, Amount: step[0]}); health(a, unit) != step[1] || a.Alive(unit) != (step[1] > 0) {
			t.Errorf("a harm of %g leaves %g", step[0], health(a, unit))
		}
	}
}

func TestAHoldingUnitStrikesTheCornerOfABuilding(t *testing.T) {
	a := field(t)
	house := a.Put("post", 2, 32, 22)
	a.Do(sim.Anchor{Unit: house, Area: image.Rect(30, 20, 34, 24)}, sim.Hold{Units: ids(a.Put("soldier", 1, 29.6, 19.6))})
	if a.Run(2); health(a, house) == tough {
		t.Error("the house is unhurt")
	}
}
