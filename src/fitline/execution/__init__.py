"""Run snippets and notebooks in other processes, and cache the results with their dependencies."""

lazy from fitline.execution.dependencies import Dependencies
lazy from fitline.execution.percent import convert_to_markdown
lazy from fitline.execution.results import ExecutionResult, SnippetError
lazy from fitline.execution.runner import SnippetRunner
lazy from fitline.execution.tracking import track_dependencies

__all__ = [
    "Dependencies",
    "ExecutionResult",
    "SnippetError",
    "SnippetRunner",
    "convert_to_markdown",
    "track_dependencies",
]
