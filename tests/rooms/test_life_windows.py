"""What the watchers of a room on the plane are sent."""

import io
import threading
import zlib

import numpy as np
import pytest
from PIL import Image
from PIL.ImageSequence import Iterator

from fragata_client import Client
from fragata_server.games.life.plane_room import windows
from fragata_server.rooms.live.stream_windows import LEAD_KEPT_FOR
from fragata_shared.messages import Window
from tests.rooms.test_life import driver, shows, soup, view
from tests.support.servers import eventually

GLIDER = {"pattern": "x = 3, y = 3\nbo$2bo$3o!", "edges": "none"}


def glider(at):
    return [(at + row, at + col) for row, col in [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)]]


def cells_in(image):
    dark = np.asarray(image.convert("L")) < 128
    return dark.sum() / 16**2


async def sees(room, generation, cells):
    await eventually(
        lambda: room.window and (room.window.generation, room.window.cells()) == (generation, cells)
    )


async def watch_the_plane(peer, url, code):
    """A follower, a watcher with a window of their own, and one who asks for none."""
    join = Client(url).join
    async with join(code) as pupil, join(code) as wanderer, join(code) as old:
        await pupil.look(follow=True)
        await wanderer.look(Window(8, 8, "0", "0", 4))
        await sees(pupil, 0, glider(0))
        await peer.send(type="look", window={"rows": 4, "cols": 4, "top": "20", "left": "20"})
        await view(peer, goto=80)
        await sees(pupil, 80, glider(20))
        await eventually(lambda: (pupil.window.top, pupil.window.rows) == (20, 4))
        await sees(wanderer, 80, [(1, 1)])
        await eventually(lambda: old.picture and old.picture.cells() == glider(20 + 128))
        assert old.window is None
        assert not pupil.picture or pupil.picture.generation == 0

        await view(peer, load={"rows": 40, "cols": 50, "density": 0.35, "seed": 7})
        await pupil.look()
        await shows(pupil, soup(), 0)


async def test_each_watcher_is_sent_what_they_look_at(wire):
    code, peer = await driver(wire, **GLIDER)
    await watch_the_plane(peer, wire.url, code)


async def test_a_class_shares_one_picture_and_a_window_is_no_move(wire, monkeypatch):
    code, teacher = await driver(wire, **GLIDER)
    await teacher.send(type="look", window={"rows": 9, "cols": 9, "top": "0", "left": "0"})
    await teacher.next("window")
    pupils = [await wire.join(code, encoding="msgpack") for _ in range(5)]
    for pupil in pupils:
        await pupil.send(type="look", follow=True)
        await pupil.next("window")
    made, make = [], windows.picture_through
    monkeypatch.setattr(windows, "picture_through", lambda *args: made.append(args) or make(*args))
    before = (await teacher.do("move", move={"step": 4}))["seq"]
    for pupil in pupils:
        frame = await pupil.next("window")
        assert (frame["generation"], zlib.decompress(frame["cells"]).count(255)) == ("4", 5)
    assert len(made) == 1
    await pupils[0].send(type="look", window={"rows": 2000, "cols": 1})
    assert (await pupils[0].next("error"))["cause"] == "malformed"
    assert (await teacher.do("move", move={"step": 1}))["seq"] == before + 1


async def test_followers_see_the_window_of_whoever_was_handed_the_controls(wire):
    code, teacher = await driver(wire, **GLIDER)
    await teacher.do("open_seat", seat="driver")
    pupil, follower = await wire.join(code, await wire.player("Ben")), await wire.join(code)
    await pupil.do("sit")
    for peer, top in [(pupil, "-2"), (teacher, "-5")]:
        await peer.send(type="look", window={"rows": 9, "cols": 9, "top": top, "left": "0"})
        await peer.next("window")
    await follower.send(type="look", follow=True)
    assert (await follower.next("window"))["top"] == "-2"


async def test_followers_keep_the_drivers_window_for_as_long_as_a_reload_may_take(start_still):
    async with start_still() as (server, wire):
        code, teacher = await driver(wire, **GLIDER)
        await teacher.send(type="look", window={"rows": 9, "cols": 9, "top": "-2", "left": "-2"})
        await teacher.next("window")
        pupil = await wire.join(code)
        await teacher.ws.close()
        await eventually(lambda: not server.context.registry.loaded[code]._windows.watchers)
        await pupil.send(type="look", follow=True)
        assert (await pupil.next("window"))["top"] == "-2"
        server.services.clock.advance(LEAD_KEPT_FOR)
        assert (await pupil.next("window"))["fitted"]


async def test_a_window_that_was_given_up_does_not_land_on_top_of_the_drivers(wire, monkeypatch):
    code, _ = await driver(wire, **GLIDER)
    make, began, go_on = windows.picture_through, threading.Event(), threading.Event()

    def slowly(window, *args):
        if window.zoom == 3:
            began.set()
            go_on.wait(20)
        return make(window, *args)

    monkeypatch.setattr(windows, "picture_through", slowly)
    pupil, other = await wire.join(code), await wire.join(code)
    own = {"rows": 9, "cols": 9, "top": "0", "left": "0"}
    await pupil.send(type="look", window=own | {"zoom": 3})
    await eventually(began.is_set)
    await pupil.send(type="look", follow=True)
    await pupil.next("window")
    go_on.set()
    # Windows of one's own take turns, so the slow one is done once this has come.
    await other.send(type="look", window=own)
    await other.next("window")
    await pupil.send(type="look", window=own | {"zoom": 1})
    await pupil.next("window")
    assert [each["zoom"] for each in pupil.seen if each["type"] == "window"] == [0, 1]


@pytest.mark.parametrize("edges", ["none", "wrap"])
async def test_a_run_is_saved_as_a_picture_and_as_an_animation(wire, edges):
    code, peer = await driver(wire, **GLIDER | {"edges": edges, "rows": 20, "cols": 20})
    await view(peer, goto=7)
    await view(peer, draw={"alive": [[9, 9]]})
    png, gif = [
        Image.open(io.BytesIO(await Client(wire.url).download(code, form))) for form in ("png", "gif")
    ]
    assert (png.format, cells_in(png)) == ("PNG", 6)
    assert [cells_in(frame) for frame in Iterator(gif)] == [5] * 7 + [6]
