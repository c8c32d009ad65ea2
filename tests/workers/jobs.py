"""Jobs for a real worker, which imports them from here."""

import os
import re


def pid(game):
    print("a game's stray print")
    return os.getpid()


def hang(game):
    re.fullmatch("(a+)+b", "a" * 100)


def say_pid_and_hang(game):
    print(os.getpid(), flush=True)
    hang(game)


def hoard(game):
    return len(bytearray(2**30))


def die(game):
    os._exit(1)


def divide(game):
    return 1 / 0
