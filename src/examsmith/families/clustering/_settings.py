"""Who clusters what."""

from typing import NamedTuple


class Setting(NamedTuple):
    analyst: str
    cases: str


SETTINGS = (
    Setting("A motor insurer", "rating territories"),
    Setting("A bank", "branches"),
    Setting("A health insurer", "hospitals"),
    Setting("A pension scheme", "investment funds"),
    Setting("A reinsurer", "portfolios"),
    Setting("A retailer", "stores"),
)
