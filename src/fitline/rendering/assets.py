"""The scripts, styles and fonts that rendered pages load. A site ships only those that it uses."""

from collections.abc import Iterable
from pathlib import Path

from fitline.pipeline import Project
from fitline.rendering.formulas import FormulaRenderer
from fitline.settings import PageInfo
from fitline.typesetting import fonts
from fitline.web.assets import VENDOR, collect_asset_files, list_directory, select_assets
from fitline.web.bundles import build_bundles

COURSE_SCRIPTS = "assets/scripts"
_TYPESET = "<mjx-container"


def select_page_assets(project: Project, page: PageInfo, html: str) -> list[str]:
    maths = [fonts.PATH] if _TYPESET in html else []
    if page.is_lint_only:
        # Its own classes mean nothing to Fitline.
        return [
            path for path in select_assets('class="maths') if maths and path.endswith(".css")
        ] + maths
    return select_assets(html) + maths + select_assets(html, project.settings.options["assets"])


def build_maths_css(formulas: FormulaRenderer) -> str:
    drawn = (result.html for result in formulas.typeset.values() if result)
    return fonts.build_subset_css(drawn, formulas.cache_directory)


def collect_files(
    project: Project, selected: Iterable[str], *, is_preview: bool
) -> dict[str, Path]:
    """The files to copy, by path in the site, given every asset that some page loads."""
    settings, selected = project.settings, set(selected)
    files = collect_asset_files(selected, project.cache_directory)
    scripts = settings.docs_directory / COURSE_SCRIPTS
    if any(scripts.rglob("*.entry.js")):
        bundles = build_bundles(scripts, settings.root, project.cache_directory)
        files |= list_directory(COURSE_SCRIPTS, bundles)
    # A built site embeds the glyphs that it uses. A preview may gain any formula at any time.
    vendor_names = [*settings.options["vendor"], *(["fonts"] if is_preview else [])]
    if fonts.PATH in selected:
        for name in ("mathjax/licences.txt", "fonts/licence.txt"):
            files[f"assets/vendor/{name}"] = VENDOR / name
    for name in vendor_names:
        files |= list_directory(f"assets/vendor/{name}", VENDOR / name)
    return files
