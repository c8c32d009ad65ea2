"""What is filled in for a server of the first release is what today's server would have said."""

import pytest
from msgspec.structs import replace

from fragata_client import Client
from fragata_client.older_servers import completed

#: A server that sends no `can` does not have these.
NEWER_COMMANDS = {"skip", "end"}


@pytest.mark.parametrize(
    ("game", "options"), [("frigates", {}), ("life", {}), ("hangman", {}), ("hangman", {"party": "together"})]
)
async def test_kind_and_can_follow_from_the_rest_of_a_state(server, game, options):
    ana, ben = await Client.login(server.url, "Ana"), await Client.login(server.url, "Ben")
    code = (await ana.create_room(game, options)).code
    async with ana.join(code) as owner, ben.join(code) as guest:
        steps = [(owner, "sit"), (guest, "sit"), (owner, "start"), (guest, "resign"), (owner, "resign")]
        for room, command in [(owner, ""), *steps]:
            if command in room.state.can:
                await room.command(command)
            for each in (owner, guest):
                state = await each.until(lambda seen, seq=room.state.seq: seen.seq >= seq)
                filled = completed(replace(state, kind="", can=[]))
                assert (filled.kind, set(filled.can)) == (state.kind, set(state.can) - NEWER_COMMANDS)
