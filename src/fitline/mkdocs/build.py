"""Drive MkDocs: for a whole build, or just far enough to learn what the site's pages are."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from mkdocs.commands import build as mkdocs_build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.structure.files import get_files, set_exclusions
from mkdocs.structure.nav import get_navigation
from mkdocs.structure.pages import Page

from fitline.config import load_mkdocs_config
from fitline.mkdocs.plugin import FitlinePlugin
from fitline.pipeline import Project
from fitline.settings import ConfigError


@contextmanager
def start_mkdocs(
    config_path: Path, cache_directory: Path, **overrides: Any
) -> Iterator[tuple[MkDocsConfig, FitlinePlugin]]:
    config = load_mkdocs_config(config_path, **overrides)
    plugin = cast(FitlinePlugin, config.plugins["fitline"])
    plugin.cache_directory = cache_directory
    config.plugins.on_startup(command="build", dirty=False)
    try:
        yield config, plugin
    finally:
        config.plugins.on_shutdown()


def build_site(
    config_path: Path, cache_directory: Path, output_directory: Path | None, *, downloads: bool
) -> Path:
    """Return the site's directory, which is site_dir unless `output_directory` is given."""
    site_dir = str(output_directory.resolve()) if output_directory else None
    with start_mkdocs(config_path, cache_directory, site_dir=site_dir) as (config, plugin):
        plugin.config.downloads &= downloads
        mkdocs_build.build(config)
        return Path(config.site_dir)


def load_project(config_path: Path, cache_directory: Path) -> Project:
    """Run the events that can add or alter pages, as a build would, and write nothing."""
    logger = logging.getLogger("mkdocs")
    with (
        TemporaryDirectory() as site_dir,
        start_mkdocs(config_path, cache_directory, site_dir=site_dir) as (config, plugin),
    ):
        plugin.mode, level = "check", logger.level
        logger.setLevel(logging.ERROR)  # the check reports these with their locations
        try:
            config = config.plugins.on_config(config)
            config.plugins.on_pre_build(config=config)
            files = config.plugins.on_files(get_files(config), config=config)
            set_exclusions(files, config)
            config.plugins.on_nav(get_navigation(files, config), config=config, files=files)
            if plugin.project.settings.has_dynamic_pages:
                for uri in plugin.project.settings.pages:
                    file = files.src_uris[uri]
                    # MkDocs has no public way to convert one page, which is why it is pinned.
                    mkdocs_build._populate_page(
                        file.page or Page(None, file, config), config, files
                    )
                config.plugins.on_env(config.theme.get_env(), config=config, files=files)
        except MkDocsException as error:
            raise ConfigError(error.message) from error
        finally:
            logger.setLevel(level)
        return plugin.project
