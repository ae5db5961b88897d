"""DOCX through pandoc, whose equations Word can edit."""

import io
import os
import re
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from examsmith.errors import InputError
from examsmith.rendering.documents import templates
from examsmith.rendering.documents.layout import Layout

_READER = "markdown-smart-implicit_figures-yaml_metadata_block-raw_tex-latex_macros-auto_identifiers"
_WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_SECTION = re.compile(r"<w:p><w:pPr>(<w:sectPr>.*?</w:sectPr>)</w:pPr></w:p>", re.DOTALL)


def find_pandoc() -> str:
    if pandoc := shutil.which("pandoc"):
        return pandoc
    raise InputError(
        "DOCX needs pandoc, which is not on PATH. Install it with `winget install JohnMacFarlane.Pandoc`, "
        "`brew install pandoc` or `apt install pandoc`, or from pandoc.org. The other formats do not need it."
    )


def convert(
    pandoc: str, markdown: bytes, pictures: Mapping[str, bytes], headers: list[str], layout: Layout
) -> bytes:
    """`headers` holds the plain text that heads each paper's pages."""
    with tempfile.TemporaryDirectory() as folder:
        for name, picture in pictures.items():
            Path(folder, name).write_bytes(picture)
        command = [pandoc, "--from", _READER, "--output", "out.docx"]
        if layout.templates:
            command += ["--resource-path", os.pathsep.join([".", str(layout.templates.resolve())])]
        done = subprocess.run(command, input=markdown, cwd=folder, capture_output=True, check=False)
        complaint = done.stderr.decode(errors="replace").strip()
        # Pandoc leaves a formula that it cannot read as raw LaTeX, and only warns.
        if done.returncode or "Could not convert TeX math" in complaint:
            raise InputError(f"pandoc could not write the DOCX: {complaint[:400]}")
        with zipfile.ZipFile(Path(folder, "out.docx")) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
    _add_headers(members, headers, layout)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def _add_headers(members: dict[str, bytes], headers: list[str], layout: Layout) -> None:
    """Pandoc cannot write page headers, so each paper's section gets its own here."""
    types, links = [], []
    for number, text in enumerate(headers, 1):
        name = f"paper{number}.xml"
        members[f"word/{name}"] = "".join(
            templates.fill("header.docx.xml.j2", layout.templates, label=text)
        ).encode()
        types.append(f'<Override PartName="/word/{name}" ContentType="{_WORD_TYPE}.header+xml"/>')
        links.append(f'<Relationship Id="paper{number}" Type="{_RELATIONSHIP}/header" Target="{name}"/>')
    for name, end, added in (
        ("[Content_Types].xml", "</Types>", types),
        ("word/_rels/document.xml.rels", "</Relationships>", links),
    ):
        members[name] = members[name].replace(end.encode(), "".join([*added, end]).encode())
    body = members["word/document.xml"].decode()
    # The last section's settings close the body, as a break there would add a blank page.
    if sections := list(_SECTION.finditer(body)):
        last = sections[-1]
        members["word/document.xml"] = f"{body[: last.start()]}{last[1]}</w:body></w:document>".encode()
