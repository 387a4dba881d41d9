"""The book, the handouts, and the whole site as a zip."""

import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from fitline.pdf import write_all_pdfs
from fitline.pipeline import Project
from fitline.rendering.book import build_book
from fitline.reporting import show_progress
from fitline.settings import DOWNLOAD_DIRECTORY, Settings

# Pyodide is most of the site's size, and cannot run from disk.
_ONLINE_ONLY = "assets/vendor/pyodide/"


def write_downloads(project: Project, site_directory: Path) -> None:
    (site_directory / DOWNLOAD_DIRECTORY).mkdir(exist_ok=True)
    show_progress("Typesetting the book and the handouts")
    try:
        write_all_pdfs(build_book(project), site_directory / DOWNLOAD_DIRECTORY)
    finally:
        show_progress("")
    write_zip(project.settings, site_directory)


def write_zip(settings: Settings, site: Path) -> None:
    zip_uri = settings.zip_uri
    link_to_zip = re.compile(
        rb'<a [^>]*href="[./]*%b"[^>]*>(.*?)</a>' % re.escape(zip_uri).encode()
    )
    names = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    with ZipFile(site / zip_uri, "w") as archive:
        for name in names:
            if name == zip_uri or name.startswith((_ONLINE_ONLY, ".")):
                continue
            data = (site / name).read_bytes()
            if name.endswith(".html"):
                data = link_to_zip.sub(rb"<a>\1</a>", data)
            # Undated, so that the same site gives the same bytes.
            entry = ZipInfo(f"{settings.options['download_name']}/{name}")
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
