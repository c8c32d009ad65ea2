"""What a new version of Textual could break without notice."""

import re
from pathlib import Path

from textual.app import App
from textual.screen import Screen
from textual.widgets import Static

from fragata_client.terminal import textual_private


def private_names(*objects):
    return {name for each in objects for name in dir(each) if re.match("_[a-z]", name)}


async def test_only_one_file_uses_or_shadows_textuals_private_names():
    async with App().run_test() as pilot:
        of_widgets, of_the_app = private_names(Screen(), Static()), private_names(pilot.app)
    allowed, used = Path(textual_private.__file__), {}
    for file in (*allowed.parent.rglob("*.py"), *Path(__file__).parent.glob("*.py")):
        text = file.read_text(encoding="utf-8")
        own = set(re.findall(r"(?:self\.|def )(_\w+)", text)) if "textual" in text else set()
        others = set(re.findall(r"(?<!self)\.(_\w+)", text))
        inherited = of_the_app if re.search(r"class \w+App\(", text) else of_widgets
        if names := (own & inherited) | (others & (of_widgets | of_the_app)):
            used[file.name] = names
    assert used == {allowed.name: {"_handle_exception", "_compositor", "_message_queue"}}
