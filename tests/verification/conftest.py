import re

import pytest


@pytest.fixture
def list_errors(check_page):
    """The line and the code of each diagnostic of a page."""

    def get_lines_and_codes(markdown):
        matches = (re.fullmatch(r"(\d+): .* \[(.+)\]", d, re.S) for d in check_page(markdown))
        return [(int(match[1]), match[2]) for match in matches]

    return get_lines_and_codes
