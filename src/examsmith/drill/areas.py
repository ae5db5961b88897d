"""Where a student stands in each area of a syllabus. The page's `standing.js` does the same."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from examsmith.drill.log import Answer
from examsmith.engine import Blueprint, Catalogue, Family
from examsmith.model import Problem

# How many of an area's latest answers count.
LATELY = 20


class StudyArea(NamedTuple):
    id: str
    title: str
    # As the syllabus gives it, "40 to 50%". Empty for a topic, which has none.
    weight: str
    # Of a whole paper.
    share: float
    # The parts that are in it, by family.
    parts: Mapping[str, Sequence[str]]
    # Its traps' keys, and the names that select it.
    traps: Sequence[str] = ()
    names: Sequence[str] = ()


class AreaStanding(NamedTuple):
    area: StudyArea
    # Without a hint.
    right: int
    answered: int

    @property
    def need(self) -> float:
        """The area's share times the share likely to be missed, which is a half before any answer."""
        return self.area.share * (self.answered - self.right + 1) / (self.answered + 2)


def area_standing(area: StudyArea, answers: Sequence[Answer]) -> AreaStanding:
    lately = [answer for answer in answers if answer.part in area.parts.get(answer.family, ())][-LATELY:]
    right = sum(answer.verdict == "right" and not answer.hinted for answer in lately)
    return AreaStanding(area, right, len(lately))


def mock_standings(areas: Sequence[StudyArea], results: Sequence[tuple[Problem, bool]]) -> list[AreaStanding]:
    """From each question and whether it was right. A blank counts, though the log has no such answer."""
    marks = (
        (area, [right for asked, right in results if asked.parts[0].name in area.parts.get(asked.family, ())])
        for area in areas
    )
    return [AreaStanding(area, sum(own), len(own)) for area, own in marks if own]


def study_areas(
    blueprint: Blueprint | None, catalogue: Catalogue, families: Sequence[Family]
) -> list[StudyArea]:
    """The blueprint's, or else the topics of these families."""
    return (
        _syllabus_areas(blueprint, catalogue) if blueprint else _topic_areas(families, catalogue.topic_titles)
    )


def _syllabus_areas(blueprint: Blueprint, catalogue: Catalogue) -> list[StudyArea]:
    in_percent = any(isinstance(area.weight, tuple) for area in blueprint.areas)
    total = sum(sum(area.bounds) for area in blueprint.areas)
    homes = blueprint.parts_by_area(catalogue)
    areas = []
    for area in blueprint.areas:
        families, share = area.families(catalogue), sum(area.bounds) / total
        parts = {f.name: [part for part in f.parts if homes[f.name, part] == area.id] for f in families}
        ends = dict.fromkeys(f"{end:g}" for end in area.bounds)
        weight = f"{' to '.join(ends)}%" if in_percent else f"{share:.0%}"
        names = area.topics or (f"srm-{area.id}",)
        areas.append(StudyArea(area.id, area.title, weight, share, parts, _traps(families), names))
    return areas


def _topic_areas(families: Sequence[Family], titles: Mapping[str, str]) -> list[StudyArea]:
    """All count alike."""
    topics = {f.topic: [other for other in families if other.topic == f.topic] for f in families}
    return [
        StudyArea(
            topic, titles[topic], "", 1 / len(topics), {f.name: f.parts for f in own}, _traps(own), [topic]
        )
        for topic, own in topics.items()
    ]


def _traps(families: Sequence[Family]) -> list[str]:
    return list(dict.fromkeys(trap.key for family in families for trap in family.trap_entries.values()))
