from tests.terminal.pilot import terminal


async def test_a_puzzle_is_failed_tried_again_and_solved_with_hints(local):
    async with terminal(local) as screen:
        await screen.highlight("Frigates puzzles")
        await screen.press("enter")
        await screen.shows("0 of 30 solved")
        await screen.highlight("2. Dead ahead")
        await screen.press("enter")
        await screen.shows("Sink her this turn")
        await screen.press("f")
        await screen.shows("guns fire sideways")
        await screen.press("up", "enter")
        await screen.shows("Not that way")
        await screen.press("enter", "g")
        await screen.shows("End this turn on E7")
        await screen.press("g", "enter")
        await screen.shows("1 of 30 solved")
        await screen.press("enter")
        await screen.shows("3. Alongside")
        await screen.press("e")
        await screen.shows("░×░")
        await screen.press("escape")
        await screen.shows("✓ 2. Dead ahead")
