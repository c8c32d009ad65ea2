"""The inner loops of HashLife.

Nodes and leaves are found through `slots`, an open hash table. A slot has the top half of a hash, which
also says where it belongs, over the number of a node or leaf.
"""

import numpy as np

from fragata_server.games.life.board import Words
from fragata_server.games.life.jit import compiled, helper
from fragata_server.games.life.plane.hashlife import BLOCK_LEVEL, RESULT, SHORT_POWER, SHORT_RESULT, UNKNOWN
from fragata_server.games.life.plane.kernels import block
from fragata_server.games.life.plane.kernels.block import (
    BLOCK_WORK,
    GENERATION_WORK,
    LEAVES,
    NODES,
    WORK,
    Counts,
    Word,
    step_block,
)
from fragata_server.games.life.plane.tree import FOUR, NINE, Leaves, Numbers

_HALF = Word(32)
_JOIN_WORK = 25
#: A frame of HashLife's stack has a node's sixteen parts, the results of nine squares and then of four, the
#: node, and its stage. Each of the 14 stages joins four of those.
_NODE, _STAGE, FRAME = 29, 30, 31
_PARTS = np.concatenate([NINE, 16 + FOUR, [[25, 26, 27, 28]]])
#: The multipliers of the hash.
_ODD = np.random.PCG64(1).random_raw(32) | Word(1)


@helper
def _home(slots: Words, tag: Word) -> Word:
    return tag * Word(len(slots)) >> _HALF


@helper
def _join(nodes: Numbers, slots: Words, counts: Counts, nw: int, ne: int, sw: int, se: int) -> int:
    if not nw | ne | sw | se:
        return 0
    tag = (Word(nw) * _ODD[0] + Word(ne) * _ODD[1] + Word(sw) * _ODD[2] + Word(se) * _ODD[3]) >> _HALF
    at = _home(slots, tag)
    while slots[at]:
        found = np.int32(slots[at])
        if slots[at] >> _HALF == tag and found > 0:
            n = Word(found)
            if (nodes[n, 0] == nw) & (nodes[n, 1] == ne) & (nodes[n, 2] == sw) & (nodes[n, 3] == se):
                return found  # type: ignore[return-value]
        at = (at + Word(1)) & Word(len(slots) - 1)
    n = Word(counts[NODES])
    counts[NODES] += 1
    nodes[n, 0], nodes[n, 1], nodes[n, 2], nodes[n, 3] = nw, ne, sw, se
    nodes[n, RESULT] = nodes[n, SHORT_POWER] = UNKNOWN
    slots[at] = tag << _HALF | n
    return np.int64(n)  # type: ignore[return-value]


@helper
def _keep_leaf(leaves: Leaves, slots: Words, counts: Counts) -> int:
    """The number of the leaf that has just been written after the last, which may be an earlier one's."""
    new, mixed = Word(counts[LEAVES]), Word(0)
    for row in range(32):
        mixed += Word(leaves[new, row]) * _ODD[row]
    life = np.uint32(0)
    for row in range(32):
        life |= leaves[new, row]
    if not life:
        return 0
    tag = mixed >> _HALF
    at = _home(slots, tag)
    while slots[at]:
        found = np.int32(slots[at])
        if slots[at] >> _HALF == tag and found < 0:
            difference = np.uint32(0)
            for row in range(32):
                difference |= leaves[new, row] ^ leaves[Word(-found), row]
            if not difference:
                return found  # type: ignore[return-value]
        at = (at + Word(1)) & Word(len(slots) - 1)
    counts[LEAVES] += 1
    slots[at] = tag << _HALF | Word(np.uint32(-np.int64(new)))
    return -np.int64(new)  # type: ignore[return-value]


