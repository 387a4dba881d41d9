"""A built site that is kept up to date a page at a time."""

import logging
import shutil
from pathlib import Path
from tempfile import mkdtemp

from mkdocs.commands import build as mkdocs_build
from mkdocs.exceptions import MkDocsException
from mkdocs.utils import copy_file, write_file

from fitline.mkdocs.build import start_mkdocs
from fitline.mkdocs.sources import list_source_files
from fitline.settings import ConfigError

log = logging.getLogger(__name__)


class Preview:
    def __init__(self, config_path: Path, cache_directory: Path, scratch_directory: Path) -> None:
        self.config_path, self.cache_directory = config_path, cache_directory
        self.scratch_directory = scratch_directory
        self.site_directory = Path(mkdtemp(dir=scratch_directory))
        self.error = ""  # why the last build could not be made at all
        self.page_uris: dict[str, str] = {}  # by each page's path in the site
        self.download_uris: list[str] = []
        root = config_path.parent
        self.source_directories = {root / "docs", root / "snippets"}
        self.source_files = {config_path}
        self._editable_uris: dict[Path, str] = {}  # of the pages that can be rebuilt alone
        self._stale_uris: set[str] = set()

    def apply_changes(self, changed: set[Path]) -> None:
        # Saving may pass through a temporary file, which is gone by now and was never built.
        known = self.source_files | self.source_directories
        changed = {path for path in changed if path.exists() or path in known}
        if self.error or not all(path in self._editable_uris and path.exists() for path in changed):
            self.rebuild_site()
            return
        # One page can alter others (tooltips, counts, errors). They wait until they are requested.
        self._stale_uris = set(self.page_uris.values())
        for path in changed:
            self._rebuild_page(self._editable_uris[path])

    def rebuild_site(self) -> None:
        site = Path(mkdtemp(dir=self.scratch_directory))
        overrides = {"site_dir": str(site), "strict": False}
        try:
            with start_mkdocs(self.config_path, self.cache_directory, **overrides) as (
                config,
                plugin,
            ):
                plugin.mode = "preview"
                mkdocs_build.build(config, serve_url="/")
        except (ConfigError, MkDocsException) as error:
            self.error = getattr(error, "message", str(error))
            log.error(self.error)
            shutil.rmtree(site)
            return
        shutil.rmtree(self.site_directory)
        self.site_directory, self._config, self._plugin, self.error = site, config, plugin, ""
        project, settings = plugin.project, plugin.project.settings
        self.page_uris = {plugin.files.src_uris[uri].dest_uri: uri for uri in settings.pages}
        self.download_uris, self._stale_uris = settings.list_download_uris(), set()
        # A notebook is not among these, as its download must change with it. Nor is any page
        # of a site whose plugins may alter one page on account of another.
        pages = (
            page for page in project.pages if not (page.is_notebook or settings.has_dynamic_pages)
        )
        self._editable_uris = {(project.root / page.path).resolve(): page.uri for page in pages}
        directories = [settings.docs_directory, project.root / "snippets", config.theme.custom_dir]
        self.source_directories = {Path(each) for each in [*directories, *config.watch] if each}
        self.source_files = {self.config_path, *settings.hook_paths}
        self.source_files.update(*(each.rglob("*") for each in self.source_directories))
        self._record_dependencies()

    def refresh_page(self, path: str) -> None:
        """Bring this path of the site up to date, before it is read."""
        if (uri := self.page_uris.get(path)) in self._stale_uris and not self.error:
            self._rebuild_page(uri)

    def _record_dependencies(self) -> None:
        self.source_files |= list_source_files(self._plugin.project, self._config)

    def _rebuild_page(self, uri: str) -> None:
        config, plugin = self._config, self._plugin
        page = plugin.files.src_uris[uri].page
        assert page
        page.file = plugin.files.src_uris[uri]
        plugin.project.loader.forget_page(plugin.project.settings.pages[uri])
        # MkDocs has no public way to build one page, which is one reason why it is pinned.
        mkdocs_build._populate_page(page, config, plugin.files)
        plugin.conversion.record_pages([page])
        plugin.builder.build_pages([page], is_whole_site=False)
        for path, text in getattr(plugin.builder.rendered.get(uri), "files", {}).items():
            write_file(text.encode(), str(self.site_directory / path))
        for path, source in plugin.builder.collect_copied_files().items():
            if not (self.site_directory / path).exists():
                copy_file(str(source), str(self.site_directory / path))
        if search := config.plugins.get("material/search"):
            entries = search.search_index.entries
            entries[:] = [entry for entry in entries if entry["location"].split("#")[0] != page.url]
        files = plugin.files.documentation_pages()
        mkdocs_build._build_page(page, config, files, plugin.nav, plugin.env)
        config.plugins.on_post_build(config=config)
        self._stale_uris.discard(uri)
        self._record_dependencies()
