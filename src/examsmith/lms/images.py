"""The figures and pictures of a build's exports, each drawn once."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import msgspec

from examsmith.model import Figure, Paper, Picture
from examsmith.rendering.figures import pngs
from examsmith.rendering.pictures import SUFFIXES
from examsmith.rendering.pieces import in_pieces
from examsmith.rendering.prose import image_size, narrowed
from examsmith.rendering.prose.writer import Image
from examsmith.workers import results_of

_IMAGES_A_JOB = 16


class ImageFile(NamedTuple):
    # After its content, so that no name tells a student anything.
    name: str
    content: bytes
    # In points. Finding a figure's again would mean laying it out again.
    size: tuple[int, int]


# One export adds those that it lacks, and the next finds them there.
Drawn = dict[Image, ImageFile]


def _files(images: Sequence[Image]) -> list[ImageFile]:
    drawn = iter(pngs([image for image in images if isinstance(image, Figure)]))

    def file(image: Image) -> ImageFile:
        content, kind = (next(drawn), "png") if isinstance(image, Figure) else (image.data, image.format)
        name = f"{hashlib.sha256(msgspec.json.encode(image)).hexdigest()[:20]}.{SUFFIXES[kind]}"
        return ImageFile(name, content, image_size(image))

    return list(map(file, images))


class Images:
    """Those that one export shows, in one of its folders."""

    def __init__(
        self, folder: str, papers: Iterable[Paper], pictures: Mapping[str, Picture], drawn: Drawn
    ) -> None:
        shown = [pictures, *(problem.images for paper in papers for problem in paper.problems)]
        new = {image: None for some in shown for image in map(narrowed, some.values()) if image not in drawn}
        jobs = [partial(_files, some) for some in in_pieces(list(new), lambda _: 1, _IMAGES_A_JOB) if some]
        drawn.update(zip(new, chain.from_iterable(results_of(jobs)), strict=True))
        self.files = {file.name: file.content for file in drawn.values()}
        self._folder, self._drawn = folder, drawn
        self._source = re.compile(rf'<img src="{re.escape(folder)}/([^"]+)"')

    def address(self, _name: str, image: Image) -> str:
        return f"{self._folder}/{self._drawn[image].name}"

    def size(self, image: Image) -> tuple[int, int]:
        return self._drawn[image].size

    def shown_in(self, html: str) -> list[str]:
        return list(dict.fromkeys(self._source.findall(html))) if "<img" in html else []
