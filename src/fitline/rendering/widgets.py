"""Write the controls of a course's widgets into the page, from the course's own Jinja macros.

CSS shows them wherever scripts are on, so nothing moves when a script arrives.
"""

import json
from functools import cached_property

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateError

from fitline.execution import SnippetRunner
from fitline.markup import Element, parse_fragment
from fitline.settings import ConfigError, Settings


class WidgetRenderer:
    def __init__(self, settings: Settings, snippets: SnippetRunner) -> None:
        self.settings, self.snippets = settings, snippets

    def add_widgets(self, root: Element) -> None:
        for element in root.xpath(".//figure[@data-widget] | .//div[@data-app]"):
            name = element.get("data-widget") or element.get("data-app")
            if widget := self.settings.options["widgets"].get(name):
                snippet = element.get("data-figure") or widget["snippet"]
                numbers = self.snippets.run(snippet).numbers if snippet else "{}"
                # More decimal places would only add to the weight of the page.
                values = json.loads(numbers, parse_float=lambda text: round(float(text), 5))
                inputs = {key: values[key] for key in widget["inputs"]}
                html = self._call_macro(name, json.dumps(inputs, separators=(",", ":")))
                element[0:0] = list(parse_fragment(html))

    def _call_macro(self, widget: str, inputs: str) -> str:
        template = self.settings.options["widget_template"]
        try:
            return str(getattr(self._macros, widget.replace("-", "_"))(inputs))
        except (AttributeError, TemplateError) as error:
            raise ConfigError(f"{template} cannot render the widget {widget}: {error}") from error

    @cached_property
    def _macros(self) -> object:
        loader = FileSystemLoader(self.settings.root)
        jinja = Environment(
            loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True
        )
        return jinja.get_template(self.settings.options["widget_template"]).module
