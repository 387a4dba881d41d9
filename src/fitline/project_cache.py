"""Open a project without importing MkDocs, when its configuration and its files are as before."""

import os
import pickle
from pathlib import Path

from fitline.cache import CacheStore, compute_digest, compute_file_digest, compute_tooling_digest
from fitline.pipeline import Project
from fitline.settings import Settings
lazy from fitline.mkdocs.build import load_project

# These make the configuration depend on more than its own text.
_INDIRECTIONS = (b"INHERIT", b"!ENV", b"!relative")


def open_project(config_path: Path, cache_directory: Path) -> Project:
    store, key = CacheStore(cache_directory / "settings"), compute_digest(str(config_path))
    if stored := store.get_bytes(compute_digest(key, compute_tooling_digest())):
        entry: tuple[Settings, str] = pickle.loads(stored)
        if entry[1] == _compute_input_digest(entry[0]):
            return Project(entry[0], cache_directory)
    text = config_path.read_bytes()
    project = load_project(config_path, cache_directory)
    settings = project.settings
    is_self_contained = not any(marker in text for marker in _INDIRECTIONS)
    if settings.conversion_digest and is_self_contained and text == config_path.read_bytes():
        data = pickle.dumps((settings, _compute_input_digest(settings)))
        store.put_bytes(compute_digest(key, compute_tooling_digest()), data)
    return project


def _compute_input_digest(settings: Settings) -> str:
    names = [
        f"{directory}/{name}"
        for directory, _, names in os.walk(settings.docs_directory, followlinks=True)
        for name in names
    ]
    digests = map(compute_file_digest, [settings.config_path, *settings.hook_paths])
    return compute_digest(*digests, *sorted(names))
