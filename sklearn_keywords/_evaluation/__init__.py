"""Measures of keyword lists and of topics."""
