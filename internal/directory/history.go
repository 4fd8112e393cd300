package directory

import (
	"math"
	"slices"
	"sort"
)

// sample sums up a stretch of time.
type sample struct {
	playerSeconds int64
	online        int64 // seconds
	peak          int
}

func (s *sample) add(other sample) {
	s.playerSeconds += other.playerSeconds
	s.online += other.online
	s.peak = max(s.peak, other.peak)
}

// load is what holds in each second of a stretch.
type load struct{ online, players, peak int }

func (l load) over(seconds int64) sample {
	return sample{int64(l.players) * seconds, int64(l.online) * seconds, l.peak}
}

// bucket is the sample of one step of a tier. Buckets are most of a book's memory, hence the narrow
// fields, which have room for 65,535 players for half a day and stop counting there.
type bucket struct {
	slot          uint32 // its start, in steps since 1970
	playerSeconds uint32
	online, peak  uint16
}

func (b bucket) sample() sample { return sample{int64(b.playerSeconds), int64(b.online), int(b.peak)} }

// series is buckets in order of time. A step in which nothing was listed has none.
type series []bucket

// search returns the index of the first bucket at or after a slot.
func (s series) search(slot int64) int {
	switch n := len(s); { // Nearly always it is the present that is asked for.
	case n == 0 || int64(s[n-1].slot) < slot:
		return n
	case int64(s[n-1].slot) == slot:
		return n - 1
	}
	return sort.Search(len(s), func(i int) bool { return int64(s[i].slot) >= slot })
}

func (s *series) add(slot int64, more sample) {
	i := s.search(slot)
	if i == len(*s) || int64((*s)[i].slot) != slot {
		*s = slices.Insert(*s, i, bucket{slot: uint32(slot)})
	}
	b := &(*s)[i]
	more.add(b.sample())
	b.playerSeconds = uint32(min(more.playerSeconds, math.MaxUint32))
	b.online, b.peak = uint16(min(more.online, math.MaxUint16)), uint16(min(more.peak, math.MaxUint16))
}

// The tiers of a history, each of which has all of the time that it keeps.
const (
	fine = iota
	medium
	coarse
)

var tiers = [...]struct{ step, kept int64 }{
	fine:   {5 * minute, day},
	medium: {quarter, 30 * day}, // Every time zone's hours start on a quarter.
	coarse: {12 * hour, never},
}

// history is players over time.
type history struct {
	total sample
	tiers [len(tiers)]series
}

// add enters a stretch of time. An empty one still counts for the peak.
func (h *history) add(from, to int64, l load) {
	h.total.add(l.over(to - from))
	for i, tier := range tiers {
		for slot := from / tier.step; slot <= max(from, to-1)/tier.step; slot++ {
			h.tiers[i].add(slot, l.over(min(to, (slot+1)*tier.step)-max(from, slot*tier.step)))
		}
	}
}

func (h *history) merge(other *history) {
	h.total.add(other.total)
	for i, s := range other.tiers {
		for _, b := range s {
			h.tiers[i].add(int64(b.slot), b.sample())
		}
	}
}

func (h *history) trim(now int64) {
	for i, tier := range tiers {
		s := h.tiers[i]
		if s = slices.Delete(s, 0, s.search((now-tier.kept)/tier.step)); len(s) < cap(s)/2 {
			s = append(series(nil), s...)
		}
		h.tiers[i] = s
	}
}

// grid is equal steps of time, each a whole number of the steps of a tier.
type grid struct {
	tier       int
	from, step int64
	steps      int
}

func (g grid) start(i int) int64 { return g.from + int64(i)*g.step }

// sum adds up histories in each step of the grid.
func (g grid) sum(parts []*history) []sample {
	sums, unit := make([]sample, g.steps), tiers[g.tier].step
	for _, h := range parts {
		s := h.tiers[g.tier]
		s = s[s.search(g.from/unit):]
		for i := range sums {
			for end := g.start(i+1) / unit; len(s) > 0 && int64(s[0].slot) < end; s = s[1:] {
				sums[i].add(s[0].sample())
			}
		}
	}
	return sums
}
