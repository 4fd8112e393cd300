package scene_test

import (
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/throng-sim/throng/scenes"
	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/scene"
)

const drilled = `format = 1
modules = ["Drill@1"]
player = 0
map = {size = [40, 20], paint = [{road = [30, 0, 10, 20]}]}
traits.haste = {times = {speed = 1.5}, add = {damage = 2}}
traits.keen = {add = {sight = 1}}
teams.2.traits = ["keen"]
types.a = {radius = 0.4, speed = 4, stats = {sight = 20}, traits = ["keen"]}
types.hut = {radius = 0.4, speed = 0}
groups = [{name = "red", type = "a", positions = [[2, 2], [4, 2]]}, {name = "blue", type = "a", team = 2, positions = [[2, 9], [4, 9]]}]
[[drill.erect]]
type = "hut"
at = [35.5, 5.5]
[[effects]]
tick = 3
group = "red"
trait = "haste"
seconds = 2
[[drill.form_up]]
tick = 20
group = ["blue", "red"]
leader = "blue"
to = [0, 0]
formation = "Box"
yard = [1.5, 2, 3, 4]
cells = [1, 2, 3, 4]
rest_time = 0.25
rank = 3
loud = true
calls = ["left", "right"]
pay = {2 = 1.5, 10 = 0}
legs = [{via = [1, -2]}, {}]
[[drill.erect]]
tick = 2
type = "hut"
at = [35.5, 9.5]
[[drill.form_up]]
tick = 30
group = "red"
leader = 4
to = [1, 1]
[[drill.recite]]
source = '''
one "two"
	three\n'''
`

var gameplayFaults = []struct{ old, with, want string }{
	{"Drill@1", "dril", `2: modules: unknown module "dril"`},
	{"Drill@1", "drill@2", `2: modules: the module drill has no version "2"`},
	{"player = 0", "player = 256", "3: player: must be a whole number from 0 to 255"},
	{"damage = 2", "damag = 2", `5: traits.haste.add.damag: unknown hook "damag" (known: `},
	{"sight = 20", "hp = 20", `8: types.a.stats.hp: unknown hook "hp" (known: `},
	{"to = [0, 0]", "to = [400, 0]", "23: drill.form_up.to: [400, 0] is off the map"},
	{"[35.5, 9.5]", "[35.5, -1]", "36: drill.erect.at: [35.5, -1] is off the map"},
	{"at = [35.5, 5.5]", "modules = []", `13: drill.erect: unknown key "modules" (known: tick, type, at); if it is meant for the whole file`},
	{"teams.2", "teams.red", "7: teams.red: a team is a number"},
	{`traits = ["keen"]`, `traits = ["kean"]`, `7: teams.2.traits: unknown trait "kean" (known: haste, keen)`},
	{"sight = 20", "sight = 2000", "8: types.a.stats.sight: sight must be"},
	{"team = 2,", "tick = 5,", `10: groups.tick: the group "blue" cannot appear after tick 0, for the module drill adds units`},
	{"team = 2,", "per_tick = 1,", `10: groups.per_tick: the group "blue" cannot appear after tick 0`},
	{"drill.erect", "drill.erec", `11: drill: unknown key "erec" (known: form_up, recite, erect)`},
	{`type = "hut"`, `type = "hat"`, `12: drill.erect.type: unknown unit type "hat"`},
	{"2\ntype = \"hut", "2\ntype = \"hat", `35: drill.erect.type: unknown unit type "hat"`},
	{"at = [35.5, 5.5]", "", `11: drill.erect: the key "at" is missing`},
	{`trait = "haste"`, `trait = "hast"`, `17: effects.trait: unknown trait "hast"`},
	{"seconds = 2", "seconds = -2", "18: effects.seconds: seconds must be"},
	{`leader = "blue"`, `leader = "green"`, `22: drill.form_up.leader: unknown group "green"`},
	{"rest_time", "resttime", `27: drill.form_up: unknown key "resttime"`},
	{"rank = 3", "rank = 256", "28: drill.form_up.rank: must be a whole number from 0 to 255"},
	{"rank = 3", "rank = 10", "28: drill.form_up.rank: rank must be at most 9"},
	{"{2 = 1.5", "{x = 1.5", "31: drill.form_up.pay.x: the key must be a number"},
	{"[1, -2]", "[1]", "32: drill.form_up.legs.via: must be a list of 2"},
	{"source = '''", "file = 'x.star'\nsource = '''", `44: drill.recite.source: cannot be used together with "file"`},
	{"[[drill.recite]]", "[[drill.recite]]\nfile = 'x.star'\n[[drill.recite]]", "43: drill.recite.file: levels/x.star: file does not exist"},
}

