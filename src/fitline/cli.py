"""The `fitline` command: its arguments and exit codes."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from fitline.settings import ConfigError

# Each subcommand loads only what it uses, so that all start quickly.
lazy from fitline import reporting
lazy from fitline.page_selection import select_pages
lazy from fitline.project_cache import open_project

SUCCESS, ERRORS_FOUND, MISUSE, INTERRUPTED = 0, 1, 2, 130
PACKAGE = Path(__file__).parent


def main(arguments: Sequence[str] | None = None) -> int:
    options = _build_parser().parse_args(arguments)
    options.working_directory = Path.cwd()
    _configure_runtime()
    try:
        return int(options.run(options))
    except ConfigError as error:
        return _print_error(str(error), MISUSE)
    except OSError as error:
        return _print_error(f"{error.filename or 'fitline'}: {error.strerror or error}", MISUSE)
    except KeyboardInterrupt:
        return INTERRUPTED


def _configure_runtime() -> None:
    # Most objects live to the end, so collecting often, or on the way out, finds nothing.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # The matrices are tiny, and a pool of threads would only spin while NumPy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="fitline",
        description="Check and publish the course in this directory, or else the one installed.",
        epilog="Exit status: 0 on success, 1 if the course has errors, 2 on misuse.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    check = commands.add_parser("check", help="check every number and formula")
    check.add_argument("pages", nargs="*", metavar="PAGE", help="only these pages")
    check.add_argument("--format", choices=["text", "json"], default="text", help="default: text")
    check.set_defaults(run=_run_check)

    lint = commands.add_parser("lint", help="look for mistakes in unannotated text")
    lint.add_argument("files", nargs="+", type=Path, metavar="FILE", help=".md, .qmd or .Rmd")
    lint.add_argument("--format", choices=["text", "json"], default="text", help="default: text")
    lint.add_argument("--show-skipped", action="store_true", help="list each skip, with its reason")
    lint.set_defaults(run=_run_lint)

    build = commands.add_parser("build", help="check, then write the site and its downloads")
    build.add_argument("--out", type=Path, metavar="DIR", help="default: site_dir in mkdocs.yml")
    build.add_argument("--no-pdf", action="store_true", help="leave out the PDFs and the zip")
    build.set_defaults(run=_run_build)

    serve = commands.add_parser("serve", help="preview the site as you edit it")
    serve.add_argument("--port", type=_parse_port, default=8000, help="default: 8000")
    serve.set_defaults(run=_run_serve)

    pdf = commands.add_parser("pdf", help="check, then write the book or a handout")
    pdf.add_argument("--out", type=Path, metavar="FILE", help="default: its name on the site")
    pdf.add_argument("--paper", choices=["a4", "letter"], default="a4", help="default: a4")
    pdf.add_argument("--handout", metavar="NAME", help="one from mkdocs.yml, instead of the book")
    pdf.set_defaults(run=_run_pdf)

    init = commands.add_parser("init", help="write a small working course")
    init.add_argument("directory", type=Path, metavar="DIRECTORY", help="new or empty")
    init.set_defaults(run=_run_init)
    return parser


def _parse_port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"{text} is not a port number")
    return int(text)


def _enter_project() -> tuple[Path, Path]:
    """Return the configuration file and the cache directory.

    Hooks and Markdown extensions take paths from the working directory, so that becomes the root.
    """
    for directory in [Path.cwd(), *Path.cwd().parents]:
        for name in ("mkdocs.yml", "mkdocs.yaml"):
            if (directory / name).is_file():
                os.chdir(directory)
                return directory / name, directory / ".cache"
    if Path("docs").is_dir() and Path("snippets").is_dir():
        raise ConfigError("this course has no mkdocs.yml: `fitline init` writes one to start from")
    print("There is no course in this directory, so this is the installed one.", file=sys.stderr)

    from platformdirs import user_cache_path

    # An editable install has no copy: its course is the checkout.
    os.chdir(root := PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parents[1])
    sys.dont_write_bytecode = True  # or its hooks would leave files in the installed package
    return root / "mkdocs.yml", user_cache_path("fitline")


def _run_check(options: argparse.Namespace) -> int:
    project = open_project(*_enter_project())
    pages = (
        select_pages(project, [options.working_directory / page for page in options.pages]) or None
    )
    result = project.check(pages, reporting.show_progress)
    if options.format == "json":
        print(reporting.format_json(result))
    else:
        page_count = len(pages or project.pages)
        _print_report(reporting.format_check_report(result, page_count, project.root))
    return ERRORS_FOUND if result.diagnostics else SUCCESS


def _run_lint(options: argparse.Namespace) -> int:
    from fitline.lint import lint_files

    if missing := [path for path in options.files if not path.is_file()]:
        raise ConfigError(f"{missing[0]} is not a file")
    result = lint_files(options.files)
    skips = result.skips if options.show_skipped else None
    if options.format == "json":
        print(reporting.format_json(result, skips))
    else:
        _print_report(reporting.format_lint_report(result, skips or [], len(options.files)))
    return ERRORS_FOUND if result.diagnostics else SUCCESS


def _run_build(options: argparse.Namespace) -> int:
    from mkdocs.exceptions import MkDocsException

    from fitline.mkdocs.build import build_site

    config_path, cache_directory = _enter_project()
    is_installed = not options.working_directory.is_relative_to(config_path.parent)
    output_directory = options.out or (Path("site") if is_installed else None)
    output_directory = output_directory and options.working_directory / output_directory
    try:
        site = build_site(
            config_path, cache_directory, output_directory, downloads=not options.no_pdf
        )
    except MkDocsException as error:
        is_misuse = isinstance(error.__cause__, ConfigError)
        return _print_error(error.message, MISUSE if is_misuse else ERRORS_FOUND)
    print(f"Built the site. Open {(site / 'index.html').as_uri()}")
    return SUCCESS


def _run_serve(options: argparse.Namespace) -> int:
    from fitline.mkdocs.serve import serve_site

    serve_site(*_enter_project(), options.port)
    return SUCCESS


def _run_pdf(options: argparse.Namespace) -> int:
    from fitline.pdf import PdfError, format_file_name, write_pdf
    from fitline.rendering.book import build_book
    from fitline.suggestions import format_unknown_name_error

    project = open_project(*_enter_project())
    plugin_options = project.settings.options
    if options.handout and options.handout not in plugin_options["handouts"]:
        known = plugin_options["handouts"]
        raise ConfigError(
            format_unknown_name_error("handout in mkdocs.yml", options.handout, known)
        )
    name = options.out or format_file_name(plugin_options["download_name"], options.handout)
    path = options.working_directory / name
    if path.suffix.lower() != ".pdf" or path.is_dir():
        raise ConfigError(f"{name} is not the name of a PDF file. Try --out book.pdf.")
    diagnostics = project.check(report_progress=reporting.show_progress).diagnostics
    if not diagnostics:
        book = build_book(project)
        handout = next((each for each in book.handouts if each.name == options.handout), None)
        try:
            write_pdf(book, path, handout=handout, paper=options.paper)
        except PdfError as error:
            diagnostics = list(error.diagnostics)
    if diagnostics:
        return _print_error(reporting.format_diagnostics(diagnostics, project.root), ERRORS_FOUND)
    print(f"Wrote {name}")
    return SUCCESS


def _run_init(options: argparse.Namespace) -> int:
    import shutil

    directory: Path = options.directory
    if directory.is_file() or any(path.name != ".git" for path in directory.glob("*")):
        raise ConfigError(f"{directory} is not empty: choose a new or empty directory")
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(PACKAGE / "starter", directory, ignore=ignore, dirs_exist_ok=True)
    (directory / ".gitignore").write_text(".cache/\nsite/\n__pycache__/\n")
    print(f"Wrote a course in {directory}. Run `fitline serve` there, and edit docs/index.md.")
    return SUCCESS


def _print_report(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"  # a terminal may have no ≈ or −
    print(text.encode(encoding, "replace").decode(encoding))


def _print_error(message: str, status: int) -> int:
    print(message, file=sys.stderr)
    return status