@compiled("void(i4[:, ::1], u4[:, ::1], u8[::1], i8[::1], i4[:, ::1], i4[::1])", includes=block)
def intern(
    nodes: Numbers, leaves: Leaves, slots: Words, counts: Counts, rows: Numbers, numbers: Numbers
) -> None:
    """Gives each row, which is a node's quarters or a leaf, its number. There must be room for all."""
    for n in range(len(rows)):
        if rows.shape[1] == 4:
            numbers[n] = _join(nodes, slots, counts, rows[n, 0], rows[n, 1], rows[n, 2], rows[n, 3])
        else:
            for row in range(32):
                leaves[counts[LEAVES], row] = rows[n, row]
            numbers[n] = _keep_leaf(leaves, slots, counts)


@compiled("void(u8[::1], u8[::1])")
def rehash(old: Words, slots: Words) -> None:
    for slot in old:
        if slot:
            at = _home(slots, slot >> _HALF)
            while slots[at]:
                at = (at + Word(1)) & Word(len(slots) - 1)
            slots[at] = slot


@compiled("i8(i4[:, ::1], u4[:, ::1], u8[::1], i8[::1], i4[:, ::1], i8, i8, i8, i8, i8, i8)", includes=block)
def result(
    nodes: Numbers,
    leaves: Leaves,
    slots: Words,
    counts: Counts,
    stack: Numbers,
    root: int,
    top: int,
    power: int,
    birth: int,
    survive: int,
    most: int,
) -> int:
    """The result of a root of level `top`, depth first, or UNKNOWN once it has worked out `most` nodes.

    Each of those adds at most 18 nodes and 13 leaves. Another call finds its way back by the results so far.
    """
    level, node, entering = Word(top), root, True
    while True:
        if entering:
            for quarter in range(4):
                for part in range(4):
                    stack[level, quarter * 4 + part] = nodes[Word(nodes[Word(node), quarter]), part]
            stack[level, _NODE], stack[level, _STAGE], entering = node, 0, False
        stage, short = Word(stack[level, _STAGE]), power < np.int64(level) - 2
        nw, ne = stack[level, Word(_PARTS[stage, 0])], stack[level, Word(_PARTS[stage, 1])]
        sw, se = stack[level, Word(_PARTS[stage, 2])], stack[level, Word(_PARTS[stage, 3])]
        # A short jump has gone all the way with the nine, and only takes the middles of the four.
        waits, lowest = short and 9 <= stage < 13, level == BLOCK_LEVEL + 1
        if waits and not lowest:
            nw, ne, sw, se = nodes[nw, 3], nodes[ne, 2], nodes[sw, 1], nodes[se, 0]
        # The four corners among the nine are the node's own quarters.
        if stage < 9 and (0b101000101 >> stage) & 1:
            node = nodes[Word(stack[level, _NODE]), (stage + Word(1)) // Word(3)]
        else:
            node = _join(nodes, slots, counts, nw, ne, sw, se)
        found = node
        if stage == 13:
            node = stack[level, _NODE]
            nodes[node, SHORT_RESULT if short else RESULT] = found
            if short:
                nodes[node, SHORT_POWER] = power
            counts[WORK] += 10 * _JOIN_WORK
            if level == Word(top):
                return found
            most -= 1
            if most <= 0:
                return UNKNOWN
            level += Word(1)
            stage = Word(stack[level, _STAGE])
        elif node and (lowest or not waits):
            brief = power < np.int64(level) - 3
            found = nodes[Word(node), RESULT]
            if brief:
                found = nodes[node, SHORT_RESULT] if nodes[node, SHORT_POWER] == power else UNKNOWN
            if not lowest and found == UNKNOWN:
                level, entering = level - Word(1), True
                continue
            if waits or found == UNKNOWN:
                generations = 0 if waits else 1 << min(power, 4)
                numbers = -np.int64(nw), -np.int64(ne), -np.int64(sw), -np.int64(se), counts[LEAVES]
                step_block(leaves, numbers, (generations, birth, survive))
                found = _keep_leaf(leaves, slots, counts)
                counts[WORK] += 3 * BLOCK_WORK + generations * GENERATION_WORK
                if not waits:
                    nodes[Word(node), SHORT_RESULT if brief else RESULT] = found
                    if brief:
                        nodes[node, SHORT_POWER] = power
        stack[level, Word(16) + stage], stack[level, _STAGE] = found, stage + Word(1)
