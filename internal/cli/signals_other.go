//go:build !unix

package cli

import "context"

// untilStopped returns the context of a service. On Windows, closing its console counts as SIGTERM.
func untilStopped(ctx context.Context) (context.Context, context.CancelFunc) {
	return interruptible(ctx)
}
