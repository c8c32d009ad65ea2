"""Runs the Dockerfile's steps with no Docker, in a scratch folder: `sudo python -m tests.deploy.image`.

The system's Python stands for the base image. It needs root, as a build does, to act as the image's user.
A build argument, such as EXTRAS=cluster, goes in the environment.
"""

import asyncio
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from string import Template

from fragata_client import Client
from tests.support.captain import fight
from tests.support.wire import RAIDER

ROOT = Path(__file__).parents[2]


def instructions(scratch=""):
    """Each instruction and its argument, with the image's folders moved under `scratch`."""
    text = (ROOT / "deploy" / "Dockerfile").read_text().replace("\\\n", "")
    text = re.sub(r"(?<=[ =])(/src|/opt/fragata|/data)\b", rf"{scratch}\1", text)
    return re.findall(r"(?m)^([A-Z]+) (.*)", text)


def health_check():
    return json.loads(dict(instructions())["HEALTHCHECK"].partition(" CMD ")[2])


def copy_context(target):
    target.mkdir()
    for name in re.findall(r"(?m)^!(.*)", (ROOT / ".dockerignore").read_text()):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, target / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, target)


async def duel(url):
    client = await Client.login(url, "Ana", remember=False)
    async with client.join((await client.create_room("frigates", {"opponent": "cadet"})).code) as room:
        await room.sit()
        return (await fight(room, RAIDER)).result


def main(scratch):
    steps = instructions(scratch)
    Path(scratch, "python").symlink_to(shutil.which("python3", path=os.defpath))
    variables = {"PATH": f"{scratch}:{os.defpath}"}
    for word, argument in steps:
        if word == "COPY" and argument.startswith(". "):
            copy_context(Path(argument[2:]))
        elif word == "RUN":
            subprocess.run(argument, shell=True, check=True, env=os.environ | variables)
        elif word == "ENV":
            variables |= dict(pair.split("=") for pair in Template(argument).substitute(variables).split())
    shutil.rmtree(f"{scratch}/src")  # the second stage has no sources
    last = dict(steps)
    user, group = map(int, last["USER"].split(":"))
    inside = {"env": variables, "user": user, "group": group, "extra_groups": [], "cwd": scratch}
    variables |= {"FRAGATA_HOST": "127.0.0.1", "FRAGATA_PORT": "0"}
    command = json.loads(last["ENTRYPOINT"]) + json.loads(last["CMD"])
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **inside) as server:
        try:
            url, variables["FRAGATA_PORT"] = re.search(
                r"(http://.*:(\d+))", server.stdout.readline()
            ).groups()
            subprocess.run(health_check(), check=True, **inside)
            print("Healthy. A duel ended in", asyncio.run(duel(url)), flush=True)
            subprocess.run(["fragata", "admin", "rooms"], check=True, **inside)
            subprocess.run(["fragata", "backup", f"{scratch}/data/backup.db"], check=True, **inside)
        finally:
            server.terminate()
    assert server.returncode == 0
    subprocess.run(["du", "-sh", f"{scratch}/opt/fragata"], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        main(folder)
