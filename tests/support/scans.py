"""Simulated students. They know a sheet only by its PDF and answer-sheets.json."""

import json
import math
import random
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from examsmith.model import Option, Paper, Part, Problem
from examsmith.quiz.record import Record, Roster, record_json
from examsmith.rendering.documents import Layout
from examsmith.scanning.identifying import PageReader
from examsmith.sheets.printing import render_sheets

DPI = 240
MM = DPI / 25.4
# In place of a column: the "no" bubbles, each by the letter above it.
NO = "no"


def number(shown="0.5000", name="x"):
    value = float(shown)
    accept = (value - 0.001, value + 0.001)
    return Part(
        name=name,
        kind="number",
        prompt="Find it.",
        exact=shown,
        value=value,
        shown=shown,
        accept=accept,
        traps=(),
    )


def vector(name="x"):
    accept, shown = ((0.9, 1.1), (1.9, 2.1)), "(1.0000, 2.0000)"
    return Part(
        name=name,
        kind="vector",
        prompt="",
        exact=("1", "2"),
        value=(1.0, 2.0),
        shown=shown,
        accept=accept,
        traps=(),
    )


def choice(size=5, many=False, name="x"):
    options = tuple(Option(c, c, c, c == "A", None) for c in "ABCDEFGHIJ"[:size])
    value = None if many else "A"
    return Part(
        name=name,
        kind="choice",
        prompt="",
        exact=value,
        value=value,
        shown="A",
        accept=(),
        traps=(),
        options=options,
        select_all=many,
    )


def written(name="x"):
    return Part(name=name, kind="written", prompt="", exact=None, value=None, shown="", accept=(), traps=())


def paper(id, parts, name="", statement="A question."):
    """A problem for each part, so the columns are q1.x, q2.x and so on."""
    common = {"family": "", "seed": "", "difficulty": "easy", "givens": {}}
    problems = (
        Problem(**common, statement=statement, parts=(p,), id=f"q{n}") for n, p in enumerate(parts, 1)
    )
    return Paper(id, name, tuple(problems))


def write_record(folder, papers, seed="s"):
    students = {p.id: (p.id, p.name) for p in papers if p.name}
    roster = Roster(columns=("id", "name"), identifiers=("id",), students=students) if students else Roster()
    folder.mkdir(exist_ok=True)
    record = Record(title="Quiz", seed=seed, roster=roster, papers=tuple(papers))
    (folder / "record.json").write_bytes(b"".join(record_json(record).done()))
    return record


def side_reader(folder, papers):
    """Gives the doubt or the text of each answer in a picture."""
    reader = PageReader(write_record(folder, papers), folder)

    def read(picture):
        (sheet,) = reader.read(lambda: picture, "page").sheets
        return {key: reading.doubt or reading.text for key, reading in sheet.readings.items()}

    return read


class Printed:
    """The pages of an answer-sheets.pdf."""

    def __init__(self, pdf, positions):
        self.document, self.sheets, self.blanks = (
            pypdfium2.PdfDocument(pdf),
            json.loads(positions)["sheets"],
            {},
        )

    @classmethod
    def of(cls, papers, seed="s", size="letter"):
        files, _ = render_sheets(papers, Layout("Quiz", "", seed=seed, paper=size), shared=not papers[0].name)
        return cls(files["answer-sheets.pdf"], files["answer-sheets.json"])

    @classmethod
    def in_folder(cls, folder):
        return cls(*(Path(folder, f"answer-sheets.{ending}").read_bytes() for ending in ("pdf", "json")))

    def sheet(self, index, hand=None, rng=None):
        if index not in self.blanks:
            self.blanks[index] = self.document[index].render(DPI / 72, grayscale=True).to_pil().copy()
        return Sheet(self.blanks[index], self.sheets[index], hand or HANDS["pen"], rng or random.Random(0))


@dataclass(frozen=True)
class Hand:
    style: str
    # From 0 for no mark to 1 for black.
    darkness: tuple[float, float]
    line: tuple[float, float] = (0.3, 0.5)
    grain: float = 0.0


HANDS = {
    "pen": Hand("disc", (0.75, 0.95)),
    "pen scribble": Hand("scribble", (0.7, 0.95)),
    "pencil": Hand("scribble", (0.6, 0.8), (0.45, 0.7), 0.2),
    "light pencil": Hand("disc", (0.38, 0.5), grain=0.25),
    "ticks": Hand("tick", (0.7, 0.95), (0.35, 0.55)),
    "crosses": Hand("cross", (0.6, 0.95), (0.3, 0.5), 0.1),
}


