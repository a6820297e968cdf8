"""Bring the saved state of each older format forward by one step.

A migration maps plain data to plain data. It names no class and no default of today's
code, so it stays right when those change.
"""

from sklearn_keywords._persistence.migrations.format_1 import from_format_1
from sklearn_keywords._persistence.migrations.format_2 import from_format_2

#: For each format, the step to the next.
MIGRATIONS = {1: from_format_1, 2: from_format_2}
