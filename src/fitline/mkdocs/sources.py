"""The files that a preview must watch, beyond the site's own directories."""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from fitline.pipeline import Project

# pymdownx.snippets takes one name on the marker's line, or one on each line between two markers.
_INCLUDE = re.compile(r"""(?ms)8<-+[ \t]+["']([^"'\n]+)|8<-+[ \t]*$(.*?)8<-+[ \t]*$""")


def list_source_files(project: Project, config: MkDocsConfig) -> set[Path]:
    """What the snippets read, and what the pages include."""
    files = {(project.root / path).resolve() for path in project.snippets.dependencies.file_paths}
    base_path = config.mdx_configs.get("pymdownx.snippets", {}).get("base_path", ["."])
    directories = base_path if isinstance(base_path, list) else [base_path]
    texts = [getattr(project.loader.read_source(page), "text", "") for page in project.pages]
    for text in texts:
        for name in "\n".join(map("".join, _INCLUDE.findall(text))).splitlines():
            for directory in directories:
                path = Path(directory, name.strip().partition(":")[0]).resolve()
                if path not in files and path.is_file():
                    files.add(path)
                    texts.append(path.read_text("utf-8", "replace"))
    return files
