import io
import json

import pytest

from fitline import cli
from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.reporting import format_excerpt, format_github_annotation


@pytest.fixture(autouse=True)
def isolate_command(monkeypatch, course):
    monkeypatch.chdir(course.root)
    monkeypatch.setattr(cli, "_configure_runtime", lambda: None)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)


def run_check(arguments):
    return cli.main(["check", *map(str, arguments)])


def test_every_error_is_printed_with_its_location_marked(course, write, capsys):
    write("docs/a.md", "# A {given=five_points}\nThe RSE is 0.849{is=rse}.")
    write("docs/b.md", "!!! note\n\tThe slope is 2.2.")
    assert run_check([]) == 1
    first, _, _, second, source, carets, _, total = capsys.readouterr().out.splitlines()
    assert first.startswith("docs/a.md:2:12: ") and "0.894" in first
    assert second.startswith("docs/b.md:2:15: 2.2")
    assert (source, carets) == ("    The slope is 2.2.", "                 ^^^")
    assert total == "2 errors in 2 pages."


def test_only_the_pages_named_are_checked_wherever_they_are(course, write, tmp_path, capsys):
    write("docs/wrong.md", "2.2")
    (tmp_path / "draft.md").write_text("$n = n$")
    assert run_check([tmp_path / "draft.md", write("docs/part/a.md", "Words.").parent]) == 0
    assert capsys.readouterr().out.startswith("No errors in 2 pages: 1 relation executed")


def test_a_page_that_does_not_exist_is_misuse(course, write, capsys):
    write("docs/stage/rse.md", "Words.")
    assert run_check(["docs/stage/rsee.md"]) == 2
    assert "did you mean docs/stage/rse.md?" in capsys.readouterr().err


def test_a_long_line_is_cut_around_the_location():
    lines = ["word " * 100 + "2.2" + " word" * 100]
    source, carets = format_excerpt(SourceLocation("docs/a.md", 1, 501, 3), lines)
    assert len(source) < 110
    assert source[carets.index("^") : len(carets)] == "2.2"


def test_in_github_actions_an_error_is_also_an_annotation(course, write, capsys, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    write("docs/a.md", "It is 2.2.")
    run_check([])
    assert "\n::error file=docs/a.md,line=1,col=7,endColumn=9::2.2" in capsys.readouterr().out


def test_an_annotation_escapes_what_would_end_it(tmp_path):
    diagnostic = Diagnostic(SourceLocation("a,b:c.md", 1), "60%\nmore", "a-code")
    expected = "::error file=a%2Cb%3Ac.md,line=1,col=1,endColumn=1::60%25%0Amore"
    assert format_github_annotation(diagnostic, tmp_path) == expected


def test_errors_print_on_a_terminal_that_knows_only_ascii(course, write, monkeypatch):
    write("docs/a.md", "It is −2.2.")
    monkeypatch.setattr("sys.stdout", terminal := io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert run_check([]) == 1
    terminal.seek(0)
    assert "It is ?2.2." in terminal.read()


def test_json_has_the_location_code_and_counts(write, capsys):
    write("docs/a.md", "$n = n$\n\nSo $2 + 2 = 5$ and R² = RSS.")
    assert run_check(["--format", "json"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert report["counts"] == {"verified": 1, "refuted": 1, "skipped": 0}
    last = report["diagnostics"][-1]
    assert last.pop("message")
    assert last == {"path": "docs/a.md", "line": 3, "column": 23, "code": "plain-text-relation"}


def test_checking_no_page_is_an_error(capsys):
    assert run_check([]) == 1
    assert capsys.readouterr().out.startswith("mkdocs.yml:1:1: there is no page to check")


def test_lint_needs_no_project_and_counts_what_it_skips(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.qmd").write_text("$1 + 1 = 2$\n\n$2 + 2 = 5$\n\n$\\heartsuit = \\oint$\n")
    assert cli.main(["lint", "notes.qmd", "--format", "json", "--show-skipped"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert report["counts"] == {"verified": 1, "refuted": 1, "skipped": 1}
    assert [each["line"] for each in report["diagnostics"] + report["skips"]] == [3, 5]
    assert cli.main(["lint", "absent.md"]) == 2


def test_a_lint_only_page_fails_only_for_what_is_refuted(course, write, capsys):
    config = "site_name: A\nplugins:\n- fitline: {lint_only: old/, macros: {two: '2'}}\n"
    write("mkdocs.yml", config)
    write("docs/old/a.md", "In 2024, $\\heartsuit = \\oint$ and $\\two + 2 = 4$.")
    assert run_check([]) == 0
    assert capsys.readouterr().out.endswith(
        "1 relation executed, 0 numbers checked, 1 relation skipped.\n"
    )
    write("docs/old/a.md", "In 2024,\n$2 + 2 = 5$.")
    assert run_check([]) == 1
    assert capsys.readouterr().out.startswith("docs/old/a.md:2:")
