package scenes_test

import (
	"strings"
	"testing"

	"github.com/throng-sim/throng/sim"
	_ "github.com/throng-sim/throng/sim/modules/all"
	"github.com/throng-sim/throng/sim/modules/scripts"
)

// play runs a game to its end, with a script that has the player's rights, and returns all its notices.
func play(t *testing.T, file, player string) string {
	t.Helper()
	const longest = 10 * 60 // seconds
	world, err := load(t, file).NewWorld(sim.Config{Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer world.Close()
	if err := world.Apply(scripts.Run{Name: "player", Team: 1, Source: player}); err != nil {
		t.Fatal(err)
	}
	var notices string
	var events []sim.Event
	for world.Tick() < longest*world.TickRate() && !strings.Contains(notices, "You have won") && !strings.Contains(notices, "You have lost") {
		world.Step()
		events = world.AppendEvents(events[:0])
		for _, e := range events {
			switch e.Kind {
			case "notice":
				notices += e.Text + "\n"
			case "script_warned", "script_failed", sim.ModuleFailed:
				t.Fatal(e.Text)
			}
		}
	}
	t.Logf("after %d s:\n%s", world.Tick()/world.TickRate(), notices)
	return notices
}

// towerBuilder lines the straight way with towers, as gold comes in.
const towerBuilder = `
SITES = [(x, y) for x in range(26, 56, 2) for y in (16, 20)]
def build():
    n = state.get("built", 0)
    if n < len(SITES) and attempt("economy.construct", type = "cannon_tower" if n > 5 and n % 3 == 0 else "arrow_tower", at = SITES[n]):
        state["built"] = n + 1
every(1, build)
`

// mazeBuilder fences off the western pass but for its top, and then builds a wall that must be passed at its foot.
const mazeBuilder = towerBuilder + `
SITES = [(24, y) for y in range(11, 28, 2)] + [(24, y) for y in range(9, 0, -2)] + [(29, y) for y in range(35, 6, -2)]
on("start", lambda: [command("economy.construct", type = "palisade", at = (19, y)) for y in range(13, 26, 2)])
`

// gateCloser tries to wall off the gate.
const gateCloser = `on("start", lambda: [command("economy.construct", type = "palisade", at = (59, y)) for y in (16, 18, 20)])`

// general takes the points one after another with all that it has, and then the keep.
const general = `
STOPS = [(48, 68), (60, 40), (102, 58), (60, 40), (72, 12), (102, 16)]
def lead():
    n = state.get("stop", 0)
    army = [u for u in units(team = 1) if not u.building]
    there = [u for u in army if distance(u.at, STOPS[n]) < 8]
    state["waited"] = state.get("waited", 0) + 1 if len(there) >= 8 + 10 * n else 0
    if state["waited"] > 4 and n + 1 < len(STOPS):
        n += 1
        state.update(stop = n, waited = 0)
    advance([u for u in army if not u.moving and distance(u.at, STOPS[n]) > 8], STOPS[n])
    for site in [(12, 56), (23, 73), (5, 56)]:
        attempt("economy.construct", type = "barracks", at = site)
    command("economy.produce", units = units(team = 1, type = "barracks"), type = "archer")
every(3, lead)
`

func TestTheGamesAreFair(t *testing.T) {
	for _, c := range []struct{ name, file, player, want string }{
		{"an idle player loses towers", "towers.toml", "", "You have lost"},
		{"a builder wins towers", "towers.toml", towerBuilder, "You have won"},
		{"a builder of mazes wins towers", "towers.toml", mazeBuilder, "You have won"},
		{"the gate cannot be walled off", "towers.toml", gateCloser, "That would close the way"},
		{"an idle player loses the skirmish", "skirmish.toml", "", "You have lost"},
		{"a general wins the skirmish", "skirmish.toml", general, "You have won"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if !strings.Contains(play(t, c.file, c.player), c.want) {
				t.Errorf("no notice says %q", c.want)
			}
		})
	}
}
