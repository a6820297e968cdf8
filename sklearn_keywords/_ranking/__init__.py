"""From candidates to keywords: traits, evidence, scores and selection."""
