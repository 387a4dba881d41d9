"""Builds the files that Typst compiles for the book or for one handout."""

from itertools import chain

from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.markup import Element
from fitline.pdf import blocks, formulas, images, inline, links, listings, questions, tables
from fitline.pdf.back_matter import build_bibliography, build_index
from fitline.pdf.errors import PdfError
from fitline.pdf.model import PAPER_SIZES, Handout
from fitline.pdf.outline import BookOutline, Chapter, Part
from fitline.pdf.renderer import RenderContext, TypstRenderer
from fitline.pdf.syntax import format_call, format_dictionary, join_content, quote_string
from fitline.pdf.tree import get_integer
from fitline.typesetting import (
    Formula,
    TypesetError,
    TypesetFormula,
    cache_formulas,
    typeset_formulas,
)

BLOCK_RULES = (
    blocks.RULES
    | formulas.BLOCK_RULES
    | images.BLOCK_RULES
    | listings.RULES
    | questions.RULES
    | tables.RULES
)
INLINE_RULES = formulas.INLINE_RULES | images.INLINE_RULES | inline.RULES | links.RULES
# Precedes the source of each page, so that a Typst error can be traced to the page.
PAGE_MARKER = "// page: "


def build_typst_files(
    outline: BookOutline, handout: Handout | None, paper: str
) -> dict[str, bytes]:
    """main.typ and its images, by file name."""
    book = outline.book
    parts, handout_title = _select_parts(outline, handout)
    chapters = [chapter for part in parts for chapter in part.chapters]
    cache_formulas(chain.from_iterable(map(_locate_formulas, chapters)), book.cache_directory)
    context = RenderContext(
        outline,
        handout.layout if handout else "book",
        handout is not None and (handout.layout, handout.scope) == ("book", "page"),
        {chapter.page.uri for chapter in chapters},
        BLOCK_RULES,
        INLINE_RULES,
    )
    cover = images.load_image(book, book.cover_uri) if book.cover_uri else None
    index = [] if handout else build_index(outline)
    main = format_call(
        "article" if context.is_article else context.layout,
        [_render_part(context, part) for part in parts],
        title=quote_string(book.title),
        description=quote_string(book.description),
        handout_title=quote_string(handout_title),
        site_url=quote_string(book.site_url),
        cover=context.add_image(cover) if cover else None,
        paper=quote_string(PAPER_SIZES[paper]),
        sources=[] if handout else build_bibliography(book.cited_sources),
        index=index,
    )
    return context.files | {"main.typ": f'#import "layouts.typ": *\n#{main}\n'.encode()}


def _select_parts(outline: BookOutline, handout: Handout | None) -> tuple[list[Part], str | None]:
    """The parts to print, and the handout's title."""
    if handout is None:
        return outline.parts, None
    chapter = outline.chapters.get(handout.page_uri)
    if chapter is None:
        message = f"the handout {handout.name} needs {handout.page_uri}, which is not in the book"
        location = SourceLocation(outline.book.config_path, 1)
        raise PdfError([Diagnostic(location, message, "pdf-unknown-handout-page")])
    if handout.scope == "page" or handout.layout != "book":
        return [Part(None, [chapter])], chapter.page.title
    part = next(part for part in outline.parts if chapter in part.chapters)
    return [Part(None, part.chapters)], part.title or chapter.page.title


def _locate_formulas(chapter: Chapter) -> dict[Formula, SourceLocation]:
    path = chapter.page.source_path
    return {
        formulas.get_formula(span): SourceLocation(path, get_integer(span, "data-line", 1))
        for span in chapter.body.iterfind(".//span[@data-tex]")
    }


def _typeset_chapter(outline: BookOutline, chapter: Chapter) -> dict[Formula, TypesetFormula]:
    locations = _locate_formulas(chapter)
    try:
        results = typeset_formulas(list(locations), outline.book.cache_directory)
    except TypesetError as error:
        problems = error.problems.items()
        raise PdfError(
            [Diagnostic(locations[formula], text, "invalid-tex") for formula, text in problems]
        ) from error
    return dict(zip(locations, results, strict=True))


def _render_part(context: RenderContext, part: Part) -> str:
    level = 2 if part.title else 1
    # Typeset formulas are bulky, so only one chapter's are in memory at a time.
    renderers = (
        TypstRenderer(context, chapter, _typeset_chapter(context.outline, chapter), level, level)
        for chapter in part.chapters
    )
    return format_dictionary(
        title=quote_string(part.title), chapters=map(_render_chapter, renderers)
    )


def _render_sheet_sections(renderer: TypstRenderer, titles: list[Element]) -> list[str]:
    """The page, split at the headings before which a column may end."""
    body = renderer.chapter.body
    divider = "h2" if len(body.findall("h2")) > 1 else "h3"
    sections: list[set[Element]] = [set()]
    for element in body:
        if element.tag == divider and any(other.tag == divider for other in sections[-1]):
            sections.append(set())
        sections[-1].add(element)
    return [renderer.render_blocks(body, {*titles, *set(body) - each}) for each in sections]


def _render_chapter(renderer: TypstRenderer) -> str:
    chapter, page = renderer.chapter, renderer.chapter.page
    titles = chapter.body.findall("h1")[:1]
    title, labels = renderer.render_title(titles[0]) if titles else (quote_string(page.title), [])
    body = (
        _render_sheet_sections(renderer, titles)
        if renderer.context.layout == "sheet"
        else renderer.render_blocks(chapter.body, skip=titles)
    )
    minutes = page.front_matter.get("minutes")
    return f"\n{PAGE_MARKER}{page.source_path}\n" + format_dictionary(
        path=quote_string(page.source_path),
        names=[renderer.format_label(), *labels],
        number=quote_string(str(chapter.number) if chapter.number else None),
        short_label=quote_string(chapter.short_label),
        level=renderer.title_level,
        section_count=sum(element.tag == "h2" for element in chapter.element_numbers),
        title=title,
        minutes=quote_string(None if minutes is None else str(minutes)),
        marks=sum(map(questions.get_marks, chapter.questions)),
        body=body,
        answers=join_content(renderer.answers) if renderer.answers else None,
    )
