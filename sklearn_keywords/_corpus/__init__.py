"""From what users pass to batches, and what is counted over them."""