func TestAFaultOfGameplayNamesItsFileLineAndKey(t *testing.T) {
	for _, f := range gameplayFaults {
		_, err := load(strings.Replace(drilled, f.old, f.with, 1))
		if want := "levels/s.toml:" + f.want; err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q\ngave %v\nwant %s", f.with, err, want)
		}
	}
}

func stepped(w *sim.World, tick int) *sim.World {
	for w.Tick() < tick {
		w.Step()
	}
	return w
}

func drillLog(w *sim.World) string {
	return strings.Join(sim.StateOf[drillState](stepped(w, 40).View).Log, "; ")
}

func TestAModulesCommandsAreReadFieldByField(t *testing.T) {
	s := mustLoad(t, drilled)
	want := FormUp{
		Formation: sim.BoxShape, Yard: sim.Box{Min: sim.Vec{X: 1.5, Y: 2}, Max: sim.Vec{X: 4.5, Y: 6}}, Cells: image.Rect(1, 2, 4, 6),
		RestTime: 0.25, Rank: 3, Loud: true, Calls: []string{"left", "right"}, Pay: map[int]float64{2: 1.5, 10: 0},
		Legs: []struct{ Via [2]int }{{[2]int{1, -2}}, {}},
	}
	if got := s.Directives[2].Command; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := s.Directives[5].Command; got != (Recite{Source: "one \"two\"\n\tthree\\n", File: "s.toml", Line: 44}) {
		t.Errorf("got %+v", got)
	}
	w := worldOf(t, s)
	if w.Site(4).Empty() || w.NextID() != 5 || w.Value(0, "sight") != 21 || !w.HasTrait(2, "keen") || *s.Player != 0 {
		t.Errorf("as loaded, there are %d units and the first sees %g cells", w.NextID(), w.Value(0, "sight"))
	}
	if speed := stepped(w, 4).Value(0, "speed"); speed != 6 {
		t.Errorf("with haste the speed is %g", speed)
	}
	if got := drillLog(w); got != "20 [2 3 0 1] 2; 30 [0 1] 4" {
		t.Errorf("the module was told %s", got)
	}
}

func TestASourceMayBeAFileBesideTheScene(t *testing.T) {
	s, err := scene.Load(fstest.MapFS{
		"a/s.toml":   {Data: []byte("format = 1\nmap.size = [1, 1]\ndrill.recite = [{file = 'b\\x.star'}]")},
		"a/b/x.star": {Data: []byte("\ufeff'''one'''\r\n")},
	}, "a/s.toml")
	must(t, err)
	if got := s.Directives[0].Command; got != (Recite{Source: "'''one'''\n", File: "x.star", Line: 1}) {
		t.Errorf("got %+v", got)
	}
	if got := reloaded(t, s).Directives[0].Command.(Recite).Source; got != "'''one'''\n" {
		t.Errorf("it is saved as %q", got)
	}
}

func TestTheSectionsOfAModuleThatIsLeftOutArePassedOverButSaved(t *testing.T) {
	s := reloaded(t, mustLoad(t, strings.Replace(drilled, `"Drill@1"`, "", 1)))
	if w := stepped(worldOf(t, s), 5); w.NextID() != 4 || !w.HasTrait(0, "haste") || len(s.Directives) != 6 {
		t.Errorf("there are %d units and %d directives", w.NextID(), len(s.Directives))
	}
}

// forgetPlaces clears what says where in its file a scene has something.
func forgetPlaces(s *scene.Scene) {
	for i := range s.Expectations {
		s.Expectations[i].Line = 0
	}
	for i, d := range s.Directives {
		command := reflect.New(reflect.TypeOf(d.Command)).Elem()
		if command.Set(reflect.ValueOf(d.Command)); command.FieldByName("Source").IsValid() {
			command.FieldByName("File").SetZero()
			command.FieldByName("Line").SetZero()
			s.Directives[i].Command = command.Interface().(sim.Command)
		}
	}
}

