"""The arrays that hold text, and the ways between them and strings."""
