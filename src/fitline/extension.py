"""The `fitline` Markdown extension, for a site generator that runs no MkDocs plugin.

Zensical converts one page at a time and says which. Each page is checked as it is converted, and
carries its figures, styles and scripts within it.
"""

import os
import threading
from base64 import b64encode
from dataclasses import replace
from pathlib import Path
from typing import Any

from markdown import Markdown

from fitline.diagnostics import Diagnostic
from fitline.markdown.conversion import ConversionExtension
from fitline.markdown.document import ConvertedPage
from fitline.markdown.source_map import PageSource
from fitline.project_cache import open_project
from fitline.rendering import assets
from fitline.rendering.pages import PageRenderer
from fitline.reporting import format_diagnostics
from fitline.settings import ConfigError
from fitline.typesetting import fonts

# Pages may be converted on several threads, and a check changes process-wide state.
_LOCK = threading.Lock()


class PageError(Exception):
    """A page has errors. Raising is the only way to stop the generator."""


class FitlineExtension(ConversionExtension):
    def __init__(self) -> None:
        super().__init__(self._get_source, self._render_page)

    def _get_source(self, md: Markdown) -> PageSource | None:
        if "rendering_context" not in md.preprocessors:
            raise ConfigError("under MkDocs, list fitline under `plugins`")
        context: Any = md.preprocessors["rendering_context"]
        root = Path(context.config["root_dir"]).resolve()
        if (root / "snippets").is_dir() and "snippets" not in map(
            os.path.normpath, context.config["watch"]
        ):
            raise ConfigError(
                "add `watch: [snippets]` to mkdocs.yml, or Zensical keeps stale pages"
            )
        with _LOCK:
            self._project = project = open_project(root / "mkdocs.yml", root / ".cache")
        if (page := project.settings.pages.get(context.page.path)) is None:
            return None
        self._page, self._meta = replace(page, url=context.page.url), context.page.meta
        source = project.loader.read_source(page)
        if isinstance(source, Diagnostic):
            raise PageError(format_diagnostics([source], root))
        return source

    def _render_page(self, converted: ConvertedPage, md: Markdown) -> str:
        project, page = self._project, self._page
        with _LOCK:
            project.loader.add_conversion(converted, self._meta)
            if diagnostics := project.check([page]).diagnostics:
                raise PageError(format_diagnostics(diagnostics, project.root))
            renderer = PageRenderer(project, has_downloads=False, has_run_buttons=False)
            (rendered,) = renderer.render_pages([page])
            md.toc_tokens[:] = renderer.formulas.resolve_toc(project.load_document(page).toc)
            html = rendered.html
            for uri, text in rendered.files.items():
                data_url = f"data:image/svg+xml;base64,{b64encode(text.encode()).decode()}"
                html = html.replace(
                    f'"{project.links.get_relative_url(page, uri)}"', f'"{data_url}"'
                )
            selected = assets.select_page_assets(project, page, html)
            files = assets.collect_files(project, selected, is_preview=False)
            for uri in selected:
                if uri == fonts.PATH:
                    html += f"<style>{assets.build_maths_css(renderer.formulas)}</style>"
                elif uri in files:
                    tag = "style" if uri.endswith(".css") else "script"
                    html += f"<{tag}>{files[uri].read_text('utf-8')}</{tag}>"
        return html
