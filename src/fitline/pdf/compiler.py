"""Compiles Typst files to a PDF, once for each set of inputs."""

import re
from importlib.util import find_spec
from pathlib import Path

lazy import typst

from fitline.cache import CacheStore, compute_digest, compute_library_digest
from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.pdf.document import PAGE_MARKER
from fitline.pdf.errors import PdfError
from fitline.pdf.model import Book

TEMPLATE_DIRECTORY = Path(__file__).with_name("template")
# Every font comes from a package or from Typst itself, so every machine writes the same PDF.
FONT_DIRECTORIES = {"font_source_sans_pro": "files", "matplotlib": "mpl-data/fonts/ttf"}
EMOJI_FONT_DIRECTORY = Path(__file__).parents[1] / "vendor/emoji-font"


def compile_pdf(files: dict[str, bytes], book: Book, cache_name: str) -> bytes:
    """The PDF of `files`. The cache keeps only the last PDF under each `cache_name`."""
    files = files | {path.name: path.read_bytes() for path in sorted(TEMPLATE_DIRECTORY.iterdir())}
    input_digest = compute_digest(
        compute_library_digest(), Path(__file__).read_bytes(), *files, *files.values()
    ).encode()
    store = CacheStore(book.cache_directory / "book")
    cached_digest, _, pdf = (store.get_bytes(cache_name) or b"").partition(b"\n")
    if cached_digest != input_digest:
        pdf = _run_typst(files, book)
        store.put_bytes(cache_name, input_digest + b"\n" + pdf)
    return pdf


def _run_typst(files: dict[str, bytes], book: Book) -> bytes:
    font_paths = [_find_package(name) / path for name, path in FONT_DIRECTORIES.items()]
    pdf: bytes
    try:
        pdf, warnings = typst.compile_with_warnings(  # type: ignore[call-overload]  # omits dicts
            files,
            font_paths=[*font_paths, EMOJI_FONT_DIRECTORY],
            ignore_system_fonts=True,
            pdf_standards="ua-1",
        )
        # Typst only warns when it discards content that is in the wrong kind of container.
        reports = [warning.diagnostic for warning in warnings if "ignored" in warning.message]
    except typst.TypstError as error:
        reports = re.split("(?m)^(?=error: )", error.diagnostic)[1:] or [str(error)]
    if reports:
        lines = files["main.typ"].decode().split("\n")
        raise PdfError([_parse_report(report, lines, book) for report in reports])
    return pdf


def _find_package(name: str) -> Path:
    # Importing matplotlib only to find its directory would cost a fifth of a second.
    spec = find_spec(name)
    assert spec and spec.origin, f"{name} is not installed"
    return Path(spec.origin).parent


def _parse_report(report: str, source_lines: list[str], book: Book) -> Diagnostic:
    message = re.sub("^(error|warning): ", "", report.partition("\n")[0])
    line_number = int(match[1]) if (match := re.search(r"main\.typ:(\d+)", report)) else 0
    markers = [line for line in source_lines[:line_number] if line.startswith(PAGE_MARKER)]
    path = markers[-1].removeprefix(PAGE_MARKER) if markers else book.config_path
    message = f"Typst cannot compile the PDF: {message}"
    return Diagnostic(SourceLocation(path, 1), message, "pdf-compile-error")
