package history

import (
	"math"
	"slices"
	"sort"

	"github.com/throng-sim/throng/sim"
)

const (
	// interval is the ticks between keyframes before any thinning, and so the most that a step back costs.
	interval = 15
	// mostKeyframes keeps thinning cheap in a world so small that the budget would never be reached.
	mostKeyframes = 1024
)

type keyframe struct {
	*sim.Snapshot
	bytes    int
	applied  int // how much of the log it includes
	bookmark bool
}

// keyframes is a list by tick. The first and the bookmark stay, even if they alone are over the budget.
type keyframes struct {
	list          []keyframe
	bytes, budget int
}

// after returns the index of the first keyframe that is later than a tick.
func (ks *keyframes) after(tick int) int {
	return sort.Search(len(ks.list), func(i int) bool { return ks.list[i].Tick() > tick })
}

func (ks *keyframes) latest(tick int) keyframe { return ks.list[max(0, ks.after(tick)-1)] }

func (ks *keyframes) add(k keyframe) {
	ks.list, ks.bytes = slices.Insert(ks.list, ks.after(k.Tick()), k), ks.bytes+k.bytes
	for ks.bytes > ks.budget || len(ks.list) > mostKeyframes {
		spare := ks.leastMissed(k.Tick())
		if spare == nil {
			return
		}
		ks.drop(func(k keyframe) bool { return k.Snapshot == spare })
	}
}

// leastMissed picks the keyframe whose loss leaves the smallest gap for its distance from the present.
// So keyframes stay dense where the user is, and thin out evenly from there.
func (ks *keyframes) leastMissed(now int) (spare *sim.Snapshot) {
	least := math.Inf(1)
	for i, k := range ks.list {
		if i == 0 || k.bookmark {
			continue
		}
		gap := ks.list[min(i+1, len(ks.list)-1)].Tick() - ks.list[i-1].Tick()
		if loss := float64(gap) / (1 + math.Abs(float64(k.Tick()-now))); loss < least {
			spare, least = k.Snapshot, loss
		}
	}
	return spare
}

func (ks *keyframes) drop(unwanted func(keyframe) bool) {
	ks.list, ks.bytes = slices.DeleteFunc(ks.list, unwanted), 0
	for _, k := range ks.list {
		ks.bytes += k.bytes
	}
}
