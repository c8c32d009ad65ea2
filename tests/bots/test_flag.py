from fragata_client import Client
from fragata_client.locales import Translator
from fragata_client.terminal.wording import occupant_name


async def test_a_bot_shows_as_one_everywhere_and_is_not_the_person_of_its_name(server):
    ana, bot = await Client.login(server.url, "Ana"), await Client.login(server.url, "Ana", bot=True)
    assert (await Client.login(server.url, "Ana", bot=True)).token == bot.token != ana.token
    assert [(await each.me()).bot for each in (ana, bot)] == [False, True]
    await bot.rename("Rayo")

    code = (await ana.create_room("frigates", listed=True)).code
    async with ana.join(code) as hers, bot.join(code) as its:
        await hers.sit()
        seats = (await its.sit()).seats
        assert [occupant_name(Translator("es"), each) for each in seats.values()] == ["Ana", "Rayo (bot)"]
        assert (await ana.rooms()).rooms[0].seats == seats

    code = (await ana.create_tournament("frigates", "round-robin", rated=True)).code
    for each in (ana, bot):
        await each.enter_tournament(code)
    standings = (await ana.start_tournament(code)).standings
    assert {each.name: each.bot for each in standings} == {"Ana": False, "Rayo": True}
    async with ana.follow(code) as live:
        code = (await live.until(lambda state: state.your_game)).your_game
    async with ana.join(code) as hers, bot.join(code) as its:
        assert its.state.seats[its.state.you].bot
        for room in (hers, its):
            await room.move({"build": {"actions": 6, "armour": 1, "power": 4, "range": 4}})
        await hers.resign()
    assert (await bot.me()).ratings["frigates"].games == 1
    assert [each.name for each in await ana.leaderboard("frigates")] == ["Ana"]
