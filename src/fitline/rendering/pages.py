"""Turn checked documents into what the site shows."""

import re
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from fitline.diagnostics import Diagnostic
from fitline.execution import SnippetError
from fitline.markdown.document import Document
from fitline.markup import Element, create_element, parse_fragment, serialize_children
from fitline.pipeline import Project
from fitline.rendering import figures, glossary, listings, overlay
from fitline.rendering.formulas import FormulaRenderer, mark_formulas_in_controls
from fitline.rendering.indexes import fill_indexes
from fitline.rendering.widgets import WidgetRenderer
from fitline.settings import PageInfo
from fitline.typesetting import number_equations
from fitline.web.assets import format_data_script

DRILL_DIRECTORY = "assets/drills"
DRILL = re.compile(r'<div class="drill" data-drill="([^"]+)"></div>')
# Answers would be given away in a search result, and code and tables read badly there.
_UNSEARCHED = (
    ".//*[@class='options' or @class='answer' or @class='review' or @data-drill or @data-app"
    " or @class='snippet']"
)


@dataclass(frozen=True)
class RenderedPage:
    html: str
    searchable_html: str  # with each formula as text
    files: dict[str, str] = field(default_factory=dict)  # that it needs, by path in the site


@dataclass
class _Draft:
    """A page with all but its formulas in place."""

    html: str
    searchable_html: str
    files: dict[str, str] = field(default_factory=dict)
    drills: dict[str, str] = field(default_factory=dict)  # by the path of each one's script


class PageRenderer:
    def __init__(
        self, project: Project, *, has_downloads: bool, has_run_buttons: bool = True
    ) -> None:
        self.has_run_buttons = has_run_buttons
        self.project, self.has_downloads = project, has_downloads
        self.formulas = FormulaRenderer(project.cache_directory)
        self.widgets = WidgetRenderer(project.settings, project.snippets)
        self.terms: dict[str, glossary.Term] = {}
        self.glossary_page = project.settings.pages.get(project.settings.options["glossary"])

    def render_pages(
        self, pages: Sequence[PageInfo], diagnostics: Sequence[Diagnostic] = ()
    ) -> list[RenderedPage]:
        """A preview passes the diagnostics that it wants shown beside their formulas."""
        project = self.project
        if page := self.glossary_page:
            root = parse_fragment(project.load_document(page).html)
            self.terms = glossary.read_terms(root, lambda href: self._get_site_url(page, href))
        return self.render_documents(pages, project.loader.load_documents(pages), diagnostics)

    def render_documents(
        self,
        pages: Sequence[PageInfo],
        documents: Sequence[Document],
        diagnostics: Sequence[Diagnostic] = (),
    ) -> list[RenderedPage]:
        drafts = [
            _draft_unannotated_page(document)
            if document.is_lint_only
            else self._draft_page(page, document, diagnostics)
            for page, document in zip(pages, documents, strict=True)
        ]
        self.formulas.typeset_texts(html for d in drafts for html in (d.html, *d.drills.values()))
        return [
            RenderedPage(
                self.formulas.render_html(draft.html, keeps_punctuation=not page.is_lint_only),
                self.formulas.render_searchable(draft.searchable_html),
                draft.files
                | {
                    path: format_data_script(self.formulas.render_html(html))
                    for path, html in draft.drills.items()
                },
            )
            for page, draft in zip(pages, drafts, strict=True)
        ]

    def _get_site_url(self, page: PageInfo, href: str) -> str:
        links = self.project.links
        return links.urls.get(links.find_target(page, href) or "", "") + "".join(
            href.partition("#")[1:]
        )

    def _draft_page(
        self, page: PageInfo, document: Document, diagnostics: Sequence[Diagnostic]
    ) -> _Draft:
        project, drills = self.project, {}

        def fill_drill(match: re.Match[str]) -> str:
            """The first drill is in the page, where it also serves a reader with no JavaScript."""
            instances = project.load_drill_set(match[1], document.drills[match[1]]).html
            for number, html in enumerate(instances, 1):
                root = parse_fragment(html)
                self._finish_tree(page, root)
                drills[f"{DRILL_DIRECTORY}/{match[1]}-{number}.js"] = serialize_children(root)
            body = f'<div class="drill-body">{instances[0]}</div>' if instances else ""
            return match[0].replace("></div>", f' data-count="{len(instances)}">{body}</div>')

        html = fill_indexes(DRILL.sub(fill_drill, project.get_html(document)), project, page)
        root = parse_fragment(html)
        number_equations(root)
        if page == self.glossary_page:
            glossary.add_term_ids(root)
        searchable_html = self._extract_searchable_html(root)
        if self.glossary_page and page != self.glossary_page:
            url = project.links.get_relative_url(page, self.glossary_page.uri)
            glossary.link_terms(root, self.terms, url)
        own = [each for each in diagnostics if each.location.path == page.path]
        overlay.mark_formulas(root, document.claims, own)
        if (minutes := document.meta.get("minutes")) and (title := root.find("h1")) is not None:
            title.addnext(create_element(f'<p class="minutes">About {minutes} minutes</p>'))
        self.widgets.add_widgets(root)
        listings.highlight_snippets(root, project.cache_directory)
        if self.has_run_buttons:
            listings.add_run_buttons(root, document.runnable_files)
        files = figures.add_figure_files(
            root, self._get_svg, lambda uri: project.links.get_relative_url(page, uri)
        )
        self._finish_tree(page, root)
        html = serialize_children(root)
        html = f'<div class="exam">{html}</div>' if document.meta.get("exam") else html
        return _Draft(html, searchable_html, files, drills)

    def _extract_searchable_html(self, root: Element) -> str:
        searchable = deepcopy(root)
        for element in searchable.xpath(_UNSEARCHED):
            element.drop_tree()
        return serialize_children(searchable)

    def _finish_tree(self, page: PageInfo, root: Element) -> None:
        links, downloads = self.project.links, self.project.settings.list_download_uris()
        for element in root.xpath(".//*[@data-target]"):
            attribute = "href" if element.tag == "a" else "src"
            target = element.get(attribute)
            del element.attrib["data-target"]
            element.set(attribute, links.resolve_url(page, target))
            if not self.has_downloads and links.find_target(page, target) in downloads:
                del element.attrib[attribute]
                element.set("title", "Left out of this build")
        listings.add_scrollers(root)
        mark_formulas_in_controls(root)

    def _get_svg(self, name: str) -> str:
        try:
            return self.project.snippets.run(name).svg or ""
        except SnippetError:
            return ""  # the check has reported it


def _draft_unannotated_page(document: Document) -> _Draft:
    html = document.html
    if any("\\label" in tex for tex, _ in document.formulas):
        number_equations(root := parse_fragment(html))
        html = serialize_children(root)
    return _Draft(html, html)
