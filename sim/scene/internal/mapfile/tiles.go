package mapfile

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/throng-sim/throng/sim"
)

const (
	tileBytes = 4
	flipFlags = 0xf000_0000 // the bits of a tile's id that say how it is mirrored and turned
	// maxWindow bounds the memory that zstd data may ask for. It is that of zstd's highest level.
	maxWindow = 128 << 20
)

// tiles turns the tiles of a layer into walls, row by row.
type tiles struct {
	grid        *sim.Map
	size        image.Point
	done, total int
}

func (t *tiles) add(id uint32) error {
	if t.done == t.total {
		return fmt.Errorf("it has more than the %d x %d tiles of the map", t.size.X, t.size.Y)
	}
	if id&^flipFlags != 0 {
		x, y := t.done%t.size.X, t.done/t.size.X
		t.grid.Fill(image.Rect(x, y, x+1, y+1), sim.Wall)
	}
	t.done++
	return nil
}

func (t *tiles) addText(text string) error {
	// Some exporters write a flipped tile as a negative number.
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil || id < -1<<31 || id >= 1<<32 {
		return fmt.Errorf("%.40q is not a tile's id", text)
	}
	return t.add(uint32(id))
}

// fill decodes the collision layer into the map.
func (r *tiledReader) fill(l *layer) error {
	size := r.grid.Bounds().Size()
	r.line = l.line
	width, height := strconv.Itoa(size.X), strconv.Itoa(size.Y)
	if w, h := cmp.Or(attribute(l.element, "width"), width), cmp.Or(attribute(l.element, "height"), height); w != width || h != height {
		return fmt.Errorf("it is %.20s x %.20s, but the map is %s x %s", w, h, width, height)
	}
	if l.dataLine == 0 {
		return errors.New("it has no <data>")
	}
	r.line = l.dataLine
	t := tiles{grid: r.grid, size: size, total: size.X * size.Y}
	err := r.decode(l, &t)
	if err == nil && t.done < t.total {
		r.line, err = l.dataLine, fmt.Errorf("it has %d tiles, but the map has %d x %d", t.done, size.X, size.Y)
	}
	return err
}

func (r *tiledReader) decode(l *layer, t *tiles) error {
	encoding, compression := strings.ToLower(attribute(l.data, "encoding")), strings.ToLower(attribute(l.data, "compression"))
	switch {
	case l.chunked:
		return errInfinite
	case encoding == "base64":
		return t.addPacked(l.text, compression)
	case encoding != "csv" && encoding != "":
		return fmt.Errorf("the encoding %.40q is not supported (known: csv, base64)", encoding)
	case compression != "":
		return fmt.Errorf("the compression %.40q goes only with the encoding base64", compression)
	case encoding == "":
		for _, id := range l.tiles {
			if err := t.addText(id); err != nil {
				return err
			}
		}
		return nil
	}
	for line := range strings.Lines(string(l.text)) {
		if line = strings.TrimSuffix(strings.TrimSpace(line), ","); line != "" {
			for id := range strings.SplitSeq(line, ",") {
				if err := t.addText(strings.TrimSpace(id)); err != nil {
					return err
				}
			}
		}
		r.line++
	}
	return nil
}

// addPacked unpacks a row at a time and stops at the first tile too many, so a bomb costs no more than a map.
func (t *tiles) addPacked(text []byte, compression string) error {
	text = bytes.Map(func(r rune) rune {
		if r <= ' ' || r == '=' {
			return -1
		}
		return r
	}, text)
	packed, err := base64.RawStdEncoding.AppendDecode(nil, text)
	if err != nil {
		return fmt.Errorf("its data is not valid base64: %w", err)
	}
	stream, err := unpack(bytes.NewReader(packed), compression)
	if err != nil {
		return err
	}
	defer stream.Close()
	var row bytes.Buffer
	for {
		row.Reset()
		if _, err := row.ReadFrom(io.LimitReader(stream, int64(t.size.X*tileBytes))); err != nil {
			return damaged(compression, err)
		}
		if row.Len() == 0 {
			return nil
		}
		for row.Len() >= tileBytes {
			if err := t.add(binary.LittleEndian.Uint32(row.Next(tileBytes))); err != nil {
				return err
			}
		}
		if row.Len() > 0 {
			return errors.New("its data ends in the middle of a tile")
		}
	}
}

func unpack(packed io.Reader, compression string) (stream io.ReadCloser, err error) {
	switch compression {
	case "":
		stream = io.NopCloser(packed)
	case "gzip":
		stream, err = gzip.NewReader(packed)
	case "zlib":
		stream, err = zlib.NewReader(packed)
	case "zstd":
		var decoder *zstd.Decoder
		if decoder, err = zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxWindow)); err == nil {
			stream = decoder.IOReadCloser()
		}
	default:
		return nil, fmt.Errorf("the compression %.40q is not supported (known: gzip, zlib, zstd)", compression)
	}
	if err != nil {
		return nil, damaged(compression, err)
	}
	return stream, nil
}

func damaged(compression string, err error) error {
	return fmt.Errorf("its %s data is damaged: %w", compression, err)
}
