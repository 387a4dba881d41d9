"""The options of the `fitline` plugin in mkdocs.yml."""

from typing import Any

from mkdocs.config import Config
from mkdocs.config import config_options as option
from mkdocs.config.base import ValidationError

from fitline.formula.errors import FormulaError
from fitline.formula.macros import parse_macro_definitions

_STRINGS = option.Type(str)


class WidgetOptions(Config):  # type: ignore[no-untyped-call]
    inputs = option.ListOfItems(_STRINGS, default=[])
    snippet = option.Optional(option.Type(str))  # for an app; a figure's widget uses its own


class HandoutOptions(Config):  # type: ignore[no-untyped-call]
    page = option.Type(str)
    layout = option.Choice(("book", "sheet", "exam"), default="book")
    scope = option.Choice(("page", "section"), default="page")


class MacroOptions(option.Type[dict[str, Any]]):
    def run_validation(self, value: object) -> dict[str, Any]:
        macros = super().run_validation(value)
        try:
            parse_macro_definitions(macros)
        except FormulaError as error:
            raise ValidationError(error.message) from error
        return macros


class PluginOptions(Config):  # type: ignore[no-untyped-call]
    lint_only = option.Optional(option.PathSpec())
    macros = MacroOptions(dict, default={})
    downloads = option.Type(bool, default=True)
    download_name = option.Type(str, default="fitline")
    handouts = option.DictOfItems(option.SubConfig(HandoutOptions), default={})
    cover = option.Optional(option.Type(str))
    glossary = option.Optional(option.Type(str))
    widgets = option.DictOfItems(option.SubConfig(WidgetOptions), default={})
    widget_template = option.Type(str, default="overrides/widgets.html")
    assets = option.DictOfItems(option.ListOfItems(_STRINGS), default={})
    vendor = option.ListOfItems(_STRINGS, default=[])
