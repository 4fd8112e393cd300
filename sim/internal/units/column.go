package units

import "slices"

// column is an array with an element for each row.
type column interface {
	resize(rows int)
	vacate(row int)
	// gather fills rows lo up to hi of the spare array from the rows that order names; flip puts it in use.
	gather(order []int32, lo, hi int)
	prepare(rows int)
	flip()
	clone() any
	restore(saved any)
	decode(data []byte, rows int) error
}

// Attach makes a column part of the store: it grows, moves and is saved with it. Its elements must be
// plain values, and are zero in a vacant row. Its name, and those of their fields, are in users' files.
func Attach[T any](s *Store, name string, rows *[]T) {
	var zero T
	attach(s, name, rows, zero)
}

// AttachScratch makes columns grow with the store. Their contents are lost when rows move.
func AttachScratch[T any](s *Store, columns ...*[]T) {
	var zero T
	for _, c := range columns {
		s.scratch = append(s.scratch, newArray(s, c, nil, zero))
	}
}

func attach[T any](s *Store, name string, rows *[]T, vacant T) {
	spare := new([]T)
	for _, c := range s.state {
		if alike, ok := c.(*array[T]); ok {
			spare = alike.spare
		}
	}
	s.state, s.names = append(s.state, newArray(s, rows, spare, vacant)), append(s.names, name)
}

type array[T any] struct {
	rows   *[]T
	spare  *[]T // shared by columns of one type, which are rearranged one after another
	vacant T
}

func newArray[T any](s *Store, rows, spare *[]T, vacant T) *array[T] {
	a := &array[T]{rows, spare, vacant}
	a.resize(len(s.ID))
	return a
}

func (a *array[T]) resize(rows int) {
	old := len(*a.rows)
	*a.rows = Resized(*a.rows, rows)
	for row := old; row < rows; row++ {
		a.vacate(row)
	}
}

func (a *array[T]) vacate(row int)   { (*a.rows)[row] = a.vacant }
func (a *array[T]) prepare(rows int) { *a.spare = Resized(*a.spare, rows) }
func (a *array[T]) flip()            { *a.rows, *a.spare = *a.spare, *a.rows }
func (a *array[T]) clone() any       { return slices.Clone(*a.rows) }
func (a *array[T]) restore(saved any) {
	*a.rows = append((*a.rows)[:0], saved.([]T)...)
}

func (a *array[T]) gather(order []int32, lo, hi int) {
	from, to := *a.rows, (*a.spare)[lo:hi]
	for i, row := range order[lo:hi] {
		to[i] = from[row]
	}
}

// Resized returns s with length n, in place if there is room. New elements may hold anything.
func Resized[T any](s []T, n int) []T {
	const roomy = 512 // so that short scratch lists do not grow bit by bit for the first minutes
	if n > cap(s) {
		s = slices.Grow(s, max(n, roomy)-len(s))
	}
	return s[:n]
}
