package runner

import "sync"

// Queue passes values between goroutines and never blocks. The zero value is empty.
type Queue[T any] struct {
	lock   sync.Mutex
	values []T
}

// Add appends a value.
func (q *Queue[T]) Add(value T) {
	q.lock.Lock()
	defer q.lock.Unlock()
	q.values = append(q.values, value)
}

// Take empties the queue, and returns what it held.
func (q *Queue[T]) Take() []T {
	q.lock.Lock()
	defer q.lock.Unlock()
	taken := q.values
	q.values = nil
	return taken
}
