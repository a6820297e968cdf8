"""The error for input of a wrong kind."""


class InputError(ValueError, TypeError):
    """Documents or gold keywords have a wrong type or shape."""
