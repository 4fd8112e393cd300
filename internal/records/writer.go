package records

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
)

// Writer writes a file. It holds nothing back, so a crash loses at most the record being written.
type Writer struct {
	out              io.Writer
	check            uint32
	offset, unpacked int
	err              error // the first, after which nothing more is written
}

// NewWriter starts a file. An error in doing so is returned by the first Write.
func (f Format) NewWriter(out io.Writer) *Writer {
	w := &Writer{out: out, check: crc32.Checksum([]byte(f.Magic), castagnoli)}
	w.put([]byte(f.Magic))
	return w
}

// Write adds a record of a kind above 0, compressed if that makes it smaller. It refuses to pass the
// limits of Read.
func (w *Writer) Write(kind Kind, data []byte) error {
	const reserve = 2*(headerSize+2*checkSize) + len(seal) // this record's frame, and the end
	if w.err == nil && max(w.offset+reserve, w.unpacked)+len(data) > MaxSize {
		w.err = fmt.Errorf("the file would hold more than %d MiB", MaxSize>>20)
	}
	if w.err == nil {
		w.frame(kind, w.pack(data), len(data))
	}
	return w.err
}

// End marks the file as complete.
func (w *Writer) End() error {
	w.frame(endKind, nil, 0)
	w.put([]byte(seal))
	return w.err
}

func (w *Writer) pack(data []byte) []byte {
	const worthPacking = 512
	if len(data) < worthPacking {
		return data
	}
	// Data that packs too well for the allowance gets Huffman codes alone, which gain at most eight times.
	for _, level := range []int{flate.BestSpeed, flate.HuffmanOnly} {
		var packed bytes.Buffer
		packer, _ := flate.NewWriter(&packed, level) // The level is valid, and a Buffer takes any write.
		_, _ = packer.Write(data)
		_ = packer.Close()
		if packed.Len() < len(data) && w.unpacked+len(data) <= allowance(w.offset+packed.Len()) {
			return packed.Bytes()
		}
	}
	return data
}

func (w *Writer) frame(kind Kind, stored []byte, unpacked int) {
	header := binary.LittleEndian.AppendUint32([]byte{byte(kind)}, uint32(len(stored)))
	header = binary.LittleEndian.AppendUint32(header, uint32(unpacked))
	record := make([]byte, 0, headerSize+len(stored)+2*checkSize)
	for _, part := range [][]byte{header, stored} {
		w.check = crc32.Update(w.check, castagnoli, part)
		record = binary.LittleEndian.AppendUint32(append(record, part...), w.check)
	}
	w.unpacked += unpacked
	w.put(record)
}

func (w *Writer) put(data []byte) {
	if w.err == nil {
		_, w.err = w.out.Write(data)
		w.offset += len(data)
	}
}
