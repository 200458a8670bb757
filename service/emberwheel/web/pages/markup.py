"""Builds HTML in which every string is text, unless `tag` made it."""

from collections.abc import Iterable
from html import escape
from typing import TypeAlias

from emberwheel.base.text import one_line

_VOID = ("meta",)


class Html(str):
    """Markup, as opposed to text."""


Child: TypeAlias = "str | Iterable[Child] | None"


def join(*children: Child) -> Html:
    return Html("".join(map(_written, children)))


def tag(selector: str, /, *children: Child, **attributes: str) -> Html:
    """`tag("p.note", "Hello", aria_live="polite")`."""
    name, *classes = selector.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    written = "".join(f' {key.replace("_", "-")}="{_text(v)}"' for key, v in attributes.items())
    rest = "" if name in _VOID else f"{join(*children)}</{name}>"
    return Html(f"<{name}{written}>{rest}")


def _written(child: Child) -> str:
    if child is None:
        return ""
    if isinstance(child, str):
        return child if isinstance(child, Html) else _text(child)
    return join(*child)


def _text(text: str) -> str:
    # A direction override in a name could otherwise reverse the words that follow it.
    return escape(one_line(text))
