"""Simulated classes, read and compared with what each student meant."""

import random

from support.scan_devices import DEVICES, captured
from support.scans import HANDS, NO, Printed, choice, number, paper, write_record

from examsmith.scanning.identifying import PageReader
from examsmith.scanning.pages import open_scans


def some_number(rng, width=8):
    whole = str(rng.choice([0, 0, rng.randint(1, 9), rng.randint(10, 999)]))
    forms = [f"{whole}.{rng.randint(0, 9999):04}", whole, f"{rng.randint(1, 99)}/{rng.randint(2, 400)}"]
    return ("-" * (rng.random() < 0.2) + rng.choices(forms, [6, 1, 2])[0])[:width]


def fill_in(sheet, many):
    """Answers every part. Gives what each should read as, and whether it is clear."""
    rng, truth = sheet.rng, {}
    for part, columns in sheet.parts.items():
        symbols = list(columns[0])
        if len(columns) > 1:
            text = meant = some_number(rng, len(columns))
        else:
            letters = sorted(rng.sample(symbols, rng.randint(1, 3) if part in many else 1))
            text, meant = "".join(letters), ", ".join(letters)
        at = rng.randrange(len(text))
        column = at if len(columns) > 1 else 0
        other = rng.choice([s for s in symbols if s not in (text[at] if len(columns) > 1 else text)])
        event = rng.choices(list(_EVENTS), list(_EVENTS.values()))[0]
        paired = sheet.thorough and bool(sheet.noes[part])
        truth[part] = (meant, True)
        if event == "blank":
            truth[part] = ("", True)
        elif event == "withdrawn":
            # An option, or a last digit, rubbed out with nothing in its place.
            kept = text[:-1] if len(columns) > 1 else ""
            sheet.answer(part, kept).rub_out(part, len(kept), text[-1])
            if paired and rng.random() < 0.5:
                for letter in (s for s in symbols if s != text[-1]):
                    sheet.rub_out(part, 0 if letter in text else NO, letter)
            truth[part] = (kept, False)
        elif event == "gap" and 0 < column < len(text) - 1:
            sheet.answer(part, text[:at] + " " + text[at + 1 :])
            truth[part] = ("?", False)
        elif event == "only written" and (len(columns) > 1 or sheet.has_letter_box(part)):
            for place, symbol in enumerate(text):
                sheet.write(part, place, symbol)
            truth[part] = ("?", False)
        elif event == "crossed out" and len(columns) == 1 and sheet.hand.style in ("disc", "scribble"):
            sheet.cross_out(part, 0, other)
            truth[part] = ("?", False)
        else:
            if event == "erasure":
                sheet.rub_out(part, column, other)
                if paired and rng.random() < 0.5:
                    sheet.rub_out(part, NO, text[at])
            sheet.answer(part, text)
            if event == "two marks" and (paired or part not in many):
                sheet.mark(part, column, other)
                truth[part] = ("?", False)
            elif event == "crossed out" and sheet.hand.style in ("disc", "scribble"):
                sheet.cross_out(part, column, other)
                truth[part] = (meant, False)
    return truth


_EVENTS = {
    "plain": 70,
    "withdrawn": 2,
    "erasure": 12,
    "blank": 5,
    "two marks": 3,
    "gap": 2,
    "only written": 3,
    "crossed out": 3,
}
_QUIZZES = (
    [number()] * 15,
    [number("-123.4567")] * 15,
    [number()] * 10 + [choice(5)] * 9 + [choice(10)] * 3 + [choice(5, many=True)] * 6,
    [choice(5)] * 50 + [choice(4, many=True)] * 10,
)


def trial(folder, seed, pages, thorough=True):
    """Scans simulated pages one at a time. Yields the conditions of each, and its outcomes by part."""
    quizzes = []
    for index, parts in enumerate(_QUIZZES):
        papers = [paper("007", parts, "Ada Moss")]
        many = {f"q{n}.x" for n, part in enumerate(parts, 1) if part.select_all}
        reader = PageReader(write_record(folder, papers), folder)
        quizzes.append((Printed.of(papers, size=("letter", "a4")[index % 2]), reader, many))
    for index in pages:
        rng = random.Random(f"{seed} {index}")
        printed, reader, many = rng.choice(quizzes)
        hand, device = list(HANDS)[index % len(HANDS)], DEVICES[index // len(HANDS) % len(DEVICES)]
        sheet = printed.sheet(0, HANDS[hand], rng)
        sheet.thorough = thorough
        truth = fill_in(sheet, many)
        (path := folder / "page").write_bytes(captured(sheet.picture(), rng, device))
        page = reader.read(next(open_scans(path).loaders()), "page")
        readings = page.sheets[0].readings if page.sheets else {}
        yield index, hand, device, {part: _outcome(*truth[part], readings.get(part)) for part in truth}


def _outcome(meant, clear, reading):
    if reading is None or reading.text == "?":
        return "left" if clear else "caught", reading.doubt if reading else "page not read"
    return ("read", "") if reading.text == meant else ("wrong", f"{meant!r} as {reading.text!r}")
