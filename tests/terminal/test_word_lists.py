"""A teacher's own list in the terminal, from its preview to the next lesson."""

from tests.terminal.pilot import terminal

SHEET = "Front;Back\nfoot;Fuß\nrobot;R2D2\n"


async def test_a_list_is_previewed_played_with_its_clue_and_kept(local, tmp_path):
    (tmp_path / "week.csv").write_text(SHEET, encoding="utf-8")
    async with terminal(local) as screen:
        await screen.highlight("Hangman")
        await screen.press("enter", *["down"] * 4)
        await screen.shows("10 errors, common words")
        screen.app.focused.value = str(tmp_path / "week.csv")
        await screen.shows("Easy: 10 errors  ")
        await screen.press("enter")
        await screen.shows("front · foot · robot")
        await screen.press("right")
        await screen.shows("2 words")
        await screen.press("down", "right")
        await screen.shows("Line 3: “R2D2” has “2”")
        await screen.press("down", "right")
        await screen.shows("fuß  foot")
        await screen.press("enter")
        await screen.shows("Clue: foot")
        await screen.press("ß")
        await screen.shows("_ _ ß")
        assert "[ß]" in screen.text
        assert "English" not in screen.text
    (tmp_path / "week.csv").unlink()
    async with terminal(local) as screen:
        await screen.highlight("Hangman")
        await screen.press("enter", *["down"] * 5, "right")
        await screen.shows("week.csv (1)")
        await screen.press("enter")
        await screen.shows("fuß  foot")
        await screen.press("escape")
        await screen.shows("week.csv (1)")
        await screen.press("delete", "right")
        await screen.shows("◄ None ►")
