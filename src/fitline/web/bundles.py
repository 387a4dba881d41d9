"""Bundle each NAME.entry.js under a directory into a classic script that works from disk.

The build hook runs this file by itself, so it imports the standard library alone.
"""

import hashlib
import json
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

COURSE_SCRIPTS = "docs/assets/scripts"
ENTRY_SUFFIX = ".entry.js"
PREBUILT_DIRECTORY = Path(__file__).parents[1] / "vendor/bundles"
# A course's scripts import these as "fitline/site/dom.js".
PACKAGE_SCRIPTS = Path(__file__).parent / "scripts"


class BundleError(Exception):
    pass


def build_bundles(source_directory: Path, root: Path, cache_directory: Path) -> Path:
    """The directory of bundles. Its name is a hash of all their inputs, so it is never stale."""
    sources = sorted(source_directory.rglob("*.js"))
    package_sources = sorted([*PACKAGE_SCRIPTS.rglob("*.js"), *PACKAGE_SCRIPTS.rglob("*.py")])
    digest = hashlib.sha256(Path(__file__).read_bytes())
    for path in [*sources, *package_sources, *root.glob("package-lock.json")]:
        digest.update(path.name.encode() + b"\0" + path.read_bytes())
    name = digest.hexdigest()[:24]
    if _is_complete(PREBUILT_DIRECTORY / name):
        return PREBUILT_DIRECTORY / name
    output_directory = cache_directory / "bundles" / name
    entries = {
        path.relative_to(source_directory).as_posix().removesuffix(ENTRY_SUFFIX): path
        for path in sources
        if path.name.endswith(ENTRY_SUFFIX)
    }
    if entries and not _is_complete(output_directory):
        output_directory.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=output_directory.parent) as staging_directory:
            run_esbuild(root, entries, Path(staging_directory))
            sizes = _measure_files(Path(staging_directory))
            for file in sizes:
                (output_directory / file).parent.mkdir(parents=True, exist_ok=True)
                Path(staging_directory, file).replace(output_directory / file)
        output_directory.with_suffix(".json").write_text(json.dumps(sizes))
    return output_directory


def _measure_files(directory: Path) -> dict[str, int]:
    files = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory).as_posix(): path.stat().st_size for path in files}


def _is_complete(directory: Path) -> bool:
    with suppress(OSError, ValueError):
        expected_sizes = json.loads(directory.with_suffix(".json").read_text())
        return bool(expected_sizes == _measure_files(directory))
    return False


def run_esbuild(
    root: Path, entries: dict[str, Path], output_directory: Path, *options: str
) -> None:
    """Write NAME.js for each entry, and the licences of the packages that went into them."""
    executable = next((root / "node_modules/@esbuild").glob("*/**/esbuild*"), None)
    if executable is None:
        raise BundleError(
            "A script has changed, and bundling it needs node_modules/. Run `make` in a clone."
        )
    metafile = output_directory / "metafile.json"
    command = [
        str(executable),
        *(f"{name}={path}" for name, path in entries.items()),
        *["--bundle", "--minify", "--format=iife", "--target=es2021", "--log-level=error"],
        "--loader:.py=text",
        f"--alias:fitline={PACKAGE_SCRIPTS}",
        *options,
        f"--outdir={output_directory}",
        f"--metafile={metafile}",
    ]
    result = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")
    if result.returncode:
        raise BundleError(result.stderr.strip())
    inputs = "\n".join(json.loads(metafile.read_bytes())["inputs"])
    metafile.unlink()
    packages = sorted(set(re.findall(r"(?m)^.*node_modules/(?:@[^/]+/)?[^/]+", inputs)))
    notices = "\n\n".join(format_licence_notice(root / package) for package in packages)
    (output_directory / "licences.txt").write_text(notices, encoding="utf-8")


def format_licence_notice(package: Path) -> str:
    """An npm package's name, licence and source, then the text of the licence if it has one."""
    manifest = json.loads((package / "package.json").read_bytes())
    repository = manifest["repository"]
    url = repository if isinstance(repository, str) else repository["url"]
    heading = f"{manifest['name']} {manifest['version']} ({manifest['license']}), {url}"
    texts = [path.read_text("utf-8") for path in sorted(package.glob("LICEN[CS]E*"))]
    return "\n\n".join([heading, *texts])
