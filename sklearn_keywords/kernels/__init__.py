"""Compiled loops on plain arrays.

A kernel allocates nothing and checks nothing: its caller does both. Each is
serial and releases the GIL, so threads run them side by side.
"""
