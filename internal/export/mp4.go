package export

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// ErrNoFFmpeg is the error of an MP4 where ffmpeg is not installed.
var ErrNoFFmpeg = errors.New("an MP4 needs ffmpeg, which is not on the PATH; install it, or write a .gif")

// movieName is all that ffmpeg is told of the output. It runs in a folder of its own and never sees the
// user's name for the file, which it might take for an option or a URL.
const movieName = "clip.mp4"

// mp4Encoder pipes raw frames to ffmpeg, which starts with the first of them.
type mp4Encoder struct {
	program, folder string
	fps             int
	ffmpeg          *exec.Cmd
	input           io.WriteCloser
	complaints      strings.Builder
}

func newMP4Encoder(o ClipOptions) (*mp4Encoder, error) {
	program, err := exec.LookPath("ffmpeg")
	if err != nil {
		return nil, ErrNoFFmpeg
	}
	folder, err := os.MkdirTemp("", "throng-clip-")
	return &mp4Encoder{program: program, folder: folder, fps: o.FPS}, err
}

func (e *mp4Encoder) start(size image.Point) (err error) {
	command := exec.Command(e.program, "-loglevel", "error",
		"-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt.Sprintf("%dx%d", size.X, size.Y),
		"-framerate", strconv.Itoa(e.fps), "-i", "pipe:0",
		// Players want 4:2:0, which needs even sides, and they guess at the colours unless they are told.
		"-vf", "crop=trunc(iw/2)*2:trunc(ih/2)*2:0:0,scale=out_color_matrix=bt709,format=yuv420p",
		"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
		"-c:v", "libx264", "-preset", "fast", "-crf", "18", "-movflags", "+faststart", movieName)
	command.Dir, command.Stderr = e.folder, &e.complaints
	if e.input, err = command.StdinPipe(); err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return fmt.Errorf("cannot start ffmpeg: %w", err)
	}
	e.ffmpeg = command
	return nil
}

func (e *mp4Encoder) add(pixels *image.RGBA, frames int) error {
	if e.ffmpeg == nil {
		if err := e.start(pixels.Rect.Size()); err != nil {
			return err
		}
	}
	for range frames {
		if _, err := e.input.Write(pixels.Pix); err != nil {
			if cause := e.wait(); cause != nil { // It says more than a broken pipe does.
				return cause
			}
			return fmt.Errorf("ffmpeg ended early: %w", err)
		}
	}
	return nil
}

func (e *mp4Encoder) wait() error {
	e.input.Close()
	if err := e.ffmpeg.Wait(); err != nil {
		first, _, _ := strings.Cut(strings.TrimSpace(e.complaints.String()), "\n")
		return fmt.Errorf("ffmpeg failed (%w): %s", err, first)
	}
	return nil
}

func (e *mp4Encoder) finish(ctx context.Context, w io.Writer) error {
	if e.ffmpeg == nil {
		return errors.New("ffmpeg never started")
	}
	defer context.AfterFunc(ctx, func() { _ = e.ffmpeg.Process.Kill() })()
	if err := errors.Join(e.wait(), ctx.Err()); err != nil {
		return err
	}
	movie, err := os.Open(filepath.Join(e.folder, movieName))
	if err != nil {
		return err
	}
	defer movie.Close()
	_, err = io.Copy(w, movie)
	return err
}

func (e *mp4Encoder) discard() {
	if e.ffmpeg != nil && e.ffmpeg.ProcessState == nil {
		_ = e.ffmpeg.Process.Kill() // It may have ended by itself.
		_ = e.wait()
	}
	os.RemoveAll(e.folder)
}
