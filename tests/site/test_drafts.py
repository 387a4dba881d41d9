from zipfile import ZipFile

import pytest
from pypdf import PdfReader


@pytest.mark.parametrize("setting", ["draft_docs", "exclude_docs"])
def test_unpublished_page_is_in_no_output(small_course, fitline, setting):
    files = {"docs/index.md": "# Home\n\nWelcome.\n", "docs/answers.md": "# Zebra\n\nZebra.\n"}
    root = small_course(
        files, nav=["index.md", {"Zebra": ["answers.md"]}], **{setting: "answers.md"}
    )
    result = fitline("build", cwd=root)
    assert result.returncode == 0, result.stderr
    pages = PdfReader(root / "site/downloads/fitline.pdf").pages
    text = "".join(page.extract_text() for page in pages)
    assert "Welcome" in text
    assert "Zebra" not in text
    with ZipFile(root / "site/downloads/fitline-site.zip") as archive:
        assert [name for name in archive.namelist() if b"Zebra" in archive.read(name)] == []
