"""The drill as one HTML file: problems packed a family at a time, with the script and styles inline."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from examsmith import __version__
from examsmith.drill import priority, standing
from examsmith.drill.areas import LATELY
from examsmith.drill.mocks import page_mocks
from examsmith.drill.packing import pack
from examsmith.drill.page_data import Json, Stocked, bank_data, variant
from examsmith.drill.questions import untested
from examsmith.drill.stock import FEWEST_A_TRAP, PROBLEMS_A_TRAP, coverage, stock
from examsmith.drill.tables import TABLES
from examsmith.drill.wanted import Wanted
from examsmith.marking.script import RULES
from examsmith.phrases import counted
from examsmith.templating import TEMPLATES, environment

FOLDER = TEMPLATES / "drill"
MARKING_SCRIPTS = ("arithmetic", "reading", "marking")
REPLAY_SCRIPTS = ("log", "standing")
_VIEW_SCRIPTS = ("dom", "prose", "question", "home", "practice", "mock", "score", "areas", "progress")
_SCRIPTS = (*MARKING_SCRIPTS, *REPLAY_SCRIPTS, "storage", "stock", "schedule", *_VIEW_SCRIPTS, "app")
_STYLES = ("theme", "question")

SCHEDULE: Json = standing.SETTINGS | {
    "rest": priority.REST,
    "urgency": priority.URGENCY,
    "remembered": priority.REMEMBERED,
    "statementGap": priority.STATEMENT_GAP,
    "lately": LATELY,
}
DEFAULT_PROBLEMS = 1800
_MOST_A_FAMILY_BY_DEFAULT = 160
_BYTES_BY_DEFAULT = 5_000_000


class Page(NamedTuple):
    html: str
    problems: int
    # How many of its traps have only one problem.
    thin: int


def build_page(
    wanted: Wanted, title: str, count: int | None = None, *, opens_on_mock: bool = False, jobs: int = 1
) -> Page:
    """`count` problems in all or, with None, enough for each trap and more as the default size allows.

    With `jobs` above 1, other processes may start.
    """
    total = count or min(DEFAULT_PROBLEMS, _MOST_A_FAMILY_BY_DEFAULT * len(wanted.families))
    mocks = page_mocks(wanted, total, size_was_chosen=bool(count))
    # They list no traps, which keeps them out of practice.
    papers = [[variant(problem)._replace(tests=()) for problem in mock.problems] for mock in mocks]
    room = total - sum(map(len, papers)) if count else max(total - sum(map(len, papers)), total // 2)
    traps = {trap for family in wanted.families for trap in family.traps}
    # A problem tests about four traps, and a small page has no use for more than it can hold.
    depth = min(PROBLEMS_A_TRAP, 4 * room // max(1, len(traps)) + 1) if count else PROBLEMS_A_TRAP
    if not (practice := stock(wanted, room, depth, jobs)):
        raise untested(wanted.trap, wanted.difficulty)
    settings = {
        "firstTab": "mock" if opens_on_mock else "practice",
        "mock": {
            "title": mocks[0].title,
            "minutesEach": mocks[0].minutes / len(papers[0]),
            "tables": [name for name in TABLES if any(name in mock.tables for mock in mocks)],
        }
        if mocks
        else {},
    }
    size = room if count else max(room, _covering(practice))
    while True:
        page = _page(wanted, title, practice[:size], papers, settings)
        excess = len(page.html.encode()) / _BYTES_BY_DEFAULT
        if count or excess <= 1 or size == 1:
            return page
        size = max(1, int(0.95 * min(size, len(practice)) / excess))


def source(names: Sequence[str], suffix: str) -> str:
    return "\n".join((FOLDER / f"{name}.{suffix}").read_text(encoding="utf-8") for name in names)


def _covering(variants: Sequence[Stocked]) -> int:
    """How many of them, from the first, give each trap its due."""
    covered, length = coverage([]), 0
    for number, one in enumerate(variants, 1):
        length = number if any(covered[trap] < PROBLEMS_A_TRAP for trap in one.tests) else length
        covered.update(one.tests)
    return length


def _page(
    wanted: Wanted,
    title: str,
    practice: Sequence[Stocked],
    papers: Sequence[Sequence[Stocked]],
    settings: Json,
) -> Page:
    shelves: dict[str, list[Stocked]] = {}

    def shelve(one: Stocked) -> str:
        shelves.setdefault(one.family, []).append(one)
        return f"{one.family} {len(shelves[one.family]) - 1}"

    for one in practice:
        shelve(one)
    paper_ids = [[shelve(one) for one in paper] for paper in papers]
    packed = {name: pack(one.data for one in shelf) for name, shelf in shelves.items()}
    count = sum(map(len, shelves.values()))
    build = hashlib.sha256("".join(packed.values()).encode()).hexdigest()[:12]
    bank = bank_data(wanted, shelves) | settings | {"build": build, "papers": paper_ids}
    template = environment([FOLDER], autoescape=True).get_template("page.html.j2")
    html = template.render(
        title=title,
        seed=wanted.seed,
        version=__version__,
        count=counted(count, "problem"),
        style=source(_STYLES, "css"),
        script=source(_SCRIPTS, "js"),
        rules=RULES,
        schedule=SCHEDULE,
        bank=bank,
        families=packed,
    )
    return Page(html, count, sum(problems < FEWEST_A_TRAP for problems in coverage(practice).values()))
