package export

import (
	"bufio"
	"compress/flate"
	"context"
	"crypto/subtle"
	"image"
	"io"
	"os"
)

// gifEncoder works in two passes, for a palette that suits the whole clip is known only at its end.
// The first counts colours and spools the pictures to disk, each as its difference from the one before,
// which packs well. The second reads them back and writes the GIF.
type gifEncoder struct {
	options   ClipOptions
	histogram histogram
	spool     *os.File
	buffer    *bufio.Writer
	packer    *flate.Writer
	size      image.Point
	last      []byte // the pixels of the latest picture
	holds     []int  // for how many frames each picture is shown
}

func newGIFEncoder(o ClipOptions) (*gifEncoder, error) {
	spool, err := os.CreateTemp("", "throng-clip-")
	if err != nil {
		return nil, err
	}
	e := &gifEncoder{options: o, spool: spool, buffer: bufio.NewWriter(spool)}
	e.packer, _ = flate.NewWriter(e.buffer, flate.BestSpeed) // The level is valid.
	return e, nil
}

func (e *gifEncoder) add(pixels *image.RGBA, frames int) error {
	if e.last == nil {
		e.size, e.last = pixels.Rect.Size(), make([]byte, len(pixels.Pix))
	}
	e.histogram.add(pixels.Pix)
	e.holds = append(e.holds, frames)
	subtle.XORBytes(e.last, e.last, pixels.Pix)
	_, err := e.packer.Write(e.last)
	copy(e.last, pixels.Pix)
	return err
}

func (e *gifEncoder) finish(ctx context.Context, w io.Writer) error {
	spool, err := e.rewind()
	if err != nil {
		return err
	}
	palette := e.histogram.palette(e.options.Colors)
	stream := newGIFStream(w, e.size, palette.colours)
	pixels, change := make([]byte, len(e.last)), e.last
	entries, frames := make([]uint8, e.size.X*e.size.Y), 0
	for _, hold := range e.holds {
		if err := ctx.Err(); err != nil {
			return err
		}
		if _, err := io.ReadFull(spool, change); err != nil {
			return err
		}
		subtle.XORBytes(pixels, pixels, change)
		for i := range entries {
			entries[i] = palette.entry[binOf(pixels[4*i:])]
		}
		// Rounding each end, and not each delay, keeps the errors from adding up.
		frames += hold
		stream.show(entries, (100*frames+e.options.FPS/2)/e.options.FPS)
	}
	return stream.close()
}

func (e *gifEncoder) rewind() (io.Reader, error) {
	if err := e.packer.Close(); err != nil {
		return nil, err
	}
	if err := e.buffer.Flush(); err != nil {
		return nil, err
	}
	_, err := e.spool.Seek(0, io.SeekStart)
	return flate.NewReader(e.spool), err
}

func (e *gifEncoder) discard() {
	e.spool.Close()
	os.Remove(e.spool.Name())
}
