package directory

import "time"

// All is the id of all servers together, for History and HeatMap.
const All ID = "all"

// spans gives each Span but AllTime its length, and a step that makes at most maxPoints of it.
var spans = [...]struct {
	length, step int64
	tier         int
}{
	Day:   {day, 5 * minute, fine},
	Week:  {7 * day, 30 * minute, medium},
	Month: {30 * day, 2 * hour, medium},
	Year:  {365 * day, day, coarse},
}

const (
	maxPoints = 400
	heatSpan  = 28 * day
)

// gridOf divides a span, with now in its last step. AllTime starts at began.
func gridOf(span Span, began, now int64) grid {
	if span >= Day && span < AllTime {
		s := spans[span]
		return gridUpTo(now, s.tier, s.step, s.length/s.step)
	}
	began = min(began, now) // The clock may have been set back.
	tier, step := coarse, ((now-began)/day/(maxPoints-1)+1)*day
	for _, s := range spans {
		if now-began < s.length-s.step {
			tier, step = s.tier, s.step
			break
		}
	}
	return gridUpTo(now, tier, step, now/step-began/step+1)
}

func gridUpTo(now int64, tier int, step, steps int64) grid {
	return grid{tier: tier, from: (now/step + 1 - steps) * step, step: step, steps: int(steps)}
}

// pastOf returns the histories that make up a server or All, and when they begin. Games that are heard
// are taken to have gone on since their last heartbeat, or every chart would end in a dip.
func (b *Book) pastOf(id ID) (parts []*history, began int64, ok bool) {
	var latest history
	parts = append(parts, &latest)
	if id == All {
		for g := range b.listed {
			if g.heard(b.now) {
				latest.add(g.lastSeen, b.now, load{players: len(g.players)})
			}
		}
		return append(parts, &b.all), b.opened, true
	}
	c := b.chainOf(id)
	if c == nil {
		return nil, 0, false
	}
	for _, g := range c {
		parts = append(parts, &g.past)
	}
	if g := c.last(); g.heard(b.now) {
		latest.add(g.lastSeen, b.now, load{online: 1, players: len(g.players), peak: len(g.players)})
	}
	return parts, c[0].firstSeen, true
}

// History returns the players over time of a server, or of All. It has at most 400 points.
func (b *Book) History(id ID, span Span) (History, bool) {
	b.lock()
	defer b.unlock()
	parts, began, ok := b.pastOf(id)
	if !ok {
		return History{}, false
	}
	steps := gridOf(span, began, b.now)
	points := make([]Point, steps.steps)
	for i, s := range steps.sum(parts) {
		start := steps.start(i)
		points[i] = Point{Time: moment(start), Peak: s.peak}
		if s.online > 0 {
			points[i].Players = float64(s.playerSeconds) / float64(s.online)
			points[i].Online = min(1, float64(s.online)/float64(max(1, min(steps.step, b.now-start))))
		}
	}
	// In the first second of a game or of a step there is no time to take a mean over.
	if last := &points[len(points)-1]; last.Online == 0 {
		if players, heard := b.playersNow(id); heard {
			last.Players, last.Peak, last.Online = float64(players), max(last.Peak, players), 1/float64(max(1, b.now-last.Time.Unix()))
		}
	}
	return History{Step: time.Duration(steps.step) * time.Second, Points: points}, true
}

func (b *Book) playersNow(id ID) (players int, heard bool) {
	if id == All {
		return b.players, len(b.listed) > 0
	}
	g := b.chainOf(id).last()
	return len(g.players), g.heard(b.now)
}

// HeatMap returns when a server, or All, is played, by the clocks of a time zone. Time offline counts as
// time with no players, but time before the first game does not count.
func (b *Book) HeatMap(id ID, zone *time.Location) (HeatMap, bool) {
	b.lock()
	defer b.unlock()
	var heat, seconds HeatMap
	parts, began, ok := b.pastOf(id)
	if !ok {
		return heat, false
	}
	quarters := gridUpTo(b.now, medium, quarter, heatSpan/quarter)
	for i, s := range quarters.sum(parts) {
		start := quarters.start(i)
		local := moment(start).In(zone)
		heat[local.Weekday()][local.Hour()] += float64(s.playerSeconds)
		seconds[local.Weekday()][local.Hour()] += float64(max(0, min(start+quarter, b.now)-max(start, began)))
	}
	for weekday := range heat {
		for i := range heat[weekday] {
			heat[weekday][i] /= max(1, seconds[weekday][i])
		}
	}
	return heat, true
}
