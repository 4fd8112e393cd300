package pool

// Local holds a value for each worker, each in cache lines of its own.
type Local[T any] struct {
	values []padded[T]
}

type padded[T any] struct {
	value T
	_     cacheLine
}

// NewLocal returns a zero T for each worker of p.
func NewLocal[T any](p *Pool) Local[T] { return Local[T]{make([]padded[T], p.Size())} }

// Of returns a worker's value.
func (l Local[T]) Of(worker int) *T { return &l.values[worker].value }

// All yields every worker's value. Which worker did what is a matter of timing,
// so what is gathered from them must be summed or sorted before it reaches the state.
func (l Local[T]) All(yield func(*T) bool) {
	for i := range l.values {
		if !yield(&l.values[i].value) {
			return
		}
	}
}
