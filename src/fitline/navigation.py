"""Check the pages that mkdocs.yml names, and the titles in its nav."""

import re
from collections.abc import Iterable, Iterator

from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.markdown.document import Document
from fitline.markdown.source_map import PageSource
from fitline.settings import NavItem, Settings


def walk_nav(items: Iterable[NavItem]) -> Iterator[NavItem]:
    for item in items:
        yield item
        yield from walk_nav(item.children)


def find_nav_errors(settings: Settings) -> Iterator[Diagnostic]:
    config_name = settings.config_path.name
    for page in settings.pages.values():
        if page.is_missing_from_nav and not page.is_lint_only:
            message = f"no reader would find this page: add {page.uri} to the nav in {config_name}"
            yield Diagnostic(SourceLocation(page.path, 1), message, "missing-from-nav")
    if all(page.is_lint_only for page in settings.pages.values()):
        return
    for item in walk_nav(settings.nav):
        if item.uri and item.uri.endswith((".md", ".py")) and item.uri not in settings.urls:
            location = SourceLocation(config_name, _find_line(_read_config(settings), item.uri))
            yield Diagnostic(
                location, f"the nav lists {item.uri}, which is not published", "broken-link"
            )


def find_missing_option_files(
    settings: Settings, documents: Iterable[Document]
) -> Iterator[Diagnostic]:
    options, printed = settings.options, {d.path for d in documents if d.meta.get("pdf", True)}
    printable = {page.uri for page in settings.pages.values() if page.path in printed}
    uris = [(each["page"], printable, "in the book") for each in options["handouts"].values()]
    uris += [(options[name], set(settings.urls), "published") for name in ("glossary", "cover")]
    for uri, available, requirement in uris:
        if uri and uri not in available:
            text = _read_config(settings)
            line = text.count("\n", 0, max(text.rfind(uri), 0)) + 1
            message = f"the fitline options name {uri}, which is not {requirement}"
            yield Diagnostic(
                SourceLocation(settings.config_path.name, line), message, "broken-link"
            )


def list_nav_titles(settings: Settings) -> list[PageSource]:
    """The titles that lead to a checked page, and that could hold a numeral or a relation."""
    text = _read_config(settings)

    def has_checked_page(item: NavItem) -> bool:
        pages = (settings.pages.get(each.uri or "") for each in walk_nav([item]))
        return any(page and not page.is_lint_only for page in pages)

    return [
        PageSource(settings.config_path.name, item.title, fixed_line=_find_line(text, item.title))
        for item in walk_nav(settings.nav)
        if item.title and re.search(r"[^A-Za-z ,'?-]", item.title) and has_checked_page(item)
    ]


def _read_config(settings: Settings) -> str:
    """For locations only: MkDocs' loader keeps no line numbers."""
    return settings.config_path.read_text("utf-8", "replace")


def _find_line(text: str, value: str) -> int:
    match = re.compile(rf"(?<![\w/.-]){re.escape(value)}").search(text, max(text.find("nav:"), 0))
    return text.count("\n", 0, match.start() if match else 0) + 1
