"""The input of the PDF writer: frozen data that depends on neither MkDocs nor the checker."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

# The names of the layout functions in template/layouts.typ.
type Layout = Literal["book", "sheet", "exam"]

# The name that the user gives, and Typst's name.
PAPER_SIZES = {"a4": "a4", "letter": "us-letter"}
DRILL_INSTANCE_COUNT = 5


@dataclass(frozen=True, kw_only=True)
class BookPage:
    uri: str  # within the docs directory, such as guide/intro.md
    source_path: str  # relative to Book.root_directory, for diagnostics
    url: str  # relative to the site's root, such as guide/intro.html or guide/intro/
    nav_label: str
    title: str  # plain text
    front_matter: Mapping[str, Any]
    # Links and image paths are relative to `uri`. Each div.drill holds DRILL_INSTANCE_COUNT
    # div.drill-instance children. Formulas are not typeset, and equations are not numbered.
    html: str


@dataclass(frozen=True)
class BookSection:
    title: str
    children: tuple[BookSection | BookPage, ...]


@dataclass(frozen=True, kw_only=True)
class Handout:
    name: str
    layout: Layout
    page_uri: str
    # "section" prints the whole top-level nav section that holds the page.
    scope: Literal["page", "section"] = "page"


@dataclass(frozen=True, kw_only=True)
class Book:
    title: str
    nav: tuple[BookSection | BookPage, ...]  # every published page, in reading order
    root_directory: Path
    docs_directory: Path
    cache_directory: Path
    render_figure: Callable[[str], str]  # from a snippet's name to its SVG
    description: str = ""
    site_url: str | None = None
    config_path: str = "mkdocs.yml"  # the location of diagnostics that belong to no page
    file_stem: str = "book"
    handouts: tuple[Handout, ...] = ()
    cited_sources: Mapping[str, str] = field(default_factory=dict)  # by the entry's name
    glossary_uri: str | None = None  # the page whose terms make the index
    cover_uri: str | None = None  # an image for the title page, within the docs directory


def format_file_name(file_stem: str, handout_name: str | None = None) -> str:
    return f"{file_stem}.pdf" if handout_name is None else f"{file_stem}-{handout_name}.pdf"
