package export

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"image"
	"image/color"
	"io"
	"math"
	"math/bits"
	"slices"
)

// gifStream writes a looping GIF89a frame by frame, where image/gif wants all frames in memory.
// A frame holds only what has changed.
type gifStream struct {
	w         *bufio.Writer // which keeps its first error for close
	size      image.Point
	depth     int   // bits to an entry
	unchanged uint8 // the transparent entry
	shown     []uint8

	// A frame waits here until the next one differs, for only then is its delay known.
	box         image.Rectangle
	packed      bytes.Buffer
	from, until int // in hundredths of a second
}

func newGIFStream(w io.Writer, size image.Point, colours []color.RGBA) *gifStream {
	s := &gifStream{w: bufio.NewWriter(w), size: size, depth: max(2, bits.Len(uint(len(colours)))), unchanged: uint8(len(colours))}
	s.shown = bytes.Repeat([]uint8{s.unchanged}, size.X*size.Y)

	const hasTable, eightBitChannels = 0x80, 0x70
	s.put([]byte("GIF89a")...)
	s.putWords(size.X, size.Y)
	s.put(hasTable|eightBitChannels|byte(s.depth-1), 0, 0)
	for _, c := range colours {
		s.put(c.R, c.G, c.B)
	}
	s.put(make([]byte, 3*(1<<s.depth-len(colours)))...)
	s.put([]byte("\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00")...) // Loop for ever.
	return s
}

// show adds a picture that lasts until some hundredth of a second from the start.
func (s *gifStream) show(entries []uint8, until int) {
	if box := s.changes(entries); !box.Empty() {
		s.flush()
		s.pack(entries, box)
	}
	s.until = until
}

// changes returns the box round the pixels that differ from those shown.
func (s *gifStream) changes(entries []uint8) (box image.Rectangle) {
	for y := range s.size.Y {
		now, before := entries[y*s.size.X:][:s.size.X], s.shown[y*s.size.X:][:s.size.X]
		if bytes.Equal(now, before) {
			continue
		}
		left, right := 0, len(now)
		for now[left] == before[left] {
			left++
		}
		for now[right-1] == before[right-1] {
			right--
		}
		box = box.Union(image.Rect(left, y, right, y+1))
	}
	return box
}

func (s *gifStream) pack(entries []uint8, box image.Rectangle) {
	s.box = box
	s.packed.Reset()
	packer, row := lzw.NewWriter(&s.packed, lzw.LSB, s.depth), make([]uint8, box.Dx())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		start, last := y*s.size.X+box.Min.X, s.unchanged
		for x := range row {
			// An unchanged pixel may as well carry on a run of its own colour, which packs better.
			if entry := entries[start+x]; entry != s.shown[start+x] || entry == last {
				last = entry
			} else {
				last = s.unchanged
			}
			row[x] = last
		}
		_, _ = packer.Write(row) // Every entry fits the depth, and a buffer does not fail.
	}
	packer.Close()
	copy(s.shown, entries)
}

// flush writes the frame that waits, more than once if its delay does not fit in a word.
func (s *gifStream) flush() {
	const extension, control, keep, hasTransparent, picture = 0x21, 0xf9, 0x04, 0x01, 0x2c
	for s.from < s.until {
		delay := s.until - s.from
		if delay > math.MaxUint16 {
			delay = math.MaxUint16 / 2 // What is left is then never too short to be shown.
		}
		s.from += delay
		s.put(extension, control, 4, keep|hasTransparent)
		s.putWords(delay)
		s.put(s.unchanged, 0, picture)
		s.putWords(s.box.Min.X, s.box.Min.Y, s.box.Dx(), s.box.Dy())
		s.put(0, byte(s.depth))
		for block := range slices.Chunk(s.packed.Bytes(), math.MaxUint8) {
			s.put(byte(len(block)))
			s.put(block...)
		}
		s.put(0)
	}
}

func (s *gifStream) close() error {
	const trailer = 0x3b
	s.flush()
	s.put(trailer)
	return s.w.Flush()
}

func (s *gifStream) put(data ...byte) { _, _ = s.w.Write(data) }

func (s *gifStream) putWords(words ...int) {
	for _, word := range words {
		s.put(byte(word), byte(word>>8))
	}
}
