from fragata_server.rooms.failures import Uncertain


async def reads(peer, *texts):
    while [line["text"] for line in (await peer.next("chat"))["lines"]] != list(texts):
        pass


async def test_a_duels_players_hear_the_watchers_only_once_it_is_over(wire):
    code, west, east = await wire.seated()
    watcher = await wire.join(code, await wire.player("Cruz"))
    await watcher.do("chat", text="fire \x1b[31m\u202enow")
    await west.do("chat", text="good luck")
    await reads(east, "good luck")
    await reads(await wire.join(code), "fire [31mnow", "good luck")
    assert "now" not in str(east.seen + west.seen)
    await west.do("resign")
    await reads(east, "fire [31mnow", "good luck")


async def test_a_line_is_stored_once_and_outlives_a_restart(start_still):
    async with start_still() as (_, wire):
        code, west, _ = await wire.seated()
        await west.do("chat", id="x", text="hola")
    async with start_still() as (_, wire):
        await (await wire.join(code, west.token)).do("chat", id="x", text="hola")
        [line] = (await (await wire.join(code)).next("chat"))["lines"]
        assert (line["name"], line["seat"], line["text"]) == ("Ana", "west", "hola")


async def test_chat_is_off_in_a_classroom_game_until_the_owner_turns_it_on(wire):
    _, owner, pupil = await wire.seated("hangman", party="together")
    assert await pupil.refused("chat", text="hi") == ("illegal_move", "chat_off")
    assert (await owner.do("configure", chat=True))["chat"]
    assert await pupil.refused("chat", text="a" * 301) == ("bad_message", "bad_line")
    await pupil.do("chat", text="hi")
    await reads(owner, "hi")
    await owner.do("configure", chat=False)
    await reads(pupil)


async def test_the_host_can_turn_chat_off_everywhere(start_still):
    async with start_still(chat="off") as (_, wire):
        _, owner, _ = await wire.seated()
        await owner.do("configure", chat=True)
        assert await owner.refused("chat", text="hi") == ("illegal_move", "chat_off")


async def test_a_line_in_doubt_gets_no_error_and_its_resend_is_said_once(server, wire, monkeypatch):
    code, west, _ = await wire.seated()
    say = server.services.log.say

    async def doubtful(*args):
        await say(*args)
        raise Uncertain

    monkeypatch.setattr(server.services.log, "say", doubtful)
    assert await west.ask("chat", id="x", text="hola") == {"type": "close", "code": 1011}
    west = await wire.join(code, west.token)
    assert [line["text"] for line in (await west.next("chat"))["lines"]] == ["hola"]
    assert (await west.ask("chat", id="x", text="hola"))["type"] == "ok"
