"""The built-in problem families: a module a family, grouped by topic."""
