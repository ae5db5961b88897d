"""Joining PDFs and making pictures of them with PDFium, and the lock that all its users share."""

import io
import threading
import zlib
from collections.abc import Iterable
from itertools import chain, islice

# PDFium must not be called from two threads at once.
PDFIUM = threading.Lock()


def joined_pdf(pieces: Iterable[bytes], duplex: bool = False) -> bytes:
    """With `duplex` each piece starts on a new sheet. Tags survive only in a lone piece."""
    pieces = iter(pieces)
    first = list(islice(pieces, 2))
    return first[0] if len(first) == 1 else _joined(chain(first, pieces), duplex)


def _joined(pieces: Iterable[bytes], duplex: bool) -> bytes:
    """Each piece is copied while the later ones compile."""
    import pypdfium2

    joined = io.BytesIO()
    with PDFIUM:
        whole = pypdfium2.PdfDocument.new()
    try:
        for piece in pieces:
            with PDFIUM, pypdfium2.PdfDocument(piece) as pages:
                if duplex and len(whole) % 2:
                    whole.new_page(*pages.get_page_size(0)).close()
                whole.import_pages(pages)
        with PDFIUM:
            whole.save(joined)
    finally:
        with PDFIUM:
            whole.close()
    return joined.getvalue()


def grey_pngs(pdf: bytes, pixels_per_inch: float) -> list[bytes]:
    """Each page of a line drawing. Typst's own PNGs, in colour, take twice as long and are larger."""
    import pypdfium2

    pictures = []
    with PDFIUM, pypdfium2.PdfDocument(pdf) as pages:
        for page in pages:
            bitmap, file = page.render(scale=pixels_per_inch / 72, grayscale=True), io.BytesIO()
            bitmap.to_pil().save(file, "png", compress_type=zlib.Z_RLE)
            bitmap.close()
            pictures.append(file.getvalue())
    return pictures
