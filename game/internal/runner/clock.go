package runner

import "time"

// maxDebt is the most that the clock makes up after a late tick. It covers a coarse timer;
// time beyond it is dropped, so that a slow world runs slowly and never races to catch up.
const maxDebt = 40 * time.Millisecond

// clock says when the next tick is due.
type clock struct {
	period time.Duration
	due    time.Time
}

// setRate changes the ticks a second. A higher rate applies at once, without waiting out the old period.
func (c *clock) setRate(perSecond float64, now time.Time) {
	c.period = time.Duration(float64(time.Second) / perSecond)
	if latest := now.Add(c.period); c.due.After(latest) {
		c.due = latest
	}
}

// restart makes a tick due now and forgets any debt.
func (c *clock) restart(now time.Time) { c.due = now }

// ticked books a tick that has just ended.
func (c *clock) ticked(now time.Time) {
	c.due = c.due.Add(c.period)
	if earliest := now.Add(-maxDebt); c.due.Before(earliest) {
		c.due = earliest
	}
}

// meter measures the ticks of the last half second or so.
type meter struct {
	since time.Time
	ticks int
	spent time.Duration

	tickTime time.Duration
	rate     float64 // ticks a second; 0 until it is known
}

// restart begins afresh, after a pause or at a new speed.
func (m *meter) restart(now time.Time) { *m = meter{since: now, tickTime: m.tickTime} }

func (m *meter) add(spent time.Duration, now time.Time) {
	const window = 500 * time.Millisecond
	m.ticks++
	m.spent += spent
	mean := m.spent / time.Duration(m.ticks)
	if elapsed := now.Sub(m.since); elapsed >= window {
		*m = meter{since: now, tickTime: mean, rate: float64(m.ticks) / elapsed.Seconds()}
	} else if m.rate == 0 {
		m.tickTime = mean
	}
}
