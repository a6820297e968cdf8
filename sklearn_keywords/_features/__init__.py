"""From word weights to the matrix of `transform`."""
