package fog

import (
	"image"
	"math/bits"
	"slices"
)

// bitmap has a bit for each cell, laid out as in sim.Sight. Its costs follow what is set, not the size of the map.
type bitmap struct {
	size image.Point
	bits []uint64
	used []int32 // the indices of the words that are not zero
}

func (b *bitmap) reset(size image.Point) {
	if b.size != size {
		*b = bitmap{size: size, bits: make([]uint64, (size.X*size.Y+63)/64)}
	}
	for _, i := range b.used {
		b.bits[i] = 0
	}
	b.used = b.used[:0]
}

func (b *bitmap) add(index int, cells uint64) {
	if b.bits[index] == 0 {
		b.used = append(b.used, int32(index))
	}
	b.bits[index] |= cells
}

func (b *bitmap) addWords(words []word) {
	for _, w := range words {
		b.add(int(w.Index), w.Bits)
	}
}

func (b *bitmap) appendWords(words []word) []word {
	slices.Sort(b.used)
	for _, i := range b.used {
		words = append(words, word{i, b.bits[i]})
	}
	return words
}

// clip returns the part of a run that is on the map. If there is none, left is beyond right.
func (b *bitmap) clip(e eye, r run) (y, left, right int) {
	if y = int(e.y + r.y); uint(y) >= uint(b.size.Y) {
		return 0, 0, -1
	}
	return y, max(int(e.x+r.left), 0), min(int(e.x+r.right), b.size.X-1)
}

// nextUnset returns the first column from x on whose cell is not set, or one beyond the row.
func (b *bitmap) nextUnset(x, y int) int {
	for x < b.size.X {
		i := y*b.size.X + x
		if unset := ^b.bits[i>>6] >> (i & 63); unset != 0 {
			return x + bits.TrailingZeros64(unset)
		}
		x += 64 - i&63
	}
	return x
}

// stamp sets the cells of a mask round an eye, as far as they are on the map.
func (b *bitmap) stamp(e eye, mask []run) {
	const all = ^uint64(0)
	for _, r := range mask {
		y, left, right := b.clip(e, r)
		if left > right {
			continue
		}
		first, last := y*b.size.X+left, y*b.size.X+right
		cells := all << (first & 63)
		for i := first >> 6; i < last>>6; i++ {
			b.add(i, cells)
			cells = all
		}
		b.add(last>>6, cells&(all>>(63-last&63)))
	}
}
