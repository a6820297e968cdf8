"""From a batch to keywords: spans, candidates, traits, scores and selection."""
