"""Takes off what a chat, a forum or an email puts around pasted text."""

import re

_QUOTED = re.compile(r"\A[ \t]*+(?:> ?)++")
_MARKUP = re.compile(
    r"`{3,}+|\A[ \t]*+(?:~{3,}+|`++)|`{1,2}\Z|\[/?(?:code|quote|pre)(?:=[^\]]{0,100})?\]", re.IGNORECASE
)
_AFTER_FENCE = re.compile(r"[ \t]*+(?:`{3,}+|~{3,}+) ?([A-Za-z][\w+-]*+)\s*+")
#: What a fence may be labelled with. Any other word beside one is the first word of the text.
_LANGUAGES = frozenset(
    {"text", "txt", "plain", "plaintext", "none", "csv", "tsv", "md", "markdown", "yaml", "ini", "json"}
    | {"rle", "cells", "lif", "mc", "golly", "bash", "sh", "console", "py", "js"}
)


def unwrapped(line: str, *, any_label: bool = False) -> str:
    """One line without code fences, `[code]` tags or the `> ` of a quotation. What stood beside them stays.

    `any_label` is for a format in which a lone word means nothing, so that one after a fence is its label.
    """
    if not ("`" in line or ">" in line or "[" in line or "~" in line):
        return line
    line = _QUOTED.sub("", line)
    if (label := _AFTER_FENCE.fullmatch(line)) and (any_label or label[1].lower() in _LANGUAGES):
        return ""
    return _MARKUP.sub("", line)
