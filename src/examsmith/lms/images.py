"""The figures and pictures of an export, each drawn once."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache, partial

import msgspec

from examsmith.model import Figure, Paper, Picture
from examsmith.rendering.figures import png
from examsmith.rendering.pictures import SUFFIXES
from examsmith.rendering.prose import narrowed
from examsmith.rendering.prose.writer import Image
from examsmith.workers import results_of


@lru_cache(maxsize=64)
def _file_name(image: Image) -> str:
    suffix = "png" if isinstance(image, Figure) else SUFFIXES[image.format]
    return f"{hashlib.sha256(msgspec.json.encode(image)).hexdigest()[:20]}.{suffix}"


def _file(image: Image) -> bytes:
    return png(image) if isinstance(image, Figure) else image.data


class Images:
    """Files named after their content, so that no name tells a student anything."""

    def __init__(self, folder: str, papers: Iterable[Paper], pictures: Mapping[str, Picture]) -> None:
        shown = [pictures, *(problem.images for paper in papers for problem in paper.problems)]
        images = {narrowed(image): None for some in shown for image in some.values()}
        drawn = results_of([partial(_file, image) for image in images])
        self.files = dict(zip(map(_file_name, images), drawn, strict=True))
        self._folder = folder
        self._source = re.compile(rf'<img src="{re.escape(folder)}/([^"]+)"')

    def address(self, _name: str, image: Image) -> str:
        return f"{self._folder}/{_file_name(image)}"

    def shown_in(self, html: str) -> list[str]:
        return list(dict.fromkeys(self._source.findall(html))) if "<img" in html else []
