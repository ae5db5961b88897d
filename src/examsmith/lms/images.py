"""The figures of an export, each drawn once."""

import hashlib
import re

import msgspec

from examsmith.model import Figure


class Images:
    """PNG files named after their content, so that no name tells a student anything."""

    def __init__(self, folder: str) -> None:
        self.files: dict[str, bytes] = {}
        self._folder = folder
        self._source = re.compile(rf'<img src="{re.escape(folder)}/([^"]+)"')

    def address(self, _name: str, figure: Figure) -> str:
        from examsmith.rendering.figures import png

        name = hashlib.sha256(msgspec.json.encode(figure)).hexdigest()[:20] + ".png"
        if name not in self.files:
            self.files[name] = png(figure)
        return f"{self._folder}/{name}"

    def shown_in(self, html: str) -> list[str]:
        return list(dict.fromkeys(self._source.findall(html)))
