package geom

import "math"

// Hash is a running hash of state. It also stands in for chance, which must be a function of ids and ticks.
type Hash uint64

// Word mixes in 64 bits, with the finalizer of SplitMix64.
func (h Hash) Word(word uint64) Hash {
	x := (uint64(h) ^ word) + 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return Hash(x ^ x>>31)
}

// Ints mixes in two integers.
func (h Hash) Ints(a, b int32) Hash { return h.Word(uint64(uint32(a))<<32 | uint64(uint32(b))) }

// Point mixes in a position.
func (h Hash) Point(p Point) Hash { return h.Ints(p.X, p.Y) }

// Floats mixes in two numbers. The sign of a zero, which depends on the kernel and changes nothing, is left out.
func (h Hash) Floats(a, b float32) Hash { return h.Ints(floatBits(a), floatBits(b)) }

// Vec mixes in a vector.
func (h Hash) Vec(v Vec) Hash { return h.Floats(v.X, v.Y) }

// Flags mixes in up to 64 truth values.
func (h Hash) Flags(flags ...bool) Hash {
	var word uint64
	for i, on := range flags {
		if on {
			word |= 1 << i
		}
	}
	return h.Word(word)
}

func floatBits(x float32) int32 {
	if x == 0 {
		return 0
	}
	return int32(math.Float32bits(x))
}

// Direction returns a direction that looks random.
func (h Hash) Direction() Vec {
	return Vec{float32(int16(h)) + 0.5, float32(int16(h>>16)) + 0.5}.Unit()
}

// Text mixes in a string.
func (h Hash) Text(s string) Hash {
	for i := range len(s) {
		h = h.Word(uint64(s[i]))
	}
	return h.Word(uint64(len(s)))
}
