import pytest

from fitline.typesetting import typeset_formulas


@pytest.fixture(scope="session")
def maths_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("maths")


@pytest.fixture(scope="session")
def typeset_displays(maths_cache):
    """Each call starts Node once, so a test passes all its formulas together."""
    return lambda texs: typeset_formulas([(tex, True) for tex in texs], maths_cache)
