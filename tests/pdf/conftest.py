import ctypes
import re
import unicodedata
from functools import cached_property
from html import escape
from textwrap import dedent

import markdown
import numpy as np
import pypdf
import pypdfium2
import pytest
from material.extensions import emoji
from pymdownx.superfences import fence_code_format
from pypdfium2 import raw

from fitline.pdf import Book, BookPage, write_pdf

MM = 72 / 25.4


class ParsedPdf:
    """A PDF's text, pixels, links and tags."""

    def __init__(self, path):
        self.path = path
        self.document = pypdfium2.PdfDocument(path.read_bytes())

    def __len__(self):
        return len(self.document)

    @cached_property
    def reader(self):
        return pypdf.PdfReader(self.path)

    @cached_property
    def pages(self):
        """The text of each page, with the letters of formulas as plain letters."""
        texts = (page.get_textpage().get_text_range() for page in self.document)
        return [" ".join(unicodedata.normalize("NFKC", text).split()) for text in texts]

    @property
    def text(self):
        return " ".join(self.pages)

    def find_page(self, text):
        return next(index for index, page in enumerate(self.pages) if text in page)

    @cached_property
    def bookmarks(self):
        return [
            (mark.level, mark.get_title(), mark.get_dest().get_index())
            for mark in self.document.get_toc()
        ]

    @cached_property
    def pixels(self):
        """For each page, which pixels are not white."""
        images = (page.render(scale=1, grayscale=True).to_numpy() for page in self.document)
        return [image.reshape(image.shape[:2]) < 252 for image in images]

    def find_margin_overflows(self, line_width=142):
        """Hanging punctuation, and the rule at the side of a box, may take a few points."""
        side = int((self.document[0].get_width() - line_width * MM) / 2 - 4)
        edge = int(12 * MM)
        return [
            number
            for number, pixels in enumerate(self.pixels, 1)
            if any(
                strip.any()
                for strip in (pixels[:, :side], pixels[:, -side:], pixels[:edge], pixels[-edge:])
            )
        ]

    def measure_gap(self, index):
        """The tallest blank band of a page's text area, as a fraction of that area."""
        rows = self.pixels[index][int(29 * MM) : -int(26 * MM)].any(axis=1)
        return np.diff(np.flatnonzero([True, *rows, True])).max() / len(rows)

    def ends_with_title(self, index):
        """Headings, and the titles of boxes and questions, are the only lines all in sans-serif."""
        text = self.document[index].get_textpage()
        x, y, name = ctypes.c_double(), ctypes.c_double(), ctypes.create_string_buffer(80)
        lines = {}
        for character in range(text.count_chars()):
            raw.FPDFText_GetCharOrigin(text, character, x, y)
            if y.value > 22 * MM and raw.FPDFText_GetFontInfo(text, character, name, 80, None):
                lines.setdefault(round(y.value), set()).add(name.value.decode().split("+")[-1])
        lowest = min(lines)
        is_last = not self.pixels[index][-lowest + 14 : -int(22 * MM)].any()
        fonts = lines[lowest]
        is_sans = all("SourceSans" in font for font in fonts)
        return is_last and is_sans and any("bold" in font.lower() for font in fonts)

    def list_link_targets(self, index):
        pages = [page.indirect_reference for page in self.reader.pages]
        targets = set()
        for annotation in self.reader.pages[index].get("/Annots", []):
            target = annotation.get_object().get("/Dest")
            if isinstance(target, str):
                targets.add(pages.index(self.reader.named_destinations[target].raw_get("/Page")))
            elif target is not None:
                targets.add(pages.index(target.get_object()[0]))
        return targets

    @cached_property
    def tags(self):
        """The type and alt text of each element of the structure tree."""
        found, pending = [], [self.reader.trailer["/Root"]["/StructTreeRoot"]]
        while pending:
            node = pending.pop().get_object()
            if isinstance(node, list):
                pending += node
            elif isinstance(node, dict) and "/K" in node:
                found.append((node.get("/S"), node.get("/Alt")))
                pending.append(node["/K"])
        return found


def format_maths(match):
    classes = "maths display" if match[1] == "div" else "maths"
    span = f'<span class="{classes}" data-tex="{match[2].replace('"', "&quot;")}"></span>'
    return f"<p>{span}</p>" if match[1] == "div" else span


def convert_markdown(text, **overrides):
    """HTML from the extensions that Material documents, with formulas in Fitline's form."""
    mermaid = {"name": "mermaid", "class": "mermaid", "format": fence_code_format}
    configs = {
        "toc": {"permalink": True},
        "pymdownx.arithmatex": {"generic": True},
        "pymdownx.emoji": {"emoji_index": emoji.twemoji, "emoji_generator": emoji.to_svg},
        "pymdownx.superfences": {"custom_fences": [mermaid]},
        "pymdownx.tabbed": {"alternate_style": True},
        "pymdownx.tasklist": {"custom_checkbox": True},
    } | {f"pymdownx.{name}": config for name, config in overrides.items()}
    names = ["abbr", "admonition", "attr_list", "def_list", "footnotes", "md_in_html", "tables"]
    pymdownx = ["blocks.caption", "caret", "critic", "details", "highlight", "inlinehilite"]
    pymdownx += ["keys", "mark", "progressbar", "smartsymbols", "tilde"]
    extensions = dict.fromkeys([*names, *(f"pymdownx.{name}" for name in pymdownx), *configs])
    html = markdown.markdown(dedent(text), extensions=[*extensions], extension_configs=configs)
    pattern = r'<(div|span) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>'
    return re.sub(pattern, format_maths, html, flags=re.DOTALL)


@pytest.fixture(scope="session")
def read_pdf():
    return ParsedPdf


@pytest.fixture(scope="session")
def create_page():
    """A page from Markdown, or from `html`."""

    def create(text="", uri="page.md", *, html=None, front_matter=None, **extension_configs):
        return BookPage(
            uri=uri,
            source_path=f"docs/{uri}",
            url=uri.removesuffix(".md") + "/",
            nav_label="",
            title="A page",
            front_matter=front_matter or {},
            html=convert_markdown(text, **extension_configs) if html is None else html,
        )

    return create


@pytest.fixture(scope="session")
def pdf_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("pdf-cache")


@pytest.fixture
def create_book(create_page, tmp_path, pdf_cache):
    """A book of these nav entries. A string is the Markdown of page.md."""

    def render_figure(name):
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" width="300pt" height="300pt">'
            f'<title>{escape(name)}</title><rect width="100%" height="100%" fill="grey"/></svg>'
        )

    def create(*entries, **fields):
        (tmp_path / "docs").mkdir(exist_ok=True)
        defaults = {
            "title": "Sample",
            "nav": tuple(create_page(each) if isinstance(each, str) else each for each in entries),
            "root_directory": tmp_path,
            "docs_directory": tmp_path / "docs",
            "cache_directory": pdf_cache,
            "render_figure": render_figure,
        }
        return Book(**defaults | fields)

    return create


@pytest.fixture
def render_pdf(create_book, tmp_path):
    def render(*entries, handout=None, paper="a4", **fields):
        path = tmp_path / "book.pdf"
        write_pdf(create_book(*entries, **fields), path, handout=handout, paper=paper)
        return ParsedPdf(path)

    return render
