"""Keywords in the forms that people read."""
