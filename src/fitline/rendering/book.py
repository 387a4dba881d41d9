"""Gather a checked project into the input of the PDF writer."""

import re
from collections.abc import Iterable, Iterator

from fitline.markup import parse_fragment, serialize_children
from fitline.pdf import DRILL_INSTANCE_COUNT, Book, BookPage, BookSection, Handout
from fitline.pipeline import Project
from fitline.rendering.formulas import FormulaRenderer
from fitline.rendering.indexes import fill_indexes
from fitline.rendering.listings import highlight_snippets
from fitline.rendering.pages import DRILL
from fitline.settings import NavItem, PageInfo


def build_book(project: Project) -> Book:
    settings, options = project.settings, project.settings.options
    formulas = FormulaRenderer(project.cache_directory)
    shown_titles = project.get_nav_titles()
    unused = dict(settings.pages)
    documents = project.loader.load_documents(project.pages)
    formulas.typeset_texts(document.html for document in documents if document.is_lint_only)

    def convert_items(items: Iterable[NavItem]) -> Iterator[BookSection | BookPage]:
        for item in items:
            title = formulas.resolve_text(shown_titles.get(item.title or "", item.title or ""))
            if children := tuple(convert_items(item.children)):
                yield BookSection(title, children)
            elif page := unused.pop(item.uri or "", None):
                yield _build_page(project, page, title, formulas)

    # The site also builds the pages that its nav leaves out, and other pages may link to them.
    nav = tuple(convert_items([*settings.nav, *(NavItem(None, uri) for uri in settings.pages)]))
    return Book(
        title=settings.site_name,
        description=settings.site_description,
        site_url=settings.site_url or None,
        nav=nav,
        root_directory=settings.root,
        docs_directory=settings.docs_directory,
        cache_directory=project.cache_directory,
        config_path=settings.config_path.name,
        render_figure=lambda name: project.snippets.run(name).svg or "",
        file_stem=options["download_name"],
        handouts=tuple(
            Handout(name=name, layout=each["layout"], page_uri=each["page"], scope=each["scope"])
            for name, each in options["handouts"].items()
        ),
        cited_sources={name: entry["source"] for name, entry in project.verifier.facts.items()},
        glossary_uri=options["glossary"],
        cover_uri=options["cover"],
    )


def _build_page(
    project: Project, page: PageInfo, label: str, formulas: FormulaRenderer
) -> BookPage:
    document = project.load_document(page)

    def fill_drill(match: re.Match[str]) -> str:
        instances = project.load_drill_set(match[1], document.drills[match[1]]).html
        children = (
            f'<div class="drill-instance">{html}</div>' for html in instances[:DRILL_INSTANCE_COUNT]
        )
        return match[0].replace("</div>", f"{''.join(children)}</div>")

    if page.is_lint_only:
        html = formulas.replace_rejected(document.html)
    else:
        html = fill_indexes(DRILL.sub(fill_drill, project.get_html(document)), project, page)
        highlight_snippets(root := parse_fragment(html), project.cache_directory)
        html = serialize_children(root)
    return BookPage(
        uri=page.uri,
        source_path=page.path,
        url=page.url,
        nav_label=label,
        title=formulas.resolve_text(document.title) or label or page.uri,
        front_matter=document.meta,
        html=formulas.resolve_in_html(html),
    )
