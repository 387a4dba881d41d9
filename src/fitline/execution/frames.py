"""Tell the user's code from that of libraries and of Fitline, by path and on the call stack."""

import os
import sys
from pathlib import Path
from types import FrameType

from fitline.cache import list_package_directories

_STANDARD_LIBRARY = Path(os.__file__).parent
_FITLINE_DIRECTORY = f"{Path(__file__).parents[1]}/"
_INSTALLED_COURSE = f"{_FITLINE_DIRECTORY}course/"
_LIBRARY_PREFIXES = (
    "<",  # frozen modules and generated code
    f"{_STANDARD_LIBRARY}/",
    f"{_STANDARD_LIBRARY.parent}/python{sys.version_info.major}{sys.version_info.minor}.zip",
    _FITLINE_DIRECTORY,
    *(f"{directory}/" for directory in list_package_directories()),
)


def is_library_path(path: str) -> bool:
    """Whether `path` is covered by the version of Python, of a package or of Fitline."""
    return f"{path}/".startswith(_LIBRARY_PREFIXES) and not path.startswith(_INSTALLED_COURSE)


def find_initiating_frame(frame: FrameType | None) -> FrameType | None:
    """The frame on whose behalf `frame` runs: the user's, or else the root of its thread.

    None if that is Fitline, or the import of a library.
    """
    while frame:
        code = frame.f_code
        if not is_library_path(code.co_filename) or not frame.f_back:
            return frame
        is_import = code.co_name == "<module>" and not code.co_filename.startswith("<")
        if is_import or code.co_filename.startswith(_FITLINE_DIRECTORY):
            return None
        frame = frame.f_back
    return None
