"""The drill as one HTML file: variants packed a family at a time, with the script and styles inline."""

import base64
import hashlib
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from fsrs import Rating
from msgspec import Struct

from examsmith import __version__
from examsmith.drill.page_data import RULES, Json
from examsmith.drill.scheduler import REST
from examsmith.drill.standing import intervals
from examsmith.drill.stock import Variant, Wanted, stock
from examsmith.engine import Family
from examsmith.errors import InputError
from examsmith.marking.verdicts import WRONG
from examsmith.model import Difficulty
from examsmith.model.precision import precision_note
from examsmith.phrases import counted
from examsmith.rendering.documents.views import z_table
from examsmith.rendering.prose import to_html
from examsmith.templating import TEMPLATES, environment

FOLDER = TEMPLATES / "drill"
MARKING_SCRIPTS = ("arithmetic", "reading", "marking")
_VIEW_SCRIPTS = ("dom", "prose", "question", "practice", "mock", "progress")
_SCRIPTS = (*MARKING_SCRIPTS, "storage", "schedule", *_VIEW_SCRIPTS, "app")
_STYLES = ("theme", "question")

DEFAULT_PROBLEMS = 1800
_MOST_A_FAMILY_BY_DEFAULT = 160
# Base64 makes this 4.3 MB, which leaves room under 5 MB for the rest of the page.
_PACKED_BYTES_BY_DEFAULT = 3_200_000
_TOPIC_NAMES = {
    "pca": "Principal components",
    "normal": "Normal classifiers",
    "confusion": "Confusion matrices",
    "cost": "Costs of errors",
    "neighbours": "Nearest neighbours",
}


class PageOptions(Struct, frozen=True):
    seed: str
    title: str
    # Minutes for each question of a mock.
    pace: int
    # Problems in all. None fills the page as far as its default size allows.
    count: int | None = None
    trap: str | None = None
    difficulty: Difficulty | None = None
    opens_on_mock: bool = False
    # The most cores to use. Above 1, other processes may start, and they load families from `folders`.
    jobs: int = 1
    folders: tuple[Path, ...] = ()


class Page(NamedTuple):
    html: str
    problems: int


def build_page(families: Sequence[Family], options: PageOptions) -> Page:
    packs = _packs(families, options)
    if not packs:
        level = f" at {options.difficulty}" if options.difficulty else ""
        raise InputError(f"no question of these families tests {options.trap or 'a trap'}{level}")
    packed = {pack.family.name: base64.b64encode(pack.finish()).decode() for pack in packs}
    count = sum(len(pack.variants) for pack in packs)
    html = (
        environment([FOLDER], autoescape=True)
        .get_template("page.html.j2")
        .render(
            title=options.title,
            seed=options.seed,
            version=__version__,
            count=counted(count, "problem"),
            style=source(_STYLES, "css"),
            script=source(_SCRIPTS, "js"),
            rules=RULES,
            bank=_bank(packs, options, hashlib.sha256("".join(packed.values()).encode()).hexdigest()[:12]),
            families=packed,
        )
    )
    return Page(html, count)


def source(names: Sequence[str], suffix: str) -> str:
    return "\n".join((FOLDER / f"{name}.{suffix}").read_text(encoding="utf-8") for name in names)


class _Pack:
    """One family's problems as a compressed JSON list, and what each of them tests."""

    def __init__(self, family: Family) -> None:
        self.family = family
        self.variants: list[Json] = []
        self.data = bytearray()
        self._compressor = zlib.compressobj(9)

    def add(self, variant: Variant) -> None:
        text = (b"," if self.variants else b"[") + variant.data
        # Flushed each time, so that the size so far is known.
        self.data += self._compressor.compress(text) + self._compressor.flush(zlib.Z_SYNC_FLUSH)
        self.variants.append({"tests": variant.tests, "mock": variant.mock})

    def finish(self) -> bytes:
        return bytes(self.data) + self._compressor.compress(b"]") + self._compressor.flush()


def _packs(families: Sequence[Family], options: PageOptions) -> list[_Pack]:
    count = options.count or min(DEFAULT_PROBLEMS, _MOST_A_FAMILY_BY_DEFAULT * len(families))
    packs = {family.name: _Pack(family) for family in families}
    wanted = Wanted(options.seed, options.trap, options.difficulty, options.folders)
    for variant in stock(families, wanted, count, options.jobs):
        packs[variant.family].add(variant)
        if not options.count and sum(len(pack.data) for pack in packs.values()) > _PACKED_BYTES_BY_DEFAULT:
            break
    return [pack for pack in packs.values() if pack.variants]


def _bank(packs: Sequence[_Pack], options: PageOptions, build: str) -> Json:
    traps = {id: trap for pack in packs for id, trap in pack.family.trap_entries.items()}
    practised = {id for pack in packs for v in pack.variants if not v["mock"] for id in v["tests"]}
    return {
        "build": build,
        "firstTab": "mock" if options.opens_on_mock else "practice",
        "minutesEach": options.pace,
        "rest": REST,
        "waits": {"avoided": intervals(Rating.Good), "missed": intervals(Rating.Again)},
        "wrong": WRONG.message,
        "precision": precision_note(),
        "zTable": to_html(z_table()),
        "topics": [
            (topic, _TOPIC_NAMES.get(topic, topic.capitalize()))
            for topic in dict.fromkeys(pack.family.topic for pack in packs)
        ],
        "practised": [id for id in traps if id in practised],
        "traps": {
            id: {
                "title": trap.title,
                "mistake": to_html(f"The mistake is {trap.mistake}."),
                "remedy": to_html(trap.remedy),
            }
            for id, trap in traps.items()
        },
        "families": [{"name": p.family.name, "topic": p.family.topic, "variants": p.variants} for p in packs],
    }
