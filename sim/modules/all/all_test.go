package all_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/throng-sim/throng/sim"
	_ "github.com/throng-sim/throng/sim/modules/all"
	"github.com/throng-sim/throng/sim/scene"
)

func names() (names []string) {
	for _, m := range sim.DescribeModules() {
		names = append(names, m.Name)
	}
	return names
}

func everything(t *testing.T, manifest []string, config sim.Config) *sim.World {
	t.Helper()
	s, err := scene.Load(os.DirFS("testdata"), "everything.toml")
	if err != nil {
		t.Fatal(err)
	}
	s.Modules = manifest
	w, err := s.NewWorld(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return w
}

func TestTheKernelKeepsItsPromisesWithAnyManifest(t *testing.T) {
	manifests := [][]string{nil, names()}
	for _, name := range names() {
		manifests = append(manifests, []string{name})
	}
	random := rand.New(rand.NewPCG(8, 0))
	for range 12 {
		some := names()
		random.Shuffle(len(some), func(i, j int) { some[i], some[j] = some[j], some[i] })
		manifests = append(manifests, some[:2+random.IntN(len(some)-2)])
	}
	for _, manifest := range manifests {
		t.Run(strings.Join(manifest, ","), func(t *testing.T) {
			// One world is left alone. The other is looked at, rewound and saved, on other threads and kernels.
			plain, busy := everything(t, manifest, sim.Config{Threads: 1}), everything(t, manifest, sim.Config{Threads: 2, Kernel: "scalar"})
			var oracle sim.Oracle
			busy.SetProbe(&oracle)
			for range 300 {
				switch random.IntN(40) {
				case 0:
					rewind(busy)
				case 1:
					reload(t, busy)
				case 2, 3, 4:
					look(t, busy.View)
				}
				plain.Step()
				if busy.Step(); plain.Hash() != busy.Hash() || oracle.Missed > 0 {
					t.Fatalf("tick %d: the hashes are %x and %x, and %d pairs were missed", plain.Tick(), plain.Hash(), busy.Hash(), oracle.Missed)
				}
			}
			for _, m := range busy.Modules() {
				if m.Fault != "" {
					t.Errorf("%+v", m)
				}
			}
		})
	}
}

func rewind(w *sim.World) {
	snapshot := w.Snapshot()
	for range 5 {
		w.Step()
	}
	w.Restore(snapshot)
}

func reload(t *testing.T, w *sim.World) {
	data, err := w.Snapshot().MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	snapshot, err := sim.UnmarshalSnapshot(data)
	if err != nil {
		t.Fatal(err)
	}
	w.Restore(snapshot)
}

// look reads all that a window would, and checks that team 2 learns nothing that is another's.
func look(t *testing.T, v sim.View) {
	team := v.Team(2)
	team.Terrain()
	for _, u := range team.AppendUnits(nil) {
		if u.Team != 2 && (u.Order != sim.NoOrder || !u.Anchored && !team.Sees(u.Position)) {
			t.Errorf("tick %d: team 2 sees %+v", v.Tick(), u)
		}
		for _, h := range v.Hooks() {
			if steps := v.Explain(u.ID, h.Name); steps[len(steps)-1].Value != v.Value(u.ID, h.Name) {
				t.Errorf("tick %d: %s of unit %d is %g, but explained as %v", v.Tick(), h.Name, u.ID, v.Value(u.ID, h.Name), steps)
			}
		}
	}
	for _, m := range team.AppendMarks(nil) {
		private := slices.Contains([]sim.MarkKind{sim.FlagMark, sim.WorkMark, sim.GhostMark}, m.Kind)
		if private && m.Team != 2 || m.Kind == sim.BarMark && !team.SeesUnit(m.Unit) || m.Kind == sim.FaultMark {
			t.Errorf("tick %d: team 2 is shown %+v", v.Tick(), m)
		}
	}
}

func TestEveryModuleHasSettingsAndSomethingToShow(t *testing.T) {
	marks := func(manifest []string) (shown []sim.Mark) {
		w := everything(t, manifest, sim.Config{Threads: 1})
		for range 300 {
			w.Step()
			shown = w.AppendMarks(shown)
		}
		return shown
	}
	all := marks(names())
	for i, m := range sim.DescribeModules() {
		if len(m.Settings) == 0 || slices.Equal(all, marks(slices.Delete(names(), i, i+1))) {
			t.Errorf("%s has %d settings, or makes no difference to what is shown", m.Name, len(m.Settings))
		}
	}
}
