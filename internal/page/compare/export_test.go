package compare

import "testing"

// LimitWork lowers the budget for weighing blocks until the test ends.
func LimitWork(t *testing.T, steps int) {
	usual := baseBudget
	baseBudget = budget(steps)
	t.Cleanup(func() { baseBudget = usual })
}
