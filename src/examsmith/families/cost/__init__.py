"""The cost of a classifier's errors."""
