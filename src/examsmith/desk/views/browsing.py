"""The catalogue: finding a problem, seeing an example of it, and adding it to a quiz."""

import re
import unicodedata
from typing import cast

from flask import Blueprint, Response, jsonify

from examsmith.desk.document import Table
from examsmith.desk.drafts import Draft
from examsmith.desk.forms import data_columns
from examsmith.desk.views.composing import as_shown
from examsmith.desk.web import desk, page, show, text
from examsmith.engine import Family, Request, draw, fresh_seed
from examsmith.engine.blueprint import load_blueprint
from examsmith.errors import InputError
from examsmith.model import Difficulty
from examsmith.phrases import counted

screen = Blueprint("browsing", __name__, url_prefix="/quiz/<name>/catalogue")

_CHAPTERS = (
    "Statistical learning",
    "Linear regression",
    "Classification",
    "Resampling",
    "Model selection",
    "Beyond linearity",
    "Trees",
    "Support vector machines",
    "Deep learning",
    "Survival analysis",
    "Unsupervised learning",
    "Multiple testing",
)
# So that American and British spellings find each other, and R² is found as it is typed.
_SPELLINGS = {"bour": "bor", "cent(er|re)e?": "centr", "iz": "is", r"\br(\^2|[ _-]?squared?\b)": "r2"}


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).casefold()
    for spelling, plain in _SPELLINGS.items():
        text = re.sub(spelling, plain, text)
    return re.findall(r"[^\W_]+", text)


def _found() -> list[Family]:
    catalogue, words = desk.catalogue, _words(text("words"))[:20]
    try:
        families = catalogue.select([text("scope")] if text("scope") else [], text("trap") or None)
    except InputError:
        return []
    families = [family for family in families if not text("takes_data") or data_columns(family)]

    def matches(family: Family, deep: bool) -> bool:
        texts = [family.name, family.title, catalogue.topic_titles[family.topic]]
        texts += [*family.parts, *(f"{t.id} {t.title}" for t in family.trap_entries.values())] if deep else []
        return all(any(own.startswith(word) for own in _words(" ".join(texts))) for word in words)

    return sorted((f for f in families if matches(f, True)), key=lambda family: not matches(family, False))


@screen.get("")
def catalogue(name: str) -> str:
    scopes = {
        "Topic": desk.catalogue.topic_titles,
        "Chapter of ISLR": {f"islr-{n}": f"{n}. {title}" for n, title in enumerate(_CHAPTERS, 2)},
        "Area of Exam SRM": {f"srm-{area.id}": area.title for area in load_blueprint("srm").areas},
    }
    traps = sorted(desk.catalogue.traps(), key=lambda trap: trap.title.casefold())
    return page("catalogue", document=Draft(desk, name).document, scopes=scopes, traps=traps)


@screen.get("/found")
def found(name: str) -> Response:
    return show("families", families=_found(), topics=desk.catalogue.topic_titles)


def _table(seed: str) -> Table:
    """It names the example and its parts, so that the quiz asks what was seen, for the points shown."""
    family = desk.catalogue.family(text("family"), text("scope"))
    difficulty = cast(Difficulty, text("difficulty") or "medium")
    example = draw(Request(family, difficulty, trap=text("trap") or None), seed)
    table: Table = {"family": family.name, "parts": [part.name for part in example.parts], "like": seed}
    if text("takes_data"):
        # Which parts can be asked depends on the data, which comes later.
        del table["parts"]
    table |= {"difficulty": difficulty} if difficulty != "medium" else {}
    return table | ({"trap": text("trap")} if text("trap") else {})


@screen.get("/example")
def example(name: str) -> Response:
    seed = fresh_seed()
    return show("example", problem=Draft(desk, name).variant(_table(seed), seed), seed=seed)


@screen.post("")
def add(name: str) -> Response:
    draft, seed = as_shown(name), text("seed") or fresh_seed()
    table = _table(seed)
    if (id := draft.free_id(table["family"])) != table["family"]:
        table["id"] = id
    table |= {"seed": seed} if text("keep") else {}
    problem = draft.variant(table, seed)
    new = draft.document.with_problem(len(draft.document.problems), table)
    draft.save(new)
    desk.seeds[name, id] = seed
    said = f"Added “{problem.title}”. The quiz has {counted(len(new.problems), 'problem')}."
    said += " To give it your data, go back to the quiz and choose Edit." * bool(text("takes_data"))
    return jsonify(version=new.version, said=said)
