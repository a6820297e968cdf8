"""Measures of keyword lists."""
