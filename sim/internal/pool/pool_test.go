package pool

import (
	"testing"
	"time"
)

// The counters are plain, so the race detector also checks that Run orders a job's writes
// before its return, and that no two calls at once have the same worker.
func TestEveryItemIsDoneOnce(t *testing.T) {
	for _, threads := range []int{1, 2, 7} {
		p := New(threads)
		tallies, total := NewLocal[int](p), 0
		for round := range 600 {
			if round == 500 {
				p.Close()
			}
			done := make([]int, round*37%500)
			p.Run(len(done), 10, func(worker, lo, hi int) {
				for i := lo; i < hi; i++ {
					done[i]++
					*tallies.Of(worker)++
				}
			})
			for i, times := range done {
				if times != 1 {
					t.Fatalf("%d threads, round %d: item %d of %d was done %d times", threads, round, i, len(done), times)
				}
			}
			total += len(done)
		}
		for tally := range tallies.All {
			total -= *tally
		}
		if total != 0 {
			t.Errorf("%d threads: the workers' tallies are %d short", threads, total)
		}
	}
}

func TestAParkedWorkerWakesAndTakesItsShare(t *testing.T) {
	p := New(2)
	defer p.Close()
	for range 5 {
		for !p.workers[1].parked.Load() {
			time.Sleep(time.Millisecond)
		}
		// Each of the two items waits for the other, so one thread alone cannot do them.
		meeting := make(chan struct{})
		p.Run(2, 0, func(worker, _, _ int) {
			select {
			case meeting <- struct{}{}:
			case <-meeting:
			case <-time.After(time.Minute):
				t.Errorf("worker %d was left alone", worker)
			}
		})
	}
}
