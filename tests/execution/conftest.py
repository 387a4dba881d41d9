from textwrap import dedent

import pytest


@pytest.fixture(scope="session")
def write_files():
    """Write {path: content} under a directory. Text is dedented, and None deletes the file."""

    def write(directory, files):
        for name, content in files.items():
            path = directory / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink(missing_ok=True)
            elif isinstance(content, bytes):
                path.write_bytes(content)
            else:
                path.write_text(dedent(content).removeprefix("\n"), encoding="utf-8")

    return write
