"""A game whose setup is drawn at random, on a server."""

from fragata_game import Plugin
from tests.support import cards

GAMES = {"cards": cards.PLUGIN}


async def test_a_rematch_is_dealt_anew(start_still):
    async with start_still(GAMES) as (_, wire):
        _, ana, ben = await wire.seated("cards")
        for command, fields in (("move", {"move": {}}), ("rematch", {})):
            await ana.do(command, **fields)
            await ben.do(command, **fields)
        before = await ana.until(lambda state: state.get("next"))
        again = await wire.join(before["next"], ana.token)
        assert again.state["view"]["card"] not in (None, before["view"]["card"])


async def test_a_quick_match_pairs_by_options_and_then_deals(start_still):
    async with start_still(GAMES) as (_, wire):
        ana, ben = await wire.player("Ana"), await wire.player("Ben")
        code = (await wire.call("POST", "/api/quick", ana, json={"game": "cards"}))[1]["code"]
        first = await wire.join(code, ana)
        assert [each["options"] for each in (await wire.get("/api/quick"))["waiting"]] == [{"computer": None}]
        assert (await wire.call("POST", "/api/quick", ben, json={"game": "cards"}))[1]["code"] == code
        assert (await first.until(lambda state: state["status"] == "playing"))["view"]["card"] is not None


async def test_about_keeps_the_order_of_choices_and_offers_the_computer(start_still):
    async with start_still(GAMES) as (_, wire):
        about = await wire.get("/api/games/cards/about")
        assert about["options"][0]["choices"] == ["easy", "medium", "hard"]
        assert about["computer"] == {"computer": "medium"}


async def test_a_setup_that_could_not_be_read_back_makes_no_room(start_still):
    class Misdealt(cards.Cards):
        def setup(self, options, chance):
            return cards.Deal(options, {"a": "ace"})

    async with start_still({"cards": Plugin(Misdealt)}) as (_, wire):
        ana = await wire.player("Ana")
        assert (await wire.call("POST", "/api/rooms", ana, json={"game": "cards"}))[0] == 500
