"""Golly's macrocell format: a quadtree, one node a line, the root last.

A few lines can describe an astronomical pattern, so every node is measured before any is drawn.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from fragata_server.games.life.formats.errors import refuse
from fragata_server.games.life.formats.lines import Lines
from fragata_server.games.life.formats.notes import read_comment
from fragata_server.games.life.formats.plane_sketch import PlaneSketch
from fragata_server.games.life.formats.sketch import Box, Sketch, around, bits_of
from fragata_server.games.life.plane import Pattern
from fragata_server.games.life.plane import tree as trees
from fragata_server.games.life.plane.tree import LEAF_LEVEL, SIDE
from fragata_shared.text import excerpt

MAX_LEVELS = 200
MAX_NODES = 250_000
_TILE_LEVEL = 7
#: Golly starts the root's south-east quarter in this row, and in column 0.
_MIDDLE_ROW = 1
_NODE_BYTES = 600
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
    most = max(MAX_NODES, sketch.memory // _NODE_BYTES if isinstance(sketch, PlaneSketch) else 0)
    for number, line in lines:
        text = line.lstrip()
        if text.startswith("#R"):
            sketch.set_rule(text[2:], number)
        elif text.startswith("#FRAMES"):
            refuse("file_format", format="Golly timeline")
        elif text.startswith("#"):
            read_comment(number, text, sketch)
        elif text:
            node = _parse(text, number, nodes, most)
            if node.box:
                sketch.check(*node.box[2:], number)
            nodes.append(node)
            last = number
    if isinstance(sketch, PlaneSketch) and nodes[-1].level > LEAF_LEVEL:
        sketch.tree, sketch.position = _tree(nodes), (_MIDDLE_ROW, 0)
    elif len(nodes) > 1:
        half = 1 << nodes[-1].level - 1
        sketch.position = _MIDDLE_ROW - half, -half
        _draw(nodes, sketch, last)


def _parse(text: str, number: int, nodes: list[_Node], most: int) -> _Node:
    level, *children = map(int, text.split()) if _BRANCH.fullmatch(text) else [0]
    if level > MAX_LEVELS or len(nodes) > most:
        refuse("file_tree", line=number, levels=MAX_LEVELS, nodes=most)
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


def _tiles(nodes: list[_Node]) -> Callable[[int, int], list[int]]:
    """Gives the rows of a node, by its number and level."""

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

    return tile


def _draw(nodes: list[_Node], sketch: Sketch, line: int) -> None:
    tile = _tiles(nodes)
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


def _tree(nodes: list[_Node]) -> Pattern:
    """With the root's middle at (0, 0), and without listing its cells."""
    root, tile = nodes[-1], _tiles(nodes)
    leaves: list[list[int]] = [[0] * SIDE]
    branches: list[list[list[int]]] = [[[0] * 4] for _ in range(root.level - LEAF_LEVEL)]
    numbers = [0] * len(nodes)
    for index, node in enumerate(nodes):
        if node.box and LEAF_LEVEL <= node.level <= root.level:
            table = branches[node.level - LEAF_LEVEL - 1] if node.level > LEAF_LEVEL else leaves
            numbers[index] = len(table)
            table.append(tile(index, LEAF_LEVEL) if table is leaves else [numbers[n] for n in node.children])
    tables = [np.array(table, np.int32) for table in branches]
    return Pattern(trees.gather(np.array(leaves, np.uint32), tables, numbers[-1]))


def pieces(pattern: Pattern, rule: str) -> Iterator[str]:
    """A file that Golly opens with every cell where it is here."""
    yield f"[M2] (Fragata)\n#R {rule}\n"
    if not pattern.population:
        yield "$\n4 0 0 0 1\n"
        return
    tree = pattern.moved(-_MIDDLE_ROW, 0).tree
    # A leaf of the file is 8 x 8: a byte from each of eight rows. These are listed quarter by quarter.
    parts = tree.leaves.astype("<u4").view(np.uint8).reshape(-1, 2, 2, 8, 2, 2).transpose(0, 1, 4, 2, 5, 3)
    eights, numbers = np.unique(np.ascontiguousarray(parts).view("<u8").ravel(), return_inverse=True)
    spelt = [f"{bits:08b}"[::-1].rstrip("0").replace("0", ".").replace("1", "*") + "$" for bits in range(256)]
    for eight in eights[1:].tolist():
        yield "".join(spelt[bits] for bits in eight.to_bytes(8, "little").rstrip(b"\0")) + "\n"
    count = len(eights) - 1
    for level in range(4, tree.level + 1):
        quarters = numbers[tree.branches[level - LEAF_LEVEL - 1]] if level > LEAF_LEVEL else numbers
        rows, places = trees.distinct(quarters.reshape(-1, 4))
        yield from (f"{level} {nw} {ne} {sw} {se}\n" for nw, ne, sw, se in rows[1:].tolist())
        numbers, count = np.where(places, places + count, 0), count + len(rows) - 1
