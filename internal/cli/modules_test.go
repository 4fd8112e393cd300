package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/throng-sim/throng/sim"
)

// Burn has the module fuse show an error, and panic some ticks later.
type Burn struct {
	sim.ModuleCommand
	LastTick int
}

func init() {
	sim.Register(sim.ModuleInfo{Name: "fuse", Version: 1, Commands: []sim.Command{Burn{}}}, func(k *sim.Kernel, s *struct{ LastTick int }) {
		sim.Handle(k, func(c Burn) error { s.LastTick = c.LastTick; return nil })
		k.OnStep(func() {
			if k.Tick() == s.LastTick {
				panic("bang")
			}
		})
		k.Show(func(marks []sim.Mark) []sim.Mark { return append(marks, sim.Mark{Kind: sim.FaultMark, Text: "hiss"}) })
	})
}

func withFight(t *testing.T) {
	inFolder(t)
	const fight = `format = 1
modules = ["combat"]
map.size = [20, 20]
types.a = {radius = 0.5, speed = 4, stats = {health = 20}}
groups = [{name = "a", type = "a", team = 1, positions = [[5, 5], [5, 7]]}, {name = "b", type = "a", team = 2, positions = [[12, 6]]}]
expect = [{group = "b", inside = [0, 0, 20, 20], count = {max = 0}, by = 200}]
combat.attack_move = [{group = "a", to = [15, 6]}]
fuse.burn = [{last_tick = 4}]
`
	if err := os.WriteFile("fight.toml", []byte(fight), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestAReplayHasItsModulesAndVerifies(t *testing.T) {
	withFight(t)
	succeed(t, "run fight.toml --ticks 200 --record f.replay")
	out := succeed(t, "replay f.replay --json")
	for _, want := range []string{`"verified":true`, `"units":2`, `"modules":[{"name":"combat","version":1,"off":false}]`} {
		if !strings.Contains(out, want) {
			t.Errorf("%s is not in %s", want, out)
		}
	}
}

func TestEachFaultOfAModuleIsPrintedOnce(t *testing.T) {
	withFight(t)
	for _, line := range []string{"run fight.toml --modules Fuse --ticks 9 --record f.replay", "replay f.replay"} {
		const want = "throng: tick 0: hiss\nthrong: tick 5: the module fuse is turned off: it panicked: bang\n"
		if status, stdout, stderr := call(t.Context(), line, nil); status != 0 || stderr != want || !strings.Contains(stdout, "fuse (turned off)") {
			t.Errorf("%s: status %d\n%s%s", line, status, stdout, stderr)
		}
	}
}

func TestCommandsKnowWhichModulesAreOn(t *testing.T) {
	withFight(t)
	for _, c := range []struct {
		line, text string
		status     int
		printed    bool
	}{
		{"run fight.toml --modules none --json", `"units":3`, 0, true},
		{"run fight.toml --modules combat,magic", `unknown module "magic"`, exitUsage, true},
		{"validate fight.toml --ticks 200", "1 of 1 scenes passed", 0, true},
		{"tune fight.toml --vary solver.substeps=2,4 --rounds 1 --ticks 30", "solver.substeps", 0, true},
		{"tune fight.toml --modules none --vary scripts.run_steps=20000,30000", "the module scripts is not on", exitFailure, true},
		{"bench march --units 20 --ticks 2 --modules magic", `unknown module "magic"`, exitUsage, true},
		{"settings fight.toml", `"combat.`, 0, true},
		{"settings fight.toml", `"health": 20`, 0, true},
		{"settings fight.toml --modules none", `"combat.`, 0, false},
		{"modules", "tick, last_tick", 0, true},
		{"modules", "health = ", 0, true},
	} {
		if status, stdout, stderr := call(t.Context(), c.line, nil); status != c.status || strings.Contains(stdout+stderr, c.text) != c.printed {
			t.Errorf("%s: status %d, and %q printed is not %v\n%.600s%s", c.line, status, c.text, c.printed, stdout, stderr)
		}
	}
}
