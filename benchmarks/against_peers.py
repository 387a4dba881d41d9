"""The same lessons through Fitline, and through tools that check nothing."""

import shutil
from functools import partial

from benchmarks import tools
from benchmarks.browser import FirstVisitTrial, launch_chromium, serve_directory
from benchmarks.courses import (
    clear_caches,
    edit_sentence,
    generate_lessons,
    write_fitline_course,
    write_peer_course,
)
from benchmarks.previews import start_preview
from benchmarks.timing import create_command_trial, time_alternately
from benchmarks.tools import FITLINE

PAGE = "lesson5"
COLUMNS = [
    "What",
    "Fitline",
    "Peer",
    "Peer's time",
    "Peer ÷ Fitline",
    "Target",
    "Memory: ours, peer's",
]
BUILD = (FITLINE, "build", "--no-pdf")


def benchmark_builds(scratch):
    """Check, rebuild and cold build."""
    fitline, material, zensical = _write_courses(scratch)
    by_material, by_zensical = (
        (tools.install_material(), "build"),
        (tools.install_zensical(), "build"),
    )

    def create_edit_trial(arguments, course):
        create_command_trial(*arguments, cwd=course)()
        return create_command_trial(
            *arguments, cwd=course, before=partial(edit_sentence, course / f"docs/{PAGE}.md")
        )

    def create_cold_trial(arguments, course):
        return create_command_trial(*arguments, cwd=course, before=partial(clear_caches, course))

    yield COLUMNS
    results = time_alternately(
        create_cold_trial(BUILD, fitline), create_cold_trial(by_material, material), rounds=5
    )
    yield _format_row("Cold build", "Material", *results, target=1)
    results = time_alternately(
        create_edit_trial(BUILD, fitline), create_edit_trial(by_material, material), rounds=5
    )
    yield _format_row("Build after an edit", "Material", *results, target=4)
    results = time_alternately(
        create_edit_trial((FITLINE, "check"), fitline),
        create_edit_trial(by_zensical, zensical),
        rounds=5,
    )
    yield _format_row("Check after an edit", "Zensical, rebuild", *results, target=6)


def benchmark_preview(scratch):
    """From save to updated page."""
    directories, address = _write_courses(scratch), ("serve", "--dev-addr", "127.0.0.1:{port}")
    with (
        start_preview(
            FITLINE, "serve", "--port", "{port}", cwd=directories[0], page=PAGE
        ) as fitline,
        start_preview(
            tools.install_material(),
            *address,
            "--dirty",
            "--livereload",
            cwd=directories[1],
            page=PAGE,
        ) as material,
        start_preview(
            tools.install_zensical(), *address, cwd=directories[2], page=PAGE
        ) as zensical,
    ):
        first, *others = time_alternately(fitline.save, material.save, zensical.save, rounds=9)
        yield COLUMNS
        for name, peer, result, target in zip(
            ("Material, `--dirty`", "Zensical"),
            (material, zensical),
            others,
            (2, 2),
            strict=True,
        ):
            memory = f"{fitline.memory}, {peer.memory}"
            yield [*_format_row("Save to updated page", name, first, result, target)[:-1], memory]


def benchmark_first_visit(scratch):
    """A first visit to a page of 96 formulas, until they are readable."""
    directories = _write_courses(scratch, parts=8)
    create_command_trial(*BUILD, cwd=directories[0])()
    create_command_trial(tools.install_material(), "build", cwd=directories[1])()
    yield [*COLUMNS[:-1], "Layout shift: ours (target 0.01), peer's"]
    for version in (3, 4):
        peer_site = shutil.copytree(directories[1] / "site", scratch / f"mathjax{version}")
        tools.copy_mathjax(version, peer_site / "mathjax")
        with (
            launch_chromium() as browser,
            serve_directory(directories[0] / "site") as one,
            serve_directory(peer_site) as other,
        ):
            fitline, peer = (
                FirstVisitTrial(browser, f"{site}/{PAGE}.html", 96) for site in (one, other)
            )
            results = time_alternately(fitline, peer, rounds=3)
        row = _format_row("First visit", f"Material, MathJax {version}", *results, target=4)
        yield [*row[:-1], f"{fitline.shift:.3f}, {peer.shift:.3f}"]


def _write_courses(scratch, **size):
    pages = generate_lessons(**size)
    peers = (write_peer_course(scratch / name, pages) for name in ("material", "zensical"))
    return write_fitline_course(scratch / "fitline", pages), *peers


def _format_row(what, peer_name, fitline_result, peer, target):
    ratio = peer.seconds / fitline_result.seconds
    outcome = f"{target:.2g}: {'met' if ratio >= target else 'MISSED'}" if target else "none"
    return [
        what,
        fitline_result,
        peer_name,
        peer,
        f"{ratio:.2f}",
        outcome,
        f"{fitline_result.memory}, {peer.memory}",
    ]
