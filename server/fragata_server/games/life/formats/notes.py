"""What a file says in words: its comments and titles, which may name the pattern or give its rule."""

import re

from fragata_server.games.life.formats.errors import refuse
from fragata_server.games.life.formats.sketch import Sketch
from fragata_shared.text import excerpt

MAX_NAME = 80
MAX_COMMENTS, MAX_COMMENT = 40, 200

_RULE_COMMENT = re.compile(r"(?:#r\s|[#!]\s*+(?i:rule|regla)\s*+[=:])\s*+(.+)|#R\s++([BbSs\d]*+/\S*+)$")
_POSITION = re.compile(r"#CXRLE.*?Pos\s*=\s*(-?[0-9]{1,30})\s*,\s*(-?[0-9]{1,30})")
_NAME = re.compile(r"#N\s|(?:!|#[CD]?)\s*+(?i:name|nombre)\s*+:")
#: Lines that are for programs.
_DIRECTIVE = re.compile(r"#(?:CXRLE|Life\s*+1|[PRG](?:\s|[-0-9]|$)|N$|C\s*+\[\[)", re.IGNORECASE)
_MARK = re.compile(r"#[CcDO](?:\s|$)|[#!]++|")

_LABEL = r"(?:rules?|reglas?)\b"
_SPELLED = r"(?:b\d*+ ?/ ?s\d*+|s\d*+ ?/ ?b\d*+|b\d++_?s\d++|b\d[-\w]*+/s)[-\w/]*+(?::[a-z]\d[\d,*+-]*+)?"
# Other rules' names, such as Maze and Replicator, are as likely to be the pattern's.
_NAMED = r"high ?life|day ?(?:&|and) ?night"
_LABELLED = re.compile(rf"{_LABEL} ?[=:,;][ ,;]*+(.+)|{_LABEL} (\d*+/\d*+)$", re.IGNORECASE)
_NUMBERS = re.compile(rf"(\b{_LABEL}[ =:]*+)?(?<![\w/])([0-8]++)/([0-8]++)(?![\w/])", re.IGNORECASE)
_MENTIONED = re.compile(rf"\b(?:{_SPELLED}|(?:{_NAMED})\b)", re.IGNORECASE)
_ONLY_RULE = re.compile(rf"(?:{_LABEL}[ =:]*+)?({_SPELLED})", re.IGNORECASE)
#: Only a plain one: any other would be refused before the header that may follow is read.
_IN_A_NAME = re.compile(r"(?:^|[ (])(b[1-8]++/s[0-8]*+)\)?$", re.IGNORECASE)
_RULE_OR_DATE = re.compile(r"(?=.{4})0?1?2?3?4?5?6?7?8?/1?2?3?4?5?6?7?8?")


def read_comment(number: int, text: str, sketch: Sketch) -> None:
    """A line that starts with `#` or `!`."""
    text = text[: 2 * MAX_COMMENT].strip()
    if found := _RULE_COMMENT.match(text):
        sketch.set_rule(found[1] or found[2], number)
    elif found := _POSITION.match(text):
        sketch.position = int(found[2]), int(found[1])
    elif (not sketch.name or sketch.titled) and (found := _NAME.match(text)):
        keep(sketch.name, sketch)
        sketch.titled = False
        sketch.name = excerpt(text[found.end() :].strip(), MAX_NAME)
        if sketch.rule is None and (found := _IN_A_NAME.search(sketch.name)):  # a header's will replace it
            sketch.set_rule(found[1], number)
    elif not _DIRECTIVE.match(text):
        read_remark(number, _MARK.sub("", text, count=1), sketch)


def read_remark(number: int, words: str, sketch: Sketch) -> None:
    """A sentence may speak of any rule. Only one that stands alone is the pattern's own."""
    if sketch.rule is None and (found := _ONLY_RULE.fullmatch(words[:MAX_COMMENT].strip())):
        sketch.set_rule(found[1], number)
    keep(words, sketch)


def read_title(number: int, text: str, sketch: Sketch, *, rule_follows: bool = False) -> None:
    """A line of words above the cells, with no mark of a comment."""
    text = excerpt(text.replace('"', "").strip(",;\t "), MAX_COMMENT)
    labelled = _LABELLED.match(text)
    if not rule_follows:
        if found := _MENTIONED.search(text):
            sketch.set_rule(found[0].rstrip(","), number)
        elif labelled:
            sketch.set_rule(labelled[1] or labelled[2], number)
        elif (found := _NUMBERS.search(text)) and found[1]:
            sketch.set_rule(f"{found[2]}/{found[3]}", number)
        elif _RULE_OR_DATE.fullmatch(text) or (found and _is_no_date(found[2], found[3])):
            refuse("file_title", line=number, text=text)
    if sketch.name or labelled or len(text) > MAX_NAME or not re.search(r"[^\W\d_]{3}", text):
        keep(text, sketch)
    else:
        sketch.name, sketch.titled = text, True


def _is_no_date(first: str, second: str) -> bool:
    """Whether these could be a rule, such as 23/36, and not a day with its month."""
    return bool(_RULE_OR_DATE.fullmatch(f"{first}/{second}")) and min(int(first), int(second)) > 12


def keep(text: str, sketch: Sketch) -> None:
    """As a comment. An ellipsis stands for those past the limit."""
    if len(sketch.comments) <= MAX_COMMENTS and (line := excerpt(text.strip(), MAX_COMMENT)):
        sketch.comments.append(line if len(sketch.comments) < MAX_COMMENTS else "…")
