"""Resolve the links that pages make, and report those that lead nowhere."""

import posixpath
from collections.abc import Callable, Collection, Iterable, Iterator
from urllib.parse import quote, unquote, urlsplit

from fitline.diagnostics import Diagnostic
from fitline.markdown.document import Document
from fitline.settings import PageInfo, Settings
from fitline.suggestions import find_nearest_name


class LinkResolver:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        notebooks = [page.uri for page in settings.pages.values() if page.is_notebook]
        generated = [uri.removesuffix(".py") + ".ipynb" for uri in notebooks]
        generated += settings.list_download_uris()
        self.urls = {uri: quote(uri) for uri in generated} | dict(settings.urls)
        self._uris_by_url = {
            posixpath.normpath(unquote(url)): uri for uri, url in self.urls.items()
        }

    def find_target(self, page: PageInfo, href: str) -> str | None:
        """The URI that `href` names, whether or not it exists. None for another site's URL."""
        if ":" in href.partition("/")[0].partition("#")[0] or href.startswith("//"):
            return None
        path = unquote(urlsplit(href).path)
        if not path:
            return page.uri
        if path.startswith("/"):
            return path[1:] if self.settings.are_absolute_links_in_docs else None
        uri = posixpath.normpath(posixpath.join(posixpath.dirname(page.uri), path))
        # MkDocs also leaves alone a link to a page's URL, such as ../other/.
        url = posixpath.normpath(posixpath.join(posixpath.dirname(unquote(page.url)), path))
        return uri if uri in self.urls else self._uris_by_url.get(url, uri)

    def resolve_url(self, page: PageInfo, href: str) -> str:
        uri = self.find_target(page, href)
        if uri is None or uri not in self.urls or href.startswith("#"):
            return href
        return urlsplit(href)._replace(path=self.get_relative_url(page, uri)).geturl()

    def get_relative_url(self, page: PageInfo, uri: str) -> str:
        from mkdocs.utils import get_relative_url

        return get_relative_url(self.urls.get(uri, uri), page.url)

    def find_broken_links(
        self, page: PageInfo, document: Document, get_ids: Callable[[PageInfo], Collection[str]]
    ) -> Iterator[Diagnostic]:
        ignored, pages = self.settings.ignored_validations, self.settings.pages
        for href, location in document.links:
            uri, fragment = self.find_target(page, href), unquote(href.partition("#")[2])
            # A draft outside the docs directory has no directory for its links to start from.
            if uri is None or (page.uri.startswith("../") and uri != page.uri):
                continue
            if uri in pages or uri == page.uri:
                if not fragment or "anchors" in ignored:
                    continue
                ids = document.ids if uri == page.uri else get_ids(pages[uri])
                if fragment in ids:
                    continue
                cause = f"{uri} has no such heading{_suggest_name(fragment, ids)}"
            elif uri in self.urls or "not_found" in ignored:
                continue
            else:
                directory = posixpath.dirname(page.uri) or "."
                nearby = [posixpath.relpath(other, directory) for other in self.urls]
                cause = f"no such page or file is published{_suggest_name(href, nearby)}"
            yield Diagnostic(location, f"the link to {href} is broken: {cause}", "broken-link")


def _suggest_name(name: str, known: Iterable[str]) -> str:
    nearest = find_nearest_name(name, known)
    return f"; did you mean {nearest}?" if nearest else ""
