// Package capture writes what the window shows as pictures and clips. Each is drawn and encoded on a goroutine of its
// own, so the input never waits for one.
package capture

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/throng-sim/throng/game/internal/runner"
	"github.com/throng-sim/throng/internal/export"
	"github.com/throng-sim/throng/render"
)

const (
	// Longest is how long a clip runs before it ends by itself, so that a forgotten one does not fill the disk.
	Longest = 5 * time.Minute
	// period is the least time between two shots of a clip.
	period = time.Second / 40
	// backlog is how many shots wait for the encoder. Each holds a frame; beyond it the clip keeps time with fewer.
	backlog = 32
)

// Studio makes the files, and tells of each when it is complete. One goroutine at a time may use it.
type Studio struct {
	News *runner.Queue[runner.News]

	work    sync.WaitGroup
	writing atomic.Int32
	clip    *take
}

// take is a clip that is running.
type take struct {
	format      export.Format
	shots       chan timedShot
	began, last time.Time
	ended       time.Time // set before shots is closed
	failed      atomic.Bool
}

type timedShot struct {
	render.Shot
	at time.Time
}

// Picture writes a shot to the first free name that begins with a stem.
func (s *Studio) Picture(stem string, shot render.Shot) {
	s.write(stem, export.PNG, func(path string) error { return export.Picture(path, shot) }, func() {})
}

// Start begins a clip with a shot. No other may be running.
func (s *Studio) Start(stem string, format export.Format, shot render.Shot, now time.Time) {
	t := &take{format: format, shots: make(chan timedShot, backlog), began: now, last: now}
	s.clip = t
	s.write(stem, format, func(path string) error { return t.encode(path, timedShot{shot, now}) }, func() { t.failed.Store(true) })
}

// Offer adds a shot to the running clip, if there is one and it has room.
func (s *Studio) Offer(shot render.Shot, now time.Time) {
	switch t := s.clip; {
	case t == nil:
	case t.failed.Load() || now.Sub(t.began) >= Longest:
		s.Stop(now)
	case now.Sub(t.last) >= period:
		select {
		case t.shots <- timedShot{shot, now}:
			t.last = now
		default:
		}
	}
}

// Stop ends the running clip, if any. Its file is finished in the background.
func (s *Studio) Stop(now time.Time) {
	if t := s.clip; t != nil {
		s.clip, t.ended = nil, now
		close(t.shots)
	}
}

// Running reports whether a clip is being taken.
func (s *Studio) Running() bool { return s.clip != nil }

// Status says what is going on, or returns "".
func (s *Studio) Status(now time.Time) string {
	switch t := s.clip; {
	case t != nil:
		return fmt.Sprintf("filming %s, %.0f s", t.format, now.Sub(t.began).Seconds())
	case s.writing.Load() > 0:
		return "finishing a picture or clip"
	}
	return ""
}

// Close returns when all files are complete.
func (s *Studio) Close(now time.Time) {
	s.Stop(now)
	s.work.Wait()
}

func (s *Studio) write(stem string, format export.Format, fill func(path string) error, failed func()) {
	s.writing.Add(1)
	s.work.Go(func() {
		defer s.writing.Add(-1)
		path, err := runner.ClaimName(stem, string(format))
		if err == nil {
			if err = fill(path); err != nil {
				err = errors.Join(err, os.Remove(path))
			}
		}
		if err != nil {
			failed()
			s.News.Add(runner.News{Err: fmt.Errorf("cannot write a %s file: %w", format, err)})
			return
		}
		s.News.Add(runner.News{Text: "Saved " + path})
	})
}

// encode shows each shot until the time of the next.
func (t *take) encode(path string, shown timedShot) error {
	clip, err := export.NewClip(path, export.ClipOptions{})
	if err != nil {
		return err
	}
	defer clip.Discard()
	for next := range t.shots {
		if err := clip.Add(shown.Shot, next.at.Sub(shown.at)); err != nil {
			return err
		}
		shown = next
	}
	if err := clip.Add(shown.Shot, t.ended.Sub(shown.at)); err != nil {
		return err
	}
	return clip.Commit(context.Background())
}
