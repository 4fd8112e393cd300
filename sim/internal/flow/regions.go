package flow

import (
	"math"
	"sort"

	"github.com/throng-sim/throng/sim/internal/geom"
)

// Regions says which open nodes can reach each other. It keeps runs of nodes, so it is small on any map.
type Regions struct {
	costs *Costs
	runs  []run
	rows  []int32 // where each row's runs start, and where the last row's end
}

type run struct {
	from, to int32 // X, both included
	region   int32 // while labelling, the parent in a union-find forest
}

// NoRegion is the region of a node at which the class does not fit.
const NoRegion = -1

func label(c *Costs) *Regions {
	r := &Regions{costs: c, rows: make([]int32, c.height+1)}
	diagonal := int32(c.fine) // on the fine lattice a diagonal step cuts no corner
	for y := range c.height {
		for x := 0; x < c.width; x++ {
			from := x
			for open := 1; open > 0; x += open {
				open = c.openAhead(Node{x, y})
			}
			if x > from {
				r.runs = append(r.runs, run{int32(from), int32(x - 1), int32(len(r.runs))})
			}
		}
		r.rows[y+1] = int32(len(r.runs))
		for above, here := r.rows[max(y-1, 0)], r.rows[y]; above < r.rows[y] && here < r.rows[y+1]; {
			a, b := r.runs[above], r.runs[here]
			if a.from <= b.to+diagonal && b.from <= a.to+diagonal {
				one, other := r.find(above), r.find(here)
				r.runs[max(one, other)].region = min(one, other)
			}
			if a.to < b.to {
				above++
			} else {
				here++
			}
		}
	}
	for i := range r.runs {
		r.runs[i].region = r.find(int32(i))
	}
	return r
}

// openAhead returns how many nodes are certainly open from n on along its row, or 0 if n is closed.
// It lets the labelling stride through open country without measuring it.
func (c *Costs) openAhead(n Node) int {
	if spare := c.Terrain.Leeway(c.Point(n)) - c.radius(); spare >= 1 {
		return int(spare) << c.fine
	}
	return int(min(c.At(n), 1))
}

func (r *Regions) find(i int32) int32 {
	for r.runs[i].region != i {
		r.runs[i].region = r.runs[r.runs[i].region].region
		i = r.runs[i].region
	}
	return i
}

func (r *Regions) row(y int) []run { return r.runs[r.rows[y]:r.rows[y+1]] }

// Of returns the region in which a unit at p stands.
func (r *Regions) Of(p geom.Point) int32 {
	n, ok := r.costs.Foothold(p)
	if !ok {
		return NoRegion
	}
	row := r.row(n.Y)
	return row[sort.Search(len(row), func(i int) bool { return int(row[i].to) >= n.X })].region
}

// Nearest returns the point of a region's node that is nearest to p as the crow flies.
func (r *Regions) Nearest(region int32, p geom.Point) geom.Point {
	centre, best, least := r.costs.Nearest(p), Node{}, math.MaxInt
	for dy := 0; dy*dy < least && (centre.Y-dy >= 0 || centre.Y+dy < r.costs.height); dy++ {
		for _, y := range [...]int{centre.Y - dy, centre.Y + dy} {
			if y < 0 || y >= r.costs.height {
				continue
			}
			for _, run := range r.row(y) {
				x := min(max(centre.X, int(run.from)), int(run.to))
				if d := (x-centre.X)*(x-centre.X) + dy*dy; run.region == region && d < least {
					best, least = Node{x, y}, d
				}
			}
		}
	}
	return r.costs.Point(best)
}
