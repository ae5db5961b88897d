"""Scans simulated essays twice, and counts how often the two scans are taken for different sheets."""

import argparse
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.scan_devices import DEVICES, captured
from support.scans import HANDS, Printed, number, paper, write_record, written

from examsmith.errors import InputError
from examsmith.scanning.job import scan

PAPERS = [paper("007", [written(), number()], "Ada Moss")]
WORDS = "variance falls when we average many deep trees because their errors cancel and the bias stays low"
CASES = ("The same sheet", "Other words", "The same words, written again")


def told_apart(printed: Printed, case: str, rng: random.Random) -> bool | None:
    """None if either scan shows no essay."""
    hand, length = HANDS[rng.choice(["pen", "pencil", "light pencil"])], rng.choice([3, 12, 45])
    texts = [" ".join(rng.choices(WORDS.split(), k=length)) for _ in range(2)]
    first, other, again = (
        printed.sheet(0, hand, rng).essay(text, top=rng.gauss(75, 0.5)).answer("q2.x", "0.1234")
        for text in (*texts, texts[0])
    )
    with tempfile.TemporaryDirectory() as folder:
        write_record(Path(folder), PAPERS)
        for sheet in (first, (first, other, again)[CASES.index(case)]):
            (page := Path(folder, "page")).write_bytes(captured(sheet.picture(), rng, rng.choice(DEVICES)))
            try:
                scanned = scan(folder, [page])
            except InputError:
                return None
            if not any(cell.part == "q1.x" and "pale" not in cell.doubt for cell in scanned.waiting):
                return None
    return any(notice.kind == "two-sheets" for notice in scanned.notices)


def main(seed: str, pairs: int) -> None:
    printed = Printed.of(PAPERS)
    print("| The second scan is of | Taken for one sheet | Told apart | Not read |\n|---|--:|--:|--:|")
    for case in CASES:
        found = Counter(told_apart(printed, case, random.Random(f"{seed} {case} {n}")) for n in range(pairs))
        print(f"| {case} | {found[False]} | {found[True]} | {found[None]} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", nargs="?", default="untuned")
    parser.add_argument("pairs", nargs="?", type=int, default=150)
    main(**vars(parser.parse_args()))
