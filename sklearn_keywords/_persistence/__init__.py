"""How older saved formats are brought forward."""
