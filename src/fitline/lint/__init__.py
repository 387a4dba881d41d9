"""Find mistakes in the maths of unannotated Markdown. No code from the text is run."""

from fitline.lint.files import lint_files
from fitline.lint.linter import lint_text
from fitline.lint.results import LintResult

__all__ = ["LintResult", "lint_files", "lint_text"]
