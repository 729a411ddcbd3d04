package arena

import (
	"context"

	"bitply/bench/arena/internal/child"
)

// Build runs a line of the shell in an entrant's folder. It may run the entrant's own
// scripts, so it gets a player's plain environment, and does not outlive the arena.
func Build(ctx context.Context, folder, line string) error { return child.Build(ctx, folder, line) }
