package render_test

import (
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/throng-sim/throng/render"
	"github.com/throng-sim/throng/render/camera"
	"github.com/throng-sim/throng/render/canvas"
	"github.com/throng-sim/throng/render/soft"
	"github.com/throng-sim/throng/scenes"
	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/scene"
)

var gallery = flag.String("gallery", "", "a folder in which to save a picture of every overlay")

// studio is a built-in scene at some tick, with every overlay's probe in place.
type studio struct {
	*sim.World
	capturer render.Capturer
}

func overlayNames() (names []string) {
	for _, o := range render.Overlays() {
		names = append(names, o.Name)
	}
	return names
}

func newStudio(t testing.TB, name string, ticks int) *studio {
	t.Helper()
	sc, err := scene.Load(scenes.FS, name+".toml")
	if err != nil {
		t.Fatal(err)
	}
	w, err := sc.NewWorld(sim.Config{Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	for range ticks - 1 {
		w.Step()
	}
	s := &studio{w, render.Capturer{Overlays: overlayNames()}}
	w.SetProbe(s.capturer.Probe())
	w.Step()
	return s
}

// shot looks at a place with some points to a cell; 0 shows the whole map.
func (s *studio) shot(at sim.Vec, zoom, scale float64, overlays ...string) render.Shot {
	cam := camera.Fit(s.Bounds(), canvas.Rect{W: viewport.W * scale, H: viewport.H * scale})
	if zoom > 0 {
		cam = cam.Look(at, zoom*scale)
	}
	s.capturer.Overlays, s.capturer.Box = overlays, cam.Visible()
	return render.Shot{Frame: s.capturer.Capture(s.View), Camera: cam, Blend: 1, Scale: scale}
}

func develop(s render.Shot) *image.RGBA {
	v := s.Camera.Viewport()
	pixels := image.NewRGBA(image.Rect(0, 0, int(v.W), int(v.H)))
	new(render.Renderer).Draw(soft.New(pixels), s)
	return pixels
}

func TestGallery(t *testing.T) {
	if *gallery == "" {
		t.Skip("needs -gallery FOLDER")
	}
	save := func(name string, s render.Shot) {
		f, err := os.Create(filepath.Join(*gallery, name+".png"))
		if err != nil {
			t.Fatal(err)
		}
		defer f.Close()
		if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(f, develop(s)); err != nil {
			t.Fatal(err)
		}
	}
	door, march, atDoor := newStudio(t, "door", 590), newStudio(t, "march", 30), sim.Vec{X: 56, Y: 25}
	for _, name := range overlayNames() {
		save(name+"-map", door.shot(atDoor, 0, 1, name))
		save(name+"-near", door.shot(atDoor, 42, 1, name))
		save(name+"-2x", door.shot(sim.Vec{X: 75, Y: 28}, 21, 2, name))
		save(name+"-100k", march.shot(atDoor, 0, 1, name))
	}
	save("all", door.shot(atDoor, 30, 1, overlayNames()...))
}

func BenchmarkOverlays100000(b *testing.B) {
	s := newStudio(b, "march", 600)
	for _, name := range append(overlayNames(), "none") {
		for _, zoom := range []float64{0, 24} {
			at, r := sim.Vec{X: 390, Y: 280}, new(render.Renderer)
			b.Run(fmt.Sprintf("%s/zoom=%g", name, zoom), func(b *testing.B) {
				for b.Loop() {
					r.Draw(new(probe), s.shot(at, zoom, 1, name))
				}
			})
		}
	}
}