class Sheet:
    """One page in a student's hands."""

    def __init__(self, blank, positions, hand, rng):
        self.blank, self.hand, self.rng = blank, hand, rng
        # Whether they write a letter in its box, and fill the "no" bubbles.
        self.thorough = False
        self.ink = Image.new("L", blank.size, 0)
        self.draw = ImageDraw.Draw(self.ink)
        self.pressure = rng.uniform(*hand.darkness)
        self.parts = defaultdict(lambda: defaultdict(dict))
        for b in positions["bubbles"] + positions["id_bubbles"]:
            self.parts[b["part"]][b["column"]][b["symbol"]] = (b["x"], b["y"])
        self.noes = defaultdict(dict)
        for b in positions.get("no_bubbles", []):
            self.noes[b["part"]][b["symbol"]] = (b["x"], b["y"])

    def answer(self, part, text, start=0, write=True):
        """A number from the left, or each of these letters. A space skips a column."""
        for at, symbol in enumerate(text):
            column = 0 if symbol.isalpha() else start + at
            if symbol != " ":
                self.mark(part, column, symbol)
                if write:
                    self.write(part, column, symbol)
        for letter in self.noes[part] if self.thorough and text else ():
            if letter not in text:
                self.mark(part, NO, letter)
        return self

    def write(self, part, column, symbol, darkness=None):
        if symbol.isalpha() and not self.has_letter_box(part):
            return
        x, y = min(self.parts[part][column].values())
        x, y = (x - 5.8, y) if symbol.isalpha() else (x, y - 5.9)
        place = ((x + self.rng.gauss(0, 0.25)) * MM, (y + self.rng.gauss(0, 0.3)) * MM)
        self.draw.text(place, symbol, self._level(darkness), _FONT, anchor="mm")

    def has_letter_box(self, part):
        return self.thorough and not self.noes[part]

    def mark(self, part, column, symbol, style=None, darkness=None):
        rng, level = self.rng, self._level(darkness)
        bubbles = self.noes[part] if column == NO else self.parts[part][column]
        x, y = (at + rng.gauss(0, 0.16) for at in bubbles[symbol])
        radius = rng.uniform(1.3, 1.85)
        match style or self.hand.style:
            case "disc":
                other = radius * rng.uniform(0.9, 1.1)
                self.draw.ellipse([v * MM for v in (x - radius, y - other, x + radius, y + other)], level)
            case "scribble":
                turn, points = rng.uniform(0, math.pi), []
                for step, across in enumerate(np.linspace(-0.9, 0.9, rng.randint(11, 16))):
                    along = math.sqrt(1 - across**2) * (-1) ** step * rng.uniform(0.85, 1.05)
                    z = complex(across, along) * (radius - 0.1) * complex(math.cos(turn), math.sin(turn))
                    points.append((x + z.real, y + z.imag))
                self.line(points, level)
            case "tick":
                self.line([(x - 1.1, y - 0.1), (x - 0.3, y + 0.9), (x + radius * 0.85, y - radius)], level)
            case "cross":
                self._cross(x, y, radius * 0.8, level)

    def rub_out(self, part, column, symbol, left=None):
        """The mark, and what was written with it."""
        left = left or self.pressure * self.rng.uniform(0.08, 0.28)
        self.mark(part, column, symbol, "disc", left)
        if column != NO:
            self.write(part, column, symbol, left)

    def cross_out(self, part, column, symbol):
        self.mark(part, column, symbol, "disc")
        self._cross(*self.parts[part][column][symbol], self.rng.uniform(2.1, 2.8), self._level())
        if symbol.isalpha():
            self.write(part, column, symbol)

    def essay(self, words, top=75):
        """Joined-up loops, in lines from `top` millimetres down. A letter always has much the same shape."""
        x, y, rng = 22.0, top, self.rng
        for word in words.split():
            if x + 2.2 * len(word) > 190:
                x, y = 22.0, y + rng.gauss(7, 0.4)
            points = []
            for letter in word:
                shape, wide = random.Random(letter), rng.gauss(2.2, 0.25)
                tall = shape.choice([2.2, 2.2, 2.2, 4.5, -2]) * rng.gauss(1, 0.12)
                loop = shape.uniform(0.2, 0.6) * rng.gauss(1, 0.2)
                for t in np.linspace(0, 1, 10):
                    turn = 2 * math.pi * t
                    points.append(
                        (x + wide * (t + loop * math.sin(turn)), y - tall * (1 - math.cos(turn)) / 2)
                    )
                x += wide
            self.line(points, self._level())
            x, y = x + rng.uniform(2, 4), y + rng.gauss(0, 0.2)
        return self

    def line(self, points, level=230):
        width = round(self.rng.uniform(*self.hand.line) * MM)
        self.draw.line([(x * MM, y * MM) for x, y in points], level, width)

    def _cross(self, x, y, arm, level):
        for side in (-1, 1):
            lean = self.rng.uniform(-0.2, 0.2)
            self.line([(x - arm, y - side * arm + lean), (x + arm, y + side * arm - lean)], level)

    def _level(self, darkness=None):
        return round(255 * min(1, darkness or self.pressure * self.rng.uniform(0.9, 1.1)))

    def black_and_white(self, cut):
        """Blurred as by a copier's lens, and black wherever it is no lighter than `cut`."""
        return self.picture().filter(ImageFilter.GaussianBlur(1)).point(lambda level: 255 * (level > cut))

    def picture(self):
        ink = self.ink
        if self.hand.grain:
            grain = noise(self.rng, ink.size, 255 * (1 - self.hand.grain / 2), 100 * self.hand.grain)
            ink = ImageChops.multiply(ink, grain)
        return ImageChops.multiply(self.blank, ImageChops.invert(ink))


_FONT = ImageFont.load_default(4 * MM)


def noise(rng, size, mean, spread):
    tile = (
        np.random.default_rng(rng.getrandbits(32)).normal(mean, spread, (211, 199)).clip(0, 255).astype("u1")
    )
    tiled = np.tile(tile, (size[1] // 211 + 1, size[0] // 199 + 1))
    return Image.fromarray(tiled[: size[1], : size[0]])
