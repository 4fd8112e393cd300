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
	got := ""
	for _, variant := range variants {
		s := battle(t, sim.Config{}, 10, variant)
		s.run(battleTicks)
		got += fmt.Sprintf("%016x %s\n", s.Hash(), variant)
	}
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got != strings.ReplaceAll(string(want), "\r", "") {
		t.Errorf("got\n%swant\n%sIf the behaviour was meant to change: go test ./sim -run GoldenHash -update", got, want)
	}
}
