"""Build the site aside, and move it into place once it is whole. No other file is ever deleted."""

import fcntl
import json
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from fitline.cache import compute_digest, write_atomically
from fitline.settings import ConfigError

MANIFEST = ".fitline-site"  # lists the files that the last build wrote
# Every MkDocs and Zensical build writes this, so it marks a site that was built without Fitline.
_MKDOCS_MARKER = "sitemap.xml"


class Publisher:
    def __init__(
        self, site_directory: Path, sources: Iterable[Path], cache_directory: Path
    ) -> None:
        """`sources` are directories that the site may neither lie in nor contain."""
        self.site_directory = site = site_directory.resolve()
        for source in map(Path.resolve, sources):
            if site.is_relative_to(source) or source.is_relative_to(site):
                raise ConfigError(
                    f"site_dir {site} overlaps the sources in {source}: choose another"
                )
        is_site = (site / MANIFEST).exists() or (site / _MKDOCS_MARKER).exists()
        if site.is_file() or (not is_site and any(site.glob("[!.]*"))):
            raise ConfigError(f"{site} is not a built site: choose a new or empty directory")
        self.staging_directory = site / ".building"
        cache_directory.mkdir(parents=True, exist_ok=True)
        self._lock_file = (cache_directory / f"site-{compute_digest(str(site))}.lock").open("w")
        fcntl.flock(self._lock_file, fcntl.LOCK_EX)
        self._existed = site.exists()
        shutil.rmtree(self.staging_directory, ignore_errors=True)  # left by a killed build
        self.staging_directory.mkdir(parents=True)

    def commit(self) -> None:
        site, staging = self.site_directory, self.staging_directory
        new = {p.relative_to(staging).as_posix() for p in staging.rglob("*") if p.is_file()}
        old = self._read_manifest()
        # Without a list, whatever has the name of a new file is taken for an earlier build's.
        foreign = new - old if old is not None else set()
        for name in sorted(new):
            parents = (site / parent for parent in Path(name).parents)
            is_blocked = (site / name).is_dir() or any(
                parent.is_file() and parent.relative_to(site).as_posix() not in (old or ())
                for parent in parents
            )
            if is_blocked or (name in foreign and (site / name).exists()):
                raise ConfigError(f"{site / name} is in the way, and no build wrote it: move it")
        self._write_manifest(new | (old or set()))  # in case this is interrupted
        for name in (old or set()) - new:
            (site / name).unlink(missing_ok=True)
            with suppress(OSError):
                for parent in Path(name).parents[:-1]:
                    (site / parent).rmdir()
        for name in new:
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / name).replace(site / name)
        self._write_manifest(new)

    def close(self) -> None:
        shutil.rmtree(self.staging_directory, ignore_errors=True)
        if not self._existed:
            with suppress(OSError):
                self.site_directory.rmdir()
        self._lock_file.close()

    def _read_manifest(self) -> set[str] | None:
        with suppress(OSError, ValueError, TypeError, KeyError):
            names = json.loads((self.site_directory / MANIFEST).read_bytes())["files"]
            site = self.site_directory
            return {name for name in names if (site / name).resolve().is_relative_to(site)}
        return None

    def _write_manifest(self, names: set[str]) -> None:
        write_atomically(
            self.site_directory / MANIFEST, json.dumps({"files": sorted(names)}).encode()
        )
