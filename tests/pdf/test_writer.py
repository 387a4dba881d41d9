import shutil

import pytest

from fitline.pdf import Handout, PdfError, compiler, write_all_pdfs

FIGURE = '<img alt="A line." data-snippet="{}">'


def test_only_a_changed_book_is_compiled_again(render_pdf, tmp_path, monkeypatch):
    calls, run_typst = [], compiler._run_typst
    monkeypatch.setattr(compiler, "_run_typst", lambda *args: calls.append(1) or run_typst(*args))

    def render_bytes(text="Text.", figure="a", **options):
        return render_pdf(text + FIGURE.format(figure), **options).path.read_bytes()

    first = render_bytes()
    assert render_bytes() == first
    assert len(calls) == 1

    edits = [render_bytes(text="More."), render_bytes(figure="b"), render_bytes(paper="letter")]
    directory = shutil.copytree(compiler.TEMPLATE_DIRECTORY, tmp_path / "template")
    style = directory / "style.typ"
    style.write_text(style.read_text("utf-8").replace("142mm", "120mm"), "utf-8")
    monkeypatch.setattr(compiler, "TEMPLATE_DIRECTORY", directory)
    assert render_bytes(figure="b") not in edits
    assert len(calls) == 5


def test_a_truncated_cache_entry_is_compiled_again_to_the_same_bytes(render_pdf, tmp_path):
    cache_directory = tmp_path / "cache"
    expected = render_pdf("Text.", cache_directory=cache_directory).path.read_bytes()
    [entry] = (cache_directory / "book").iterdir()
    entry.write_bytes(entry.read_bytes()[:-100])
    assert render_pdf("Text.", cache_directory=cache_directory).path.read_bytes() == expected
    assert b"CreationDate" not in expected


def test_each_handout_is_written_and_a_failure_changes_no_file(create_book, tmp_path):
    directory = tmp_path / "downloads"
    handouts = (Handout(name="sheet", layout="sheet", page_uri="page.md"),)
    write_all_pdfs(create_book("Text.", handouts=handouts, file_stem="notes"), directory)
    expected = {path.name: path.read_bytes() for path in directory.iterdir()}
    assert sorted(expected) == ["notes-sheet.pdf", "notes.pdf"]
    with pytest.raises(PdfError):
        handouts += (Handout(name="missing", layout="sheet", page_uri="missing.md"),)
        write_all_pdfs(create_book("Other text.", handouts=handouts, file_stem="notes"), directory)
    assert {path.name: path.read_bytes() for path in directory.iterdir()} == expected
