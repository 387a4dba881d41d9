"""Run notebook cells in IPython, as a Jupyter kernel does, and collect what they display."""

import base64
from pathlib import Path
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from fitline.execution.limits import MAX_DISPLAY_BYTES, LimitExceeded
from fitline.execution.output import CapturedOutput
from fitline.execution.percent import CodeCell

# In Jupyter's order of preference.
MIME_TYPES = [
    "text/html",
    "text/markdown",
    "text/latex",
    "image/svg+xml",
    "image/png",
    "image/jpeg",
    "text/plain",
]


class NotebookSession:
    def __init__(self, path: Path, output: CapturedOutput) -> None:
        self._output = output
        self._outputs: list[tuple[str, str]] = []
        self._display_indices: dict[str, int] = {}
        self._shell: Any = _Shell.instance(
            config=Config(HistoryManager={"enabled": False}),
            ipython_dir=str(Path.cwd()),
            displayhook_class=_ResultHook,
            display_pub_class=_Publisher,
        )
        self._configure_shell(path)

    def _configure_shell(self, path: Path) -> None:
        self._shell.session = self
        self._shell.display_formatter.active_types = MIME_TYPES
        self._shell.compile.get_code_name = lambda *_: str(path)

    @property
    def namespace(self) -> dict[str, Any]:
        hidden = self._shell.user_ns_hidden
        return {name: value for name, value in self._shell.user_ns.items() if name not in hidden}

    def run_cell(self, cell: CodeCell) -> list[tuple[str, str]]:
        self.clear_outputs()
        # Padded with comments, so that Python's line numbers are those of the source file.
        code = "#\n" * (cell.line - 1) + cell.source
        self._shell.run_cell(code, store_history=True).raise_error()
        self._flush_printed_text()
        return self._outputs

    def add_output(
        self, bundle: dict[str, Any], display_id: str = "", update: bool = False
    ) -> None:
        self._flush_printed_text()
        mime_type = next((name for name in MIME_TYPES if name in bundle), None)
        if mime_type is None:
            return
        data = bundle[mime_type]
        text = base64.b64encode(data).decode() if isinstance(data, bytes) else str(data)
        output = mime_type, f"{text}\n" if mime_type == "text/plain" else text
        if update and display_id in self._display_indices:
            self._outputs[self._display_indices[display_id]] = output
        else:
            self._display_indices[display_id] = len(self._outputs)
            self._outputs.append(output)
        if sum(len(text) for _, text in self._outputs) > MAX_DISPLAY_BYTES:
            message = f"this cell displayed more than the limit of {MAX_DISPLAY_BYTES:,} bytes"
            raise LimitExceeded(message, "output-limit")

    def clear_outputs(self) -> None:
        self._output.read_new_text()
        self._outputs, self._display_indices = [], {}

    def _flush_printed_text(self) -> None:
        if text := self._output.read_new_text():
            self._outputs.append(("text/plain", text))


class _Shell(InteractiveShell):
    def showtraceback(self, *arguments: Any, **options: Any) -> None:
        """The exception becomes a diagnostic."""

    showsyntaxerror = showtraceback

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        """Figures are captured after each cell, whatever %matplotlib asks for."""
        return None, "svg"


class _ResultHook(DisplayHook):
    shell: Any

    def write_output_prompt(self) -> None:
        """The page shows no Out[n]."""

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        self.shell.session.add_output(format_dict)


class _Publisher(DisplayPublisher):
    shell: Any

    def publish(self, data: Any, *arguments: Any, **options: Any) -> None:
        display_id = (options.get("transient") or {}).get("display_id", "")
        self.shell.session.add_output(data, display_id, options.get("update", False))

    def clear_output(self, wait: bool = False) -> None:
        self.shell.session.clear_outputs()
