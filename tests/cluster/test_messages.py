"""`released_messages.json` holds one of each message between nodes, as the first release encoded it."""

import json
from pathlib import Path

import pytest

from fragata_server.cluster.messages import Batch, Snapshot, Welcome
from fragata_server.net.node_commands import NodeCommand
from fragata_shared.codec import MSGPACK

RELEASED = json.loads(Path(__file__).with_name("released_messages.json").read_bytes())
SHAPES = {"batch": Batch, "snapshot": Snapshot, "welcome": Welcome, "node_commands": list[NodeCommand]}


@pytest.mark.parametrize("name", RELEASED)
def test_a_node_reads_and_writes_what_a_node_of_the_release_does(name):
    data = bytes.fromhex(RELEASED[name])
    again = MSGPACK.encode(MSGPACK.decode(data, SHAPES[name]))
    assert MSGPACK.decode(again, object) == MSGPACK.decode(data, object)
