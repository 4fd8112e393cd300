package export

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/throng-sim/throng/render"
	"github.com/throng-sim/throng/sim"
)

// Film says what to draw of a world as it runs. Its Size is required.
type Film struct {
	ClipOptions
	Framing
	From, To  int     // ticks by the world's clock; a picture shows only To
	Speed     float64 // simulated seconds to a second of the clip
	Scale     float64 // pixels to a point, the unit of text and line widths
	Overlays  []string
	Eyes      *int // the team whose view is drawn; nil sees everything
	NoLegends bool
}

// Write takes a world up to the last tick by calling step, and draws it to a file in the format that the name
// asks for. It takes over the world's probe.
func (f Film) Write(ctx context.Context, path string, world *sim.World, step func() error) error {
	format, err := FormatOf(path)
	if err != nil {
		return err
	}
	t := take{Film: f, world: world, step: step, capturer: render.Capturer{Overlays: f.Overlays, Eyes: f.Eyes}}
	t.shot = render.Shot{Blend: 1, Scale: f.Scale, NoLegends: f.NoLegends}
	if f.Follow == nil { // A unit to follow may come later, but a fixed camera can be refused at once.
		if _, err := f.aim(world.View, t.find, f.Size); err != nil {
			return err
		}
	} else {
		t.shot.Selected = []sim.ID{*f.Follow}
		t.capturer.Focus = t.shot.Selected
	}
	world.SetProbe(t.capturer.Probe())
	if format == PNG {
		return writePNG(path, func() (render.Shot, error) {
			err := t.begin(ctx, f.To)
			return t.shot, err
		})
	}
	if t.ClipOptions, err = f.Resolve(format); err != nil {
		return err
	}
	return t.writeClip(ctx, path)
}

// take is a film in the making.
type take struct {
	Film
	world    *sim.World
	step     func() error
	capturer render.Capturer
	shot     render.Shot
}

func (t *take) writeClip(ctx context.Context, path string) error {
	ticksPerFrame := t.Speed * float64(t.world.TickRate()) / float64(t.FPS)
	frames := 1 + math.Ceil(float64(t.To-t.From)/ticksPerFrame-roundingSlack)
	if seconds := frames / float64(t.FPS); seconds > MaxLength.Seconds() {
		return fmt.Errorf("%w, and this one would last %.0f", errTooLong, math.Ceil(seconds/60))
	}
	clip, err := NewClip(path, t.ClipOptions)
	if err != nil {
		return err
	}
	defer clip.Discard()
	for frame := range int(frames) {
		if frame == 0 {
			err = t.begin(ctx, t.From)
		} else {
			err = t.advance(ctx, min(float64(t.From)+float64(frame)*ticksPerFrame, float64(t.To)))
		}
		if err != nil {
			return err
		}
		if err := clip.Add(t.shot, time.Second/time.Duration(t.FPS)); err != nil {
			return err
		}
	}
	return clip.Commit(ctx)
}

// roundingSlack keeps a whole number that came out a hair too large from being rounded up.
const roundingSlack = 1e-6

// begin takes the first shot.
func (t *take) begin(ctx context.Context, tick int) (err error) {
	if err := t.stepTo(ctx, tick); err != nil {
		return err
	}
	if t.shot.Camera, err = t.aim(t.world.View, t.find, t.Size); err == nil {
		t.capture()
	}
	return err
}

// advance takes the next shot, at a moment that may lie between two ticks.
func (t *take) advance(ctx context.Context, moment float64) error {
	tick := int(math.Ceil(moment - roundingSlack))
	if err := t.stepTo(ctx, tick); err != nil {
		return err
	}
	t.shot.Blend = min(1, 1+moment-float64(tick))
	t.shot.Camera = t.track(t.shot.Camera, t.find, t.shot.Blend, t.Speed/float64(t.FPS))
	t.capture()
	return nil
}

func (t *take) stepTo(ctx context.Context, tick int) error {
	for t.world.Tick() < tick && ctx.Err() == nil {
		if err := t.step(); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// find returns a unit unless it is hidden, so that the camera does not follow one into the fog.
func (t *take) find(id sim.ID) (sim.Unit, bool) {
	if t.Eyes != nil {
		return t.world.Team(*t.Eyes).Unit(id)
	}
	return t.world.Unit(id)
}

func (t *take) capture() {
	t.capturer.Box = t.shot.Camera.Visible()
	t.shot.Frame = t.capturer.Capture(t.world.View)
}
