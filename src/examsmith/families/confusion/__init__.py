"""Confusion matrices and the rates that come from them."""
