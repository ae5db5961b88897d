"""Joining pandoc's DOCX files into one, with the page headers that pandoc cannot write."""

import io
import mimetypes
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

_BODY, _NUMBERING = "word/document.xml", "word/numbering.xml"
_TYPES, _LINKS = "[Content_Types].xml", "word/_rels/document.xml.rels"
_HEADER_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.header+xml"
_RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_SECTION = re.compile(
    r"<w:p><w:pPr>(?:<w:spacing [^>]*>)?(<w:sectPr>(?:(?!<w:sectPr>).)*?</w:sectPr>)</w:pPr></w:p>\s*$",
    re.DOTALL,
)
_LINK_IDS = re.compile(r'<(?:a:blip|w:headerReference)\b[^>]*? r:(?:embed|id)="')
_NUMBERED_IDS = re.compile(r'(<w:numId w:val="|<w:num w:numId="|<wp:docPr\b[^>]*? id=")(\d+)')
_IDS_A_PIECE = 100_000


class Piece(NamedTuple):
    members: dict[str, bytes]
    # The XML of each paper's header. A paper's section refers to it as paper1, paper2 ...
    headers: Sequence[str]


def joined(pieces: Iterable[Piece]) -> bytes:
    packed, package = io.BytesIO(), _Package()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open(_BODY, "w") as body:
            for text in package.body(pieces):
                body.write(text.encode())
        for name, content in package.other_members():
            archive.writestr(name, content)
    return packed.getvalue()


class _Package:
    """Styles and settings come from the first piece; pictures, headers and lists from all."""

    def __init__(self) -> None:
        self._shared: dict[str, bytes] = {}
        self._added: dict[str, bytes] = {}
        self._types: list[str] = []
        self._links: list[str] = []
        self._list_styles: dict[str, None] = {}
        self._lists: list[str] = []

    def body(self, pieces: Iterable[Piece]) -> Iterator[str]:
        last_break, settings = "", ""
        for index, piece in enumerate(pieces):
            start, _, text = piece.members.pop(_BODY).decode().partition("<w:body>")
            self._take(index, piece)
            text = _renumbered(_LINK_IDS.sub(rf"\g<0>piece{index}", text), index)
            text, pandocs_settings = text[: (end := text.rindex("<w:sectPr"))], text[end:]
            section = _SECTION.search(text, max(text.rfind("<w:p>"), 0))
            yield (last_break if index else f"{start}<w:body>") + text[: section.start() if section else None]
            last_break = section[0] if section else ""
            settings = f"{section[1]}</w:body></w:document>" if section else pandocs_settings
        # The last section's settings close the body, as a break there would add a blank page.
        yield settings

    def _take(self, index: int, piece: Piece) -> None:
        members = piece.members
        self._shared = self._shared or {n: c for n, c in members.items() if not n.startswith("word/media/")}
        for number, header in enumerate(piece.headers, 1):
            self._add(f"piece{index}paper{number}", "header", ".xml", _HEADER_TYPE, header.encode())
        for link in re.findall(r'<Relationship [^>]*Target="media/[^>]*>', members[_LINKS].decode()):
            fields = dict(re.findall(r'(\w+)="([^"]*)"', link))
            target, suffix = fields["Target"], "." + fields["Target"].rpartition(".")[2]
            kind = mimetypes.types_map.get(suffix, "application/octet-stream")
            self._add(f"piece{index}{fields['Id']}", "image", suffix, kind, members[f"word/{target}"])
        numbering = _renumbered(members[_NUMBERING].decode(), index)
        self._list_styles |= dict.fromkeys(
            re.findall(r"<w:abstractNum .*?</w:abstractNum>", numbering, re.DOTALL)
        )
        self._lists += re.findall(r"<w:num .*?</w:num>", numbering, re.DOTALL)

    def _add(self, id: str, role: str, suffix: str, content_type: str, content: bytes) -> None:
        target = f"{'media/' if role == 'image' else ''}{id}{suffix}"
        self._added[f"word/{target}"] = content
        self._types.append(f'<Override PartName="/word/{target}" ContentType="{content_type}"/>')
        self._links.append(f'<Relationship Id="{id}" Type="{_RELATIONSHIP}/{role}" Target="{target}"/>')

    def other_members(self) -> Iterator[tuple[str, bytes]]:
        rewritten = {
            _TYPES: (r'<Override PartName="/word/media/[^>]*>', "</Types>", self._types),
            _LINKS: (r'<Relationship [^>]*Target="media/[^>]*>', "</Relationships>", self._links),
            _NUMBERING: (
                r"(?s)<w:abstractNum .*</w:num>",
                "</w:numbering>",
                [*self._list_styles, *self._lists],
            ),
        }
        for name, (old, end, new) in rewritten.items():
            text = re.sub(old, "", self._shared[name].decode())
            self._shared[name] = text.replace(end, "".join([*new, end])).encode()
        yield from (self._shared | self._added).items()


def _renumbered(xml: str, index: int) -> str:
    return _NUMBERED_IDS.sub(lambda found: f"{found[1]}{int(found[2]) + index * _IDS_A_PIECE}", xml)
