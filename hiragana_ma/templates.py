"""HTML templates, in which every value is escaped."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import jinja2


def html_templates(package: str, folder: str, **filters: Callable[..., Any]) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(package, folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(filters, thousands="{:,}".format)
    return environment
