"""Seeded damage to a good file."""

import json
import random
import re

SCRAPS = (
    *("", " ", "\n", "\r", "\t", ",", ";", '"', "'", "=", "[", "]", "{", "}", "\\", "#", ".", "\0", "\ufeff"),
    *("0", "-1", "1/0", "1e999", "nan", "inf", "9" * 400, "true", "[]", "{}", "2026-03-10", "10-Mar", "50%"),
    *("id", "name", "Student", "007", "=1+1", "é", "李", "²", "\u202e", r"\(", "<b>", "x" * 500),
)
VALUES = (None, True, 0, -1, 0.5, 1e308, 10**30, "", "x", "nan", [], [[]], [0, 1], ["x"], {}, {"x": 1})


def damaged_text(text, seed):
    """The text with a few words replaced, dropped or repeated, and now and then cut short or miscoded."""
    chance = random.Random(seed)
    words = re.findall(r'"[^"\n]*"|[\w.]+|.', text, re.DOTALL)
    for _ in range(chance.choice([1, 1, 2, 4])):
        at, scrap = chance.randrange(len(words)), chance.choice(SCRAPS)
        quoted = json.dumps(scrap, ensure_ascii=False)
        words[at] = chance.choice([scrap, quoted, "", chance.choice(words), words[at] + scrap])
    data = "".join(words).encode(chance.choice(["utf-8"] * 8 + ["utf-16", "cp1252"]), "replace")
    return data[: chance.randrange(len(data))] if chance.random() < 0.1 else data


def damaged_json(data, seed):
    """Still JSON, with one value dropped, or replaced by an odd one or by another of the file's."""
    chance, tree = random.Random(seed), json.loads(data)
    places = list(_places(tree))
    (holder, key), (other, other_key) = chance.sample(places, 2)
    if chance.random() < 0.3:
        del holder[key]
    else:
        holder[key] = chance.choice([*VALUES, json.loads(json.dumps(other[other_key]))])
    return json.dumps(tree).encode()


def _places(tree):
    if isinstance(tree, dict | list):
        for key in tree if isinstance(tree, dict) else range(len(tree)):
            yield tree, key
            yield from _places(tree[key])
