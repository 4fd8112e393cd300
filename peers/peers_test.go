package main

import (
	"bytes"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/throng-sim/throng/sim"
)

func TestOverlapAgreesWithAllPairs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for count := range 60 {
		var positions []sim.Vec
		want := 0.0
		for range count {
			p := sim.Vec{X: random.Float64()*20 - 10, Y: random.Float64()*20 - 10}
			for _, other := range positions {
				want = max(want, 1-distance(p, other)/0.8)
			}
			positions = append(positions, p)
		}
		if got := deepestOverlap(positions, 0.4); math.Abs(got-want) > 1e-12 {
			t.Errorf("%d discs: got %v, want %v", count, got, want)
		}
	}
}

func TestEveryEngineMarchesAtTheSamePaceAndCollides(t *testing.T) {
	c := contest{engines: engines, scenes: []string{"march", "gather"}, sizes: []int{16}, ticks: 60, rounds: 1, budget: time.Hour, progress: io.Discard}
	r, err := c.hold()
	if err != nil {
		t.Fatal(err)
	}
	const free = 2*4 - 0.4 // two seconds at full speed, less what accelerating loses
	for i, e := range engines {
		if s := r.heats[0].scores[i]; math.Abs(s.closed-free) > 0.5 || s.overlap > 0 {
			t.Errorf("%s marches %+v; want %v cells and no overlap", e.name, s, free)
		}
		if s := r.heats[1].scores[i]; s.overlap > 0.5 || s.closed <= 0 {
			t.Errorf("%s gathers %+v; want it to close in, and stay apart", e.name, s)
		}
	}
	var picture bytes.Buffer
	if err := r.writePlot(&picture); err != nil || picture.Len() > 100_000 {
		t.Fatalf("a plot of %d bytes: %v", picture.Len(), err)
	}
	if _, err := png.Decode(&picture); err != nil {
		t.Error(err)
	}
}

func TestEnginesTakeTurns(t *testing.T) {
	var order []string
	noted := func(name string) engine {
		return engine{name: name, start: func(c *course) (crowd, error) {
			order = append(order, name)
			return startThrong(c)
		}}
	}
	c := contest{engines: []engine{noted("a"), noted("b")}, scenes: []string{"cross"}, sizes: []int{2}, ticks: 1, rounds: 2, budget: time.Hour, progress: io.Discard}
	if _, err := c.hold(); err != nil || !slices.Equal(order, []string{"a", "b", "a", "b"}) {
		t.Errorf("ran %v: %v", order, err)
	}
}

func TestTheTableSaysWhoIsLeftOutAndWhy(t *testing.T) {
	c := contest{engines: engines, ticks: 100, budget: 10 * time.Second}
	smaller := heat{"cross", 2000, []score{{took: time.Second / 2}, {took: time.Millisecond}, {took: 2 * time.Second}, {leftOut: overBudget}}}
	larger := heat{"cross", 20_000, c.admit(20_000, &smaller)}
	larger.scores[0].took, larger.scores[0].overlap, larger.scores[0].closed = 5*time.Second, 0.02, 7
	var table strings.Builder
	if err := (results{c, []heat{smaller, larger}}).writeTable(&table); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"**20.0 ms** (4.0×)",
		"| cross | 20,000 | **50.0 ms** · 2% · 7.0 | left out: holds at most 16,383 | left out: over budget | left out: over budget |",
	} {
		if !strings.Contains(table.String(), want) {
			t.Errorf("%q is not in\n%s", want, &table)
		}
	}
}

func FuzzSizes(f *testing.F) {
	for _, seed := range []string{"1000, 100,100", "", "1", "1e3", "1000001"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, list string) {
		if sizes, err := parseSizes(list); err == nil && (!slices.IsSorted(sizes) || sizes[0] < 2 || slices.Max(sizes) > mostUnits) {
			t.Errorf("%q gave %v", list, sizes)
		}
	})
}
