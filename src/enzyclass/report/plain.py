"""A page's headings, paragraphs and tables as text, for where its source is all that is shown."""

import html
import re
from itertools import zip_longest

_BLOCKS = re.compile(r"<(h\d|p|table)\b[^>]*>(.*?)</\1>", re.DOTALL)
_ROWS = re.compile(r"<tr>(.*?)</tr>", re.DOTALL)
_CELLS = re.compile(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", re.DOTALL)
_MARKUP = re.compile(r"<svg.*?</svg>|<[^>]*>", re.DOTALL)
_WIDEST_COLUMN = 40


def as_text(page: str) -> str:
    """Of our own markup. `<` and `>` stay escaped, so the text is safe inside a comment."""
    blocks = (_table(own) if tag == "table" else _text(own) for tag, own in _BLOCKS.findall(page))
    return "\n\n".join(filter(None, blocks))


def _text(markup: str) -> str:
    return html.escape(" ".join(html.unescape(_MARKUP.sub("", markup)).split()), quote=False)


def _table(markup: str) -> str:
    rows = [[_text(cell) for cell in _CELLS.findall(row)] for row in _ROWS.findall(markup)]
    columns = zip_longest(*rows, fillvalue="")
    widths = [min(max(map(len, column)), _WIDEST_COLUMN) for column in columns]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
