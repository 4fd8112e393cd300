package cli

import (
	"fmt"
	"time"

	"github.com/throng-sim/throng/sim"
)

// noticesPerSecond is how many lines the freezer may log in a second of real time, and the load guard too.
const noticesPerSecond = 10

// noticeLog reports what the freezer and the load guard do. Each has an allowance of its own, so that a
// thousand groups that freeze cannot hide a pin.
type noticeLog struct {
	print          func(line string)
	freezer, guard allowance
	notices        []sim.Notice // scratch
}

type allowance struct {
	until            time.Time
	printed, leftOut int
}

// add logs the notices of a tick.
func (l *noticeLog) add(tick int, notices []sim.Notice, now time.Time) {
	for _, n := range notices {
		source, a := "freezer", &l.freezer
		if n.Kind == sim.LoadWarning || n.Kind == sim.LoadPinned || n.Kind == sim.LoadReleased {
			source, a = "load guard", &l.guard
		}
		if !now.Before(a.until) {
			l.reportLeftOut(source, a)
			*a = allowance{until: now.Add(time.Second)}
		}
		if a.printed == noticesPerSecond {
			a.leftOut++
			continue
		}
		a.printed++
		l.print(fmt.Sprintf("tick %d: %v", tick, n))
	}
}

func (l *noticeLog) stepped(view sim.View) {
	l.notices = view.AppendNotices(l.notices[:0])
	l.add(view.Tick(), l.notices, time.Now())
}

// flush ends the log.
func (l *noticeLog) flush() {
	l.reportLeftOut("freezer", &l.freezer)
	l.reportLeftOut("load guard", &l.guard)
}

func (l *noticeLog) reportLeftOut(source string, a *allowance) {
	if a.leftOut > 0 {
		l.print(fmt.Sprintf("%s: %d more not shown", source, a.leftOut))
	}
}
