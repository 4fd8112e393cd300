package sim_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/throng-sim/throng/sim"
)

var update = flag.Bool("update", false, "rewrite testdata/golden.txt")

func TestGoldenHash(t *testing.T) {
	const path = "testdata/golden.txt"
	version := fmt.Sprintf("version %d\n", sim.Version)
	got := version
	for _, variant := range variants {
		s := battle(t, sim.Config{}, 10, variant)
		s.run(battleTicks)
		got += fmt.Sprintf("%016x %s\n", s.Hash(), variant)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	switch want := strings.ReplaceAll(string(data), "\r", ""); {
	case got == want:
	case *update && !strings.HasPrefix(want, version):
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("got\n%swant\n%sIf the behaviour was meant to change, raise sim.Version, then: go test ./sim -run GoldenHash -update", got, want)
	}
}
