"""Self-contained HTML pages.

Galaxy distrusts the HTML of tools that are not on its allowlist. Older releases drop tags but keep
their text, so styles, scripts and data all travel in attributes. Newer ones show the source, so it
opens with the tables as text, in a comment.
"""

import base64
import gzip
import json
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from enzyclass import __version__
from enzyclass.report.plain import as_text

_TEMPLATES = Path(__file__).parent / "templates"


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _packed(content: bytes) -> str:
    return _base64(gzip.compress(content, compresslevel=1, mtime=0))


def _plotly() -> bytes:
    # Only its JavaScript is wanted, and importing the package is slow.
    spec = find_spec("plotly")
    assert spec is not None and spec.origin is not None
    return (Path(spec.origin).parent / "package_data" / "plotly.min.js").read_bytes()


def render(template: str, **values: Any) -> str:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template).render(values)


def write_page(path: Path, name: str, data: object | None, **values: Any) -> None:
    """Render `name`.html. Given `data`, the script `name`.js draws it."""
    interactive = data is not None and {
        "library": _packed(_plotly()),
        "data": _packed(json.dumps(data, separators=(",", ":")).encode()),
        "script": _base64(b"".join((_TEMPLATES / f"{n}.js").read_bytes() for n in ("page", name))),
    }
    style = _base64((_TEMPLATES / "page.css").read_bytes())
    page = render(
        f"{name}.html", version=__version__, style=style, interactive=interactive, **values
    )
    before, _, after = page.partition("-->")
    path.write_text(f"{before}{as_text(after)}\n\n-->{after}", "utf-8", errors="replace")
