from fitline.diagnostics import Diagnostic


class PdfError(Exception):
    """The PDF cannot be written. Each diagnostic gives a location and a cause."""

    def __init__(self, diagnostics: list[Diagnostic]) -> None:
        self.diagnostics = sorted(set(diagnostics))
        super().__init__("\n".join(map(str, self.diagnostics)))
