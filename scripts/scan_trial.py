"""Reads simulated answer sheets, and fails on a wrong reading or if over 1% of clear answers are left."""

import argparse
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.scan_trial import trial

OUTCOMES = {
    "read": "Read rightly",
    "left": "Clear, but left",
    "caught": "Unclear, and left",
    "wrong": "Wrong",
}


def main(seed: str, pages: int, hasty: bool) -> int:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        for index, hand, device, outcomes in trial(Path(folder), seed, range(pages), thorough=not hasty):
            for group in (f"Marks: {hand}", f"Scan: {device}", "Total"):
                counts[group].update(outcome for outcome, _ in outcomes.values())
            if faults := Counter(found for found in outcomes.values() if found[0] in ("left", "wrong")):
                print(f"page {index}, {hand}, {device}: {dict(faults)}", file=sys.stderr, flush=True)
    print(f"| | Answers | {' | '.join(OUTCOMES.values())} |\n|---|" + "--:|" * (1 + len(OUTCOMES)))
    for group, own in sorted(counts.items()):
        print(f"| {group} | {own.total():,} | {' | '.join(f'{own[outcome]:,}' for outcome in OUTCOMES)} |")
    total = counts["Total"]
    return int(total["wrong"] > 0 or total["left"] > 0.01 * (total["left"] + total["read"]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", nargs="?", default="unseen")
    parser.add_argument("pages", nargs="?", type=int, default=720)
    parser.add_argument("--hasty", action="store_true", help='nobody writes a letter or fills a "no" bubble')
    sys.exit(main(**vars(parser.parse_args())))
