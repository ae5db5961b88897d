"""Classifying with normal distributions."""