func TestDirectivesFollowTheirGroupsThroughAnEdit(t *testing.T) {
	s := mustLoad(t, drilled)
	s.Groups = s.Groups[1:]
	if got := drillLog(worldOf(t, reloaded(t, s))); got != "20 [0 1] 0" {
		t.Errorf("without red, the module was told %s", got)
	}
}

func TestACapturedWorldKeepsItsGameplayAndHasEachBuildingOnce(t *testing.T) {
	from := mustLoad(t, drilled)
	w := stepped(worldOf(t, from), 10)
	must(t, w.Apply(sim.Remove{Units: []sim.ID{0}}))
	must(t, w.Apply(sim.Resize{Units: []sim.ID{3}, Radius: 0.5}))
	s := reloaded(t, scene.Capture(w.View, from))
	again := stepped(worldOf(t, s), 1)
	if again.Census().Units != 5 || again.Site(3) != w.Site(4) || again.Site(4) != w.Site(5) || s.Map.At(35, 5) != sim.Road {
		t.Errorf("there are %d units in\n%s", again.Census().Units, written(t, s))
	}
	if sight := again.Value(2, "sight"); sight != w.Value(3, "sight") {
		t.Errorf("the resized unit sees %g cells", sight)
	}
	if got := drillLog(again); got != "10 [1 2 0] 1; 20 [0] 3" {
		t.Errorf("the module was told %s", got)
	}
	for again.Tick() < 60 {
		if stepped(w, again.Tick()+10); w.HasTrait(1, "haste") != again.HasTrait(0, "haste") {
			t.Fatalf("the effect ends at another time than tick %d", w.Tick())
		}
		again.Step()
	}
}

func TestABuildingThatIsGoneIsNotBuiltAgain(t *testing.T) {
	from := mustLoad(t, drilled)
	w := stepped(worldOf(t, from), 10)
	must(t, w.Apply(sim.Remove{Units: []sim.ID{4}}))
	again := worldOf(t, reloaded(t, scene.Capture(w.View, from)))
	if got := drillLog(again); again.Census().Units != 5 || again.Site(4) != w.Site(5) || got != "10 [2 3 0 1] 2" {
		t.Errorf("there are %d units, and the module was told %s", again.Census().Units, got)
	}
}

func TestWhatAModuleSpawnsAsItStartsIsNotSavedTwice(t *testing.T) {
	from := mustLoad(t, drilled+"[[drill.recite]]\nsource = 'recruit'")
	w := stepped(worldOf(t, from), 10)
	again := stepped(worldOf(t, reloaded(t, scene.Capture(w.View, from))), 10)
	if got, want := again.Census().Units, w.Census().Units; got != want || want != 7 {
		t.Errorf("there are %d units, and there were %d", got, want)
	}
}

func TestAWorldWithNoSceneGivesItsOwnManifestAndTraits(t *testing.T) {
	from := mustLoad(t, drilled)
	s := reloaded(t, scene.Capture(worldOf(t, from).View, nil))
	if !slices.Equal(s.Modules, []string{"drill@1"}) || !reflect.DeepEqual([]any{s.Traits, s.Equipment, s.Teams}, []any{from.Traits, from.Equipment, from.Teams}) {
		t.Errorf("it was saved as\n%s", written(t, s))
	}
}

func TestTheBuiltInGamesCanBeSavedInPlay(t *testing.T) {
	for _, name := range []string{"skirmish.toml", "towers.toml"} {
		from, err := scene.Load(scenes.FS, name)
		must(t, err)
		w := stepped(worldOf(t, from), 20)
		again := stepped(worldOf(t, reloaded(t, scene.Capture(w.View, from))), 1)
		if got, want := again.Census().Units, w.Census().Units; got != want || !slices.Equal(again.Modules(), w.Modules()) {
			t.Errorf("%s has %d units, not %d, and the modules %v", name, got, want, again.Modules())
		}
	}
}
