"""The pages of PDF, TIFF, JPEG and PNG files as grey pictures, one at a time."""

import contextlib
import io
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pypdfium2
from msgspec import Struct
from PIL import Image, UnidentifiedImageError

from examsmith.errors import InputError
from examsmith.rendering.pdfium import PDFIUM

MOST_BYTES = 2_000_000_000
MOST_PAGES = 5_000
MOST_PIXELS = 80_000_000
# A page's long side is brought down to between this and twice this: 130 to 260 dpi.
_LONG_SIDE = 1450
_PDF_LONG_SIDE = 1750
_FORMATS = ("JPEG", "PNG", "TIFF")
_TOO_LARGE = f"is too large: the limit is {MOST_PIXELS // 10**6} megapixels a page. Scan at 200 or 300 dpi."

# Gives the page. It may be called from any thread.
Loader = Callable[[], Image.Image]


class ScanFile(Struct, frozen=True):
    path: Path
    is_pdf: bool
    pages: int

    def place(self, index: int) -> str:
        return f"{self.path}, page {index + 1}" if self.pages > 1 else str(self.path)

    def loaders(self) -> Iterator[Loader]:
        if self.is_pdf:
            yield from (partial(self._pdf_page, index) for index in range(self.pages))
        elif self.pages == 1:
            yield self._only_page
        else:
            # In order, since a TIFF's page is found by way of all those before it.
            with _refusing(str(self.path)), Image.open(self.path, formats=_FORMATS) as picture:
                for index in range(self.pages):
                    with _refusing(self.place(index)):
                        picture.seek(index)
                        page = picture.copy()
                    yield partial(_grey, page)

    def _only_page(self) -> Image.Image:
        with _refusing(str(self.path)), Image.open(self.path, formats=_FORMATS) as picture:
            return _grey(picture)

    def _pdf_page(self, index: int) -> Image.Image:
        with _refusing(self.place(index)):
            # Opened for each page, since PDFium keeps all that it has read of a document.
            with PDFIUM, pypdfium2.PdfDocument(self.path) as document:
                document.init_forms()
                picture = _pdf_picture(document[index], self.place(index))
            return _grey(picture)


def open_scans(path: Path) -> ScanFile:
    """Refuses what it can without reading a page."""
    try:
        with path.open("rb") as file:
            start = file.read(1024)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path} is too large: the limit is {MOST_BYTES // 10**9} GB. Split it.")
    is_pdf = b"%PDF-" in start
    with _refusing(str(path)):
        pages = _pdf_pages(path) if is_pdf else _picture_pages(path)
    if pages > MOST_PAGES:
        raise InputError(f"{path} is too long: the limit is {MOST_PAGES:,} pages a file. Split it.")
    return ScanFile(path, is_pdf, pages)


@contextlib.contextmanager
def _refusing(place: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise InputError(f"{place} {_TOO_LARGE}") from error
    except UnidentifiedImageError as error:
        raise InputError(f"{place} is damaged, or is not a PDF, TIFF, JPEG or PNG file.") from error
    except Exception as error:  # Each of Pillow's decoders fails in its own way.
        if getattr(error, "err_code", None) in (
            pypdfium2.raw.FPDF_ERR_PASSWORD,
            pypdfium2.raw.FPDF_ERR_SECURITY,
        ):
            raise InputError(f"{place} is encrypted. Save a copy with no password.") from error
        raise InputError(f"{place} is damaged ({str(error).rstrip('.')}). Scan it again.") from error


def _pdf_pages(path: Path) -> int:
    with PDFIUM, pypdfium2.PdfDocument(path) as document:
        return len(document)


def _picture_pages(path: Path) -> int:
    with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as picture:
        # Pillow only warns of a TIFF that is cut short, and would leave out its last pages.
        warnings.filterwarnings("error", ".*(Corrupt EXIF|Truncated File)")
        for index in range(MOST_PAGES + 1):
            if picture.width * picture.height > MOST_PIXELS:
                raise InputError(f"{path} {_TOO_LARGE}")
            # The further frames of a phone's JPEG are previews and depth maps.
            if picture.format != "TIFF":
                break
            try:
                picture.seek(index + 1)
            except EOFError:
                break
    return index + 1


def _pdf_picture(page: pypdfium2.PdfPage, place: str) -> Image.Image:
    objects = list(page.get_objects())
    images = [found for found in objects if isinstance(found, pypdfium2.PdfImage)]
    if any(width * height > MOST_PIXELS for width, height in (image.get_px_size() for image in images)):
        raise InputError(f"{place} {_TOO_LARGE}")
    # A copier's page is one JPEG, which decodes several times faster at half its size.
    if len(objects) == len(images) == 1 and not pypdfium2.raw.FPDFPage_GetAnnotCount(page):
        a, b, c, d, _, _ = images[0].get_matrix().get()
        if images[0].get_filters() == ["DCTDecode"] and a * d > b * c:
            picture = Image.open(io.BytesIO(images[0].get_data()), formats=["JPEG"])
            if picture.mode != "CMYK" and picture.size == images[0].get_px_size():
                return picture
    bitmap = page.render(_PDF_LONG_SIDE / max(page.get_size()), grayscale=True)
    with contextlib.closing(bitmap):
        drawn: Image.Image = bitmap.to_pil().copy()
    return drawn


def _grey(picture: Image.Image) -> Image.Image:
    shrink = max(1, max(picture.size) // _LONG_SIDE)
    picture.draft("L", (picture.width // shrink, picture.height // shrink))
    if picture.mode.startswith("I"):
        picture = picture.convert("I").point(lambda level: level / 257)
    elif picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture.convert("L").reduce(max(1, max(picture.size) // _LONG_SIDE))
