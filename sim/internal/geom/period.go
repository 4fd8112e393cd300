package geom

// UntilMultiple returns how much must be added to n, from 1 to period, to reach a multiple of period.
// Periods are mostly powers of two, for which it spares a division.
func UntilMultiple(n, period int32) int32 {
	if period&(period-1) == 0 {
		return period - n&(period-1)
	}
	return period - int32(uint32(n)%uint32(period))
}
