"""A held key, a stray Escape and a busy server do no lasting harm."""

from fragata_client.terminal import Play
from fragata_server.net.limits import Rate
from fragata_server.rooms.failures import over_limit
from tests.terminal.pilot import terminal

HELD = (0.5, *[0.03] * 8)


async def test_a_held_enter_sends_one_turn_and_a_held_order_repeats(local):
    async with terminal(local, Play("frigates", {"opponent": "cadet"})) as screen:
        await screen.shows("Shipyard")
        await screen.press("enter")
        await screen.shows("Your turn")
        await screen.strike("w", 0.03)
        await screen.strike("enter", *HELD)
        await screen.shows("Your turn")
        view = screen.app.screen.room.state.view
        assert list(view["last"]["west"]["orders"]) == ["forward", "forward"]


async def test_a_held_enter_goes_one_screen_on(local):
    async with terminal(local) as screen:
        await screen.strike("enter", *HELD)
        assert type(screen.app.screen).__name__ == "NewGameScreen"


async def test_the_first_escape_keeps_what_was_typed(local):
    async with terminal(local) as screen:
        await screen.highlight("another server")
        await screen.press("enter", *"aula")
        await screen.strike("escape", *HELD)
        await screen.shows("Press Esc again")
        assert screen.app.focused.value == "aula"
        await screen.press("escape")
        assert type(screen.app.screen).__name__ == "MenuScreen"


async def test_a_move_refused_as_too_busy_is_told_and_not_sent_again(local, monkeypatch):
    asked = []

    def busy(_rate, player, _count):
        asked.append(player)
        raise over_limit("unavailable", "solver_queue", 0)

    async with terminal(local, Play("frigates", {"opponent": "cadet"})) as screen:
        await screen.shows("Shipyard")
        monkeypatch.setattr(Rate, "spend", busy)
        await screen.press("enter")
        await screen.shows("too busy")
        assert len(asked) == 1


async def test_lifes_step_repeats_unless_its_key_was_first_an_answer(local):
    async with terminal(local, Play("life", {})) as screen:
        await screen.shows("Generation")
        room = screen.app.screen.room
        await screen.press("k")
        await screen.strike("n", *HELD)
        assert room.state.view["generation"] == 0
        await screen.strike("n", 0.5, 0.03)
        assert room.state.view["generation"] == 3
