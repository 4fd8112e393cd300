package scene_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/scene"
)

const smallMap = "type octile\nheight 2\nwidth 4\nmap\n.GS.\n@OTW\n"

// load reads text as levels/s.toml, among some maps.
func load(text string) (*scene.Scene, error) {
	return scene.Load(fstest.MapFS{
		"levels/s.toml":    {Data: []byte(text)},
		"levels/Small.MAP": {Data: []byte(smallMap)},
		"levels/liar.map":  {Data: []byte("type octile\nheight 900000\nwidth 2\nmap\n..\n")},
		"maps/small.map":   {Data: []byte(smallMap)},
	}, "levels/s.toml")
}

func mustLoad(t testing.TB, text string) *scene.Scene {
	t.Helper()
	s, err := load(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func draw(m *sim.Map) string {
	symbols := map[sim.Ground]string{sim.Plain: ".", sim.Wall: "#", sim.Road: "=", sim.Mud: "~", 24: ","}
	rows := make([]string, m.Bounds().Dy())
	for y := range rows {
		for x := range m.Bounds().Dx() {
			rows[y] += symbols[m.At(x, y)]
		}
	}
	return strings.Join(rows, "/")
}

const everyKey = `format = 1
title = "Höhle"
description = "All of it."
edits = [{tick = 9, wall = [1, 2, 3, 4]}, {clear = [18, 0, 5, 1]}, {tick = 2, area = [0, 0, 1, 1], ground = 1.5}]
orders = [
  {group = "a", move = [9, 8.5]},
  {tick = 1_0, group = "a", move = [9, 8], formation = "Line", span = [0, 4], together = true, queue = true},
  {group = "a", move = [9, 8], formation = "none"},
  {group = "a", shift = [-1, 2e0], queue = true},
  {group = "a", goals = [[1, 1], [2, 2]]},
  {group = "b", patrol = [5, 6]},
  {group = "a", follow = "b"},
  {group = "a", follow = "a"},
  {group = "b", steer = [0, -3]},
  {group = "b", stop = true},
  {tick = 7.0, group = "b", hold = true},
]
[map]
size = [20, 10]
[types.tank]
radius = 1
speed = 2.5
accel = 3
mass = 0x10
turn_rate = 90
[types.crow]
radius = 0.2
speed = 8
flying = true
[[groups]]
name = "a"
type = "crow"
team = 3
positions = [[1, 2.5], [3, 4]]
[[groups]]
name = "b"
type = "tank"
count = 1
area = [10, 2, 4, 4]
[settings]
solver.substeps = 8
"avoid.mode" = "off"
[settings.sleep]
enabled = false
`

func TestEveryKeyIsRead(t *testing.T) {
	got := mustLoad(t, everyKey)
	settings := sim.DefaultSettings()
	for name, value := range map[string]string{"solver.substeps": "8", "avoid.mode": "off", "sleep.enabled": "false"} {
		if err := settings.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	m, _ := sim.NewMap(20, 10)
	a, b, at := []sim.ID{0, 1}, []sim.ID{2}, func(x, y float64) sim.Vec { return sim.Vec{X: x, Y: y} }
	want := &scene.Scene{
		Title: "Höhle", Description: "All of it.", Map: m, Settings: settings,
		Types: []sim.UnitType{
			{Name: "tank", Radius: 1, Speed: 2.5, Accel: 3, Mass: 16, TurnRate: 90},
			{Name: "crow", Radius: 0.2, Speed: 8, Flying: true},
		},
		Groups: []scene.Group{
			{Name: "a", Type: "crow", Team: 3, Positions: []sim.Vec{at(1, 2.5), at(3, 4)}},
			{Name: "b", Type: "tank", Positions: []sim.Vec{at(12, 4)}},
		},
		Orders: []scene.Order{
			{Tick: 0, Groups: []string{"a"}, Command: sim.Move{Units: a, To: at(9, 8.5)}},
			{Tick: 10, Groups: []string{"a"}, Command: sim.Move{Units: a, To: at(9, 8), Formation: sim.LineShape, Span: at(0, 4), Together: true, Queue: true}},
			{Tick: 0, Groups: []string{"a"}, Command: sim.Move{Units: a, To: at(9, 8), Formation: sim.NoFormation}},
			{Tick: 0, Groups: []string{"a"}, Command: sim.Shift{Units: a, By: at(-1, 2), Queue: true}},
			{Tick: 0, Groups: []string{"a"}, Command: sim.MoveEach{Units: a, Goals: []sim.Vec{at(1, 1), at(2, 2)}}},
			{Tick: 0, Groups: []string{"b"}, Command: sim.Patrol{Units: b, To: at(5, 6)}},
			{Tick: 0, Groups: []string{"a"}, Command: sim.Follow{Units: a, Leader: 2}},
			{Tick: 0, Groups: []string{"a"}, Command: sim.Follow{Units: a[1:], Leader: 0}},
			{Tick: 0, Groups: []string{"b"}, Command: sim.Steer{Units: b, Velocity: at(0, -3)}},
			{Tick: 0, Groups: []string{"b"}, Command: sim.Stop{Units: b}},
			{Tick: 7, Groups: []string{"b"}, Command: sim.Hold{Units: b}},
		},
		Edits: []scene.Edit{
			{Tick: 9, Paint: sim.Paint{Area: image.Rect(1, 2, 4, 6), Ground: sim.Wall}},
			{Tick: 0, Paint: sim.Paint{Area: image.Rect(18, 0, 20, 1), Ground: sim.Plain}},
			{Tick: 2, Paint: sim.Paint{Area: image.Rect(0, 0, 1, 1), Ground: 24}},
		},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	if ids := got.GroupIDs("c"); ids != nil {
		t.Errorf("an unknown group has the ids %v", ids)
	}
}

func TestTextAsPeopleSaveItReadsTheSame(t *testing.T) {
	var little, big []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + everyKey)) {
		little, big = append(little, byte(unit), byte(unit>>8)), append(big, byte(unit>>8), byte(unit))
	}
	want := mustLoad(t, everyKey)
	for name, text := range map[string]string{
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(everyKey, "\n", "\r\n") + "\r\n\r\n",
		"CR":           strings.ReplaceAll(everyKey, "\n", "\r"),
		"UTF-16 LE":    string(little),
		"UTF-16 BE":    string(big),
	} {
		if got, err := load(text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s reads differently (error: %v)", name, err)
		}
	}
}

func TestMapSources(t *testing.T) {
	for keys, want := range map[string]string{
		"size = [3, 2]\nwalls = [[1, 0, 9, 1]]": ".##/...",
		`rows = [".#", "=~"]`:                   ".#/=~",
		`rows = ["█o "]` + "\n" + `legend = {"█" = "wall", o = 1.5, " " = 1}`:   "#,.",
		"file = 'Small.MAP'\nwalls = [[0, 0, 1, 1]]":                            "#.../####",
		"file = '../maps/small.map'\npaint = [{clear = [1, 1, 1, 1]}]":          "..../#.##",
		`file = '..\maps\small.map'`:                                            "..../####",
		"size = [3, 1]\npaint = [{mud = [0, 0, 2, 1]}, {road = [1, 0, 1, 1]}]":  "~=.",
		"size = [2, 1]\nwalls = [[0, 0, 1, 1]]\npaint = [{mud = [0, 0, 2, 1]}]": "#~",
	} {
		if got := draw(mustLoad(t, "format = 1\n[map]\n"+keys).Map); got != want {
			t.Errorf("%s\ngave %s, want %s", keys, got, want)
		}
	}
}

func TestBareMapGetsAnArmyOnItsLargestRegion(t *testing.T) {
	picture := image.NewGray(image.Rect(0, 0, 30, 10))
	for i := range picture.Pix {
		if i%30 != 9 {
			picture.Pix[i] = 255
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{"Two rooms.PNG": {Data: file.Bytes()}, "rock.map": {Data: []byte("height 1\nwidth 1\nmap\n@")}}
	s, err := scene.Load(files, "Two rooms.PNG")
	if err != nil {
		t.Fatal(err)
	}
	taken := map[sim.Vec]bool{}
	for _, p := range s.Groups[0].Positions {
		if p.X < 10 {
			t.Errorf("a unit is at %v, outside the larger room", p)
		}
		taken[p] = true
	}
	if len(taken) != 200/5 {
		t.Errorf("the army takes %d cells, want a fifth of 200", len(taken))
	}
	if _, err := scene.Load(files, "rock.map"); err == nil || !strings.Contains(err.Error(), "rock.map: the map is all wall") {
		t.Errorf("a map of wall gave %v", err)
	}
}

func TestNewWorldSpawnsAtOnceAndSchedulesTheRest(t *testing.T) {
	s := mustLoad(t, sound+"[[edits]]\ntick = 2\nwall = [0, 0, 1, 1]\n[settings]\nsolver.substeps = 2")
	world, err := s.NewWorld(sim.Config{Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer world.Close()
	if u, _ := world.Unit(0); u.Position != (sim.Vec{X: 5, Y: 5}) || u.Order != sim.NoOrder || world.Settings().Get("solver.substeps") != "2" {
		t.Errorf("at tick 0 the unit is %+v, with %s substeps", u, world.Settings().Get("solver.substeps"))
	}
	for tick, want := range []sim.Ground{sim.Plain, sim.Plain, sim.Plain, sim.Wall} {
		if got := world.Terrain().At(0, 0); got != want {
			t.Errorf("at tick %d the ground is %d, want %d", tick, got, want)
		}
		world.Step()
	}
	if u, _ := world.Unit(0); u.Order != sim.Moving || s.Map.At(0, 0) != sim.Plain {
		t.Errorf("the unit's order is %v, and the scene's own ground is %d", u.Order, s.Map.At(0, 0))
	}
}

func BenchmarkLoad(b *testing.B) {
	const head = "format = 1\ntypes.a = {radius = 0.5, speed = 4}\n[map]\nsize = [1620, 1520]\n"
	const group = "[[groups]]\nname = 'a'\ntype = 'a'\n"
	var positions strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&positions, "[%d.5123, %d.2517], ", i%400, i/400)
	}
	for name, text := range map[string]string{
		"positions=100000": head + group + "positions = [" + positions.String() + "]",
		"walls=10000":      head + "walls = [" + strings.Repeat("[5, 5, 10, 10], ", 10_000) + "]",
		"count=1000000":    head + group + "count = 1000000\narea = [10, 10, 1500, 1500]",
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				mustLoad(b, text)
			}
		})
	}
}
