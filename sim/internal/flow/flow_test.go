package flow

import (
	"image"
	"maps"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng-sim/throng/sim/internal/geom"
	_ "github.com/throng-sim/throng/sim/internal/seeded"
	"github.com/throng-sim/throng/sim/internal/terrain"
)

const width, height = 45, 37 // more than a tile, and no multiple of one

func plain() *terrain.Terrain {
	return terrain.New(width, height, func(_, _ int) uint8 { return terrain.Plain })
}

func drawCell(t *rapid.T) image.Point {
	n := int(rapid.Uint32().Draw(t, "cell") * 2654435761 % (width * height)) // scattered, since rapid favours small numbers
	return image.Pt(n%width, n/width)
}

func drawEdit(t *rapid.T, ground *terrain.Terrain) *terrain.Terrain {
	area := image.Rect(0, 0, rapid.IntRange(1, 20).Draw(t, "width"), rapid.IntRange(1, 20).Draw(t, "height")).Add(drawCell(t))
	return ground.Paint(area.Intersect(ground.Bounds()), rapid.SampledFrom([]uint8{terrain.Wall, terrain.Plain, terrain.Wall, 8, 48, 255}).Draw(t, "ground"))
}

func drawJams(t *rapid.T, earlier Jams) Jams {
	jams := Jams{}
	if rapid.Bool().Draw(t, "lasting") {
		maps.Copy(jams, earlier)
	}
	for range rapid.IntRange(0, 4).Draw(t, "jams") {
		jams[PatchOf(geom.Centre(drawCell(t)))] = rapid.Uint8Min(1).Draw(t, "jam")
	}
	return jams
}

func drawInputs(t *rapid.T) Inputs {
	ground := plain()
	for range rapid.IntRange(0, 12).Draw(t, "edits") {
		ground = drawEdit(t, ground)
	}
	radius := rapid.SampledFrom([]float32{0.4, 0.6, 0.75, 1, 1.3, 2.5}).Draw(t, "radius")
	return Inputs{NewCosts(ground, ClassOf(radius)), geom.Centre(drawCell(t)), drawJams(t, nil), rapid.Bool().Draw(t, "bfs")}
}

// bakeSome bakes a field part of the way, by either means.
func bakeSome(t *rapid.T, f *Field) *Sheet {
	if rapid.Bool().Draw(t, "to a node") {
		return f.Reach(f.Costs.Nearest(geom.Centre(drawCell(t))))
	}
	return f.Within(Value(rapid.IntRange(0, 80).Draw(t, "cells")) * PerCell)
}

// needFresh checks every final value of a sheet against a field that shares nothing with it.
func needFresh(t *rapid.T, got *Sheet) {
	in := got.Inputs
	in.Costs = NewCosts(in.Costs.Terrain, in.Costs.Class)
	want := NewField(in).Within(Unreached)
	for y := range in.Costs.height {
		for x := range in.Costs.width {
			if n := (Node{x, y}); got.knows(n) && got.At(n) != want.At(n) {
				t.Fatalf("node %v is %d, and %d in a fresh field", n, got.At(n), want.At(n))
			}
		}
	}
}

func TestAFieldBakedInPartsEqualsAFreshOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := NewField(drawInputs(t))
		for _, sheet := range []*Sheet{bakeSome(t, f), bakeSome(t, f), f.Within(Unreached)} {
			needFresh(t, sheet)
		}
	})
}

func TestARepairedFieldEqualsAFreshOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := NewField(drawInputs(t))
		first := bakeSome(t, f)
		for range 4 {
			in := f.Inputs
			in.Costs, in.Jams = in.Costs.Edited(drawEdit(t, in.Costs.Terrain)), drawJams(t, in.Jams)
			f = f.Revise(in)
			needFresh(t, bakeSome(t, f))
		}
		needFresh(t, f.Within(Unreached))
		needFresh(t, first) // a snapshot may still hold it
	})
}

func TestANewGoalReusesTheCostField(t *testing.T) {
	atlas := NewAtlas(plain().Paint(image.Rect(9, 9, 11, 11), terrain.Wall))
	first := NewField(Inputs{Costs: atlas.Costs(0.6), Goal: geom.At(5, 5)})
	first.Within(Unreached)
	measured := first.Costs.tiles[0].Load()
	second := NewField(Inputs{Costs: atlas.Costs(0.65), Goal: geom.At(30, 20)})
	second.Within(Unreached)
	if second.Costs != first.Costs || second.Costs.tiles[0].Load() != measured {
		t.Error("the costs were measured again")
	}
	if edited := atlas.Edited(atlas.Terrain.Paint(image.Rect(40, 30, 41, 31), terrain.Wall)); edited.Costs(0.6).tiles[0].Load() != measured {
		t.Error("an edit dropped the costs far from it")
	}
}

func TestAFieldLeadsAtAnyAngle(t *testing.T) {
	f := NewField(Inputs{Costs: NewCosts(plain(), 1), Goal: geom.At(0.5, 0.5)})
	for y := range height {
		from := geom.Centre(image.Pt(width-1, y))
		line := f.Goal.From(from)
		distance, direction, ok := f.Sample(from)
		// Eight directions would be up to 8% too long and 22.5 degrees off.
		if off := math.Asin(float64(direction.Cross(line.Unit()))) * 180 / math.Pi; !ok || math.Abs(off) > 4 || geom.Abs(distance/line.Len()-1) > 0.03 {
			t.Errorf("row %d: %g cells for a line of %g, and %.1f degrees off", y, distance, line.Len(), off)
		}
	}
}

func TestAFieldCutsNoCorner(t *testing.T) {
	diagonal := terrain.New(8, 8, func(x, y int) uint8 {
		if x == y {
			return terrain.Wall
		}
		return terrain.Plain
	})
	for _, bfs := range []bool{false, true} {
		f := NewField(Inputs{Costs: NewCosts(diagonal, 1), Goal: geom.At(6.5, 1.5), BFS: bfs})
		_, _, near := f.Sample(geom.At(4.5, 3.5))
		_, _, far := f.Sample(geom.At(3.5, 4.5))
		if !near || far {
			t.Errorf("bfs %t: the goal's side is reached: %t; the other: %t", bfs, near, far)
		}
	}
}
