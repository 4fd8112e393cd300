package xvfb

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"time"
)

// Screenshot returns what is on the screen.
func (d *Display) Screenshot() image.Image {
	d.t.Helper()
	shot, err := png.Decode(bytes.NewReader(d.run("import", "-silent", "-window", "root", "-quality", "10", "png24:-")))
	if err != nil {
		d.t.Fatal(err)
	}
	return shot
}

// Await takes screenshots until one passes a test, and returns it. If none does, it fails and keeps the last.
func (d *Display) Await(what string, seen func(image.Image) bool) image.Image {
	d.t.Helper()
	const patience = time.Minute // reached only on failure, so it can allow for a very busy machine
	for deadline := time.Now().Add(patience); ; time.Sleep(200 * time.Millisecond) {
		shot := d.Screenshot()
		if seen(shot) {
			return shot
		}
		if time.Now().After(deadline) {
			if file, err := os.CreateTemp("", "throng-*.png"); err == nil {
				d.t.Log("the screen is saved in", file.Name(), png.Encode(file, shot), file.Close())
			}
			d.t.Fatalf("never saw %s", what)
		}
	}
}

// Find returns how many pixels of an area have exactly a colour, and the box round them.
func Find(shot image.Image, area image.Rectangle, shade color.NRGBA) (count int, box image.Rectangle) {
	area = area.Intersect(shot.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if color.NRGBAModel.Convert(shot.At(x, y)) == shade {
				count, box = count+1, box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return count, box
}
