"""Golly's macrocell format: a quadtree, one node a line, the root last.

A few lines can describe an astronomical pattern, so every node is measured before any is drawn.
"""

import re
from functools import lru_cache, reduce
from typing import NamedTuple

from fragata_server.games.life.formats.errors import refuse
from fragata_server.games.life.formats.lines import Lines
from fragata_server.games.life.formats.sketch import Box, Sketch, around, bits_of
from fragata_shared.text import excerpt

MAX_LEVELS = 200
MAX_NODES = 250_000
_TILE_LEVEL = 7
_LEAF = re.compile(r"(?:[.*]{0,8}\$){0,8}[.*]{0,8}")
_BRANCH = re.compile(r"[0-9]{1,9}(?:\s++[0-9]{1,9}){4}")
_QUARTERS = ((0, 0), (0, 1), (1, 0), (1, 1))


class _Node(NamedTuple):
    level: int
    box: Box | None
    #: A leaf has its rows as bits, and a branch its four children by number, where 0 is empty.
    rows: bytes = b""
    children: tuple[int, ...] = ()


def read(lines: Lines, sketch: Sketch) -> None:
    nodes = [_Node(0, None)]
    for number, line in lines:
        text = line.lstrip()
        if text.startswith("#R"):
            sketch.set_rule(text[2:], number)
        elif text.startswith("#FRAMES"):
            refuse("file_format", format="Golly timeline")
        elif text and not text.startswith("#"):
            node = _parse(text, number, nodes)
            if node.box:
                sketch.check(*node.box[2:], number)
            nodes.append(node)
            last = number
    if len(nodes) > 1:
        _draw(nodes, sketch, last)


def _parse(text: str, number: int, nodes: list[_Node]) -> _Node:
    level, *children = map(int, text.split()) if _BRANCH.fullmatch(text) else [0]
    if level > MAX_LEVELS or len(nodes) > MAX_NODES:
        refuse("file_tree", line=number, levels=MAX_LEVELS, nodes=MAX_NODES)
    if _LEAF.fullmatch(text) and len(rows := text.removesuffix("$").split("$")) <= 8:
        return _leaf(3, [bits_of(row, "*") for row in rows])
    if level == 1:
        if max(children) > 1:
            refuse("file_states", line=number, text=str(max(children)))
        return _leaf(1, [children[0] | children[1] << 1, children[2] | children[3] << 1])
    if not level or any(n and (n >= len(nodes) or nodes[n].level != level - 1) for n in children):
        refuse("file_line", line=number, text=excerpt(text), format="macrocell")
    half = 1 << level - 1
    boxes = [
        (box[0] + down * half, box[1] + across * half, box[2], box[3])
        for child, (down, across) in zip(children, _QUARTERS, strict=True)
        if (box := nodes[child].box)
    ]
    return _Node(level, reduce(around, boxes) if boxes else None, children=tuple(children))


def _leaf(level: int, rows: list[int]) -> _Node:
    used = [row for row, bits in enumerate(rows) if bits]
    if not used:
        return _Node(level, None)
    columns = reduce(int.__or__, rows)
    left = (columns & -columns).bit_length() - 1
    box = (used[0], left, used[-1] + 1 - used[0], columns.bit_length() - left)
    return _Node(level, box, bytes(rows).ljust(1 << level, b"\0"))


def _draw(nodes: list[_Node], sketch: Sketch, line: int) -> None:
    @lru_cache(maxsize=2048)
    def tile(index: int, level: int) -> list[int]:
        node = nodes[index]
        if not node.box:
            return [0] * (1 << level)
        if node.rows:
            return list(node.rows)
        nw, ne, sw, se = (tile(child, level - 1) for child in node.children)
        half = 1 << level - 1
        return [west | east << half for west, east in zip(nw + sw, ne + se, strict=True)]

    waiting = [(len(nodes) - 1, 0, 0)]
    while waiting:
        index, top, left = waiting.pop()
        node = nodes[index]
        if node.box and node.level <= _TILE_LEVEL:
            for row, bits in enumerate(tile(index, node.level), top):
                sketch.add(row, left, bits, line)
        elif node.box:
            half = 1 << node.level - 1
            for child, (down, across) in zip(node.children, _QUARTERS, strict=True):
                waiting.append((child, top + down * half, left + across * half))
