"""Writes the book and its handouts to files. A failure leaves the existing files unchanged."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from fitline.cache import write_atomically
from fitline.pdf.compiler import compile_pdf
from fitline.pdf.document import build_typst_files
from fitline.pdf.model import Book, Handout, format_file_name
from fitline.pdf.outline import BookOutline


def write_pdf(
    book: Book, output_path: Path, *, handout: Handout | None = None, paper: str = "a4"
) -> None:
    """Write the whole book, or `handout`. `paper` is a key of PAPER_SIZES."""
    _write_files(book, {handout: output_path}, paper)


def write_all_pdfs(book: Book, output_directory: Path, *, paper: str = "a4") -> None:
    """Write the book and each of its handouts, under the names that format_file_name gives."""
    output_paths = {
        handout: output_directory
        / format_file_name(book.file_stem, handout.name if handout else None)
        for handout in (None, *book.handouts)
    }
    _write_files(book, output_paths, paper)


def _write_files(book: Book, output_paths: Mapping[Handout | None, Path], paper: str) -> None:
    def build_files(handout: Handout | None) -> dict[str, bytes]:
        # The index adds anchors to the outline, so each PDF has its own.
        return build_typst_files(BookOutline(book), handout, paper)

    def compile_files(handout: Handout | None, files: dict[str, bytes]) -> bytes:
        return compile_pdf(files, book, format_file_name(paper, handout.name if handout else None))

    first, *others = output_paths
    first_files = build_files(first)
    # Typst releases the GIL, so the handouts compile while the book does. The book stays on this
    # thread, whose allocator has the memory that building the site and the source has freed.
    with ThreadPoolExecutor(1) as pool:
        other_pdfs = pool.map(lambda handout: compile_files(handout, build_files(handout)), others)
        pdfs = [compile_files(first, first_files), *other_pdfs]
    for output_path, pdf in zip(output_paths.values(), pdfs, strict=True):
        write_atomically(output_path, pdf)
