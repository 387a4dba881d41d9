"""Checked pages as a PDF book and its handouts.

The pages' HTML becomes Typst source (document), which calls the functions in template/, and Typst
compiles it (compiler). Nothing here verifies the pages: the caller does that first.
"""

from fitline.pdf.errors import PdfError
from fitline.pdf.model import (
    DRILL_INSTANCE_COUNT,
    PAPER_SIZES,
    Book,
    BookPage,
    BookSection,
    Handout,
    format_file_name,
)
lazy from fitline.pdf.writer import write_all_pdfs, write_pdf

__all__ = [
    "DRILL_INSTANCE_COUNT",
    "PAPER_SIZES",
    "Book",
    "BookPage",
    "BookSection",
    "Handout",
    "PdfError",
    "format_file_name",
    "write_all_pdfs",
    "write_pdf",
]
