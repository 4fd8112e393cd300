package sim_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/throng-sim/throng/sim"
)

type hooks = map[string]float64

func TestAHookAddsThenMultipliesAndSaysHow(t *testing.T) {
	s := playing(t, idle, func(k *sim.Kernel, _ *notes) {
		k.Modify("luck", func(_ sim.Unit, luck float64) float64 { return luck + 1 })
	})
	s.do(sim.DefineTrait{Name: "born", Times: hooks{"luck": 2}})
	s.do(sim.DefineTrait{Name: "clan", Add: hooks{"luck": 1}})
	s.do(sim.DefineTrait{Name: "charm", Times: hooks{"luck": 1.5}})
	s.do(sim.Equip{Type: "grunt", Stats: hooks{"luck": 3}, Traits: []string{"born"}})
	s.do(sim.EquipTeam{Team: 1, Traits: []string{"clan", "born"}})
	s.do(sim.Grant{Units: []sim.ID{0}, Trait: "charm", Seconds: 2})
	want := "[{type grunt 3} {clan + 1 (of its team) 4} {born × 2 (of its type) 8} {charm × 1.5 (2.0 s left) 12} {module beta 13} {limit 10}]"
	if got := fmt.Sprint(s.Explain(0, "luck")); got != want || s.Value(0, "luck") != 10 || s.Value(1, "luck") != 7 {
		t.Errorf("got %s, and the values %g and %g", got, s.Value(0, "luck"), s.Value(1, "luck"))
	}
	if s.Value(1, sim.SightHook) != 10 || !s.HasTrait(0, "clan") || s.HasTrait(1, "clan") {
		t.Error("a default or a team's trait is wrong")
	}
}

func TestHooksAreWorkedOutOnlyWhenSomethingChanges(t *testing.T) {
	calls := 0
	s := playing(t, func(k *sim.Kernel, _ *notes) {
		k.Modify(sim.SpeedHook, func(_ sim.Unit, speed float64) float64 { calls++; return speed })
		k.OnStep(func() { k.Value(0, sim.SpeedHook) })
	}, idle)
	s.do(sim.Move{Units: []sim.ID{0}, To: at(30, 15)})
	if s.run(100); calls != 2 {
		t.Errorf("two units took %d calls", calls)
	}
}

func TestATimedEffectNeedsNoModuleIsProlongedAndEnds(t *testing.T) {
	s := plain(t, 100, 10)
	ids := s.spawn(grunt, at(2, 5))
	s.do(sim.DefineTrait{Name: "haste", Times: hooks{"speed": 2}})
	s.do(sim.Move{Units: ids, To: at(98, 5)})
	for range 2 {
		s.do(sim.Grant{Units: ids, Trait: "haste", Seconds: 2})
		s.run(30)
	}
	s = reopen(t, s)
	for _, want := range []float64{8, 4} {
		if s.run(25); math.Abs(s.unit(0).Velocity.X-want) > 0.01 {
			t.Errorf("at tick %d the speed is %g, want %g", s.Tick(), s.unit(0).Velocity.X, want)
		}
	}
}

func TestAUnitThatIsStunnedKeepsItsOrder(t *testing.T) {
	s := plain(t, 20, 10)
	ids := s.spawn(grunt, at(2, 5))
	s.do(sim.DefineTrait{Name: "stun", Times: hooks{"speed": 0}})
	s.do(sim.Grant{Units: ids, Trait: "stun"})
	s.do(sim.Move{Units: ids, To: at(10, 5)})
	s.run(60)
	stood := s.unit(0).Position
	s.do(sim.Revoke{Units: ids, Trait: "stun"})
	if s.arrive(); stood.X > 2.01 || s.unit(0).Order != sim.Arrived {
		t.Errorf("it stood at %v, and ends %v", stood, s.unit(0).Order)
	}
}

func TestTraitsRefuseWhatTheyDoNotKnow(t *testing.T) {
	s := playing(t, idle, idle)
	for want, c := range map[string]sim.Command{
		`unknown hook "sped"`:       sim.DefineTrait{Name: "x", Times: hooks{"sped": 2}},
		"luck must be from 0 to 10": sim.Equip{Type: "grunt", Stats: hooks{"luck": 11}},
		`unknown trait "y"`:         sim.Grant{Trait: "y"},
	} {
		if err := s.Apply(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAPushCarriesAUnitBeyondItsUsualSpeedButNotThroughAWall(t *testing.T) {
	s := playing(t, idle, idle)
	s.run(60)
	s.do(sim.Push{Units: []sim.ID{0}, Velocity: at(12, 0)})
	s.do(sim.Push{Units: []sim.ID{1}, Velocity: at(50, 0)})
	// It brakes at 20 cells a second squared.
	if s.run(60); math.Abs(s.unit(0).Position.X-(5+3.4)) > 0.3 || s.unit(1).Position.X > 39.61 {
		t.Errorf("they end at %v and %v", s.unit(0).Position, s.unit(1).Position)
	}
}
