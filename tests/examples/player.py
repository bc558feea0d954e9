"""Plays a pygame game, by standing in for pygame's clock, keyboard and screen.

Usage: player.py GAME. test-dodge.py describes the moves.
"""

import os
import runpy
import sys
from pathlib import Path

import pygame

moves = iter(os.environ["MOVES"].split())
move = "start"


class Clock:
    def tick(self, rate):
        return 40 if move in ".<>" else 0


def get_pressed():
    return {pygame.K_LEFT: move == "<", pygame.K_RIGHT: move == ">"}


def flip():
    global move
    move = next(moves)

    if move.startswith("@"):
        Path(move).write_bytes(pygame.image.tostring(pygame.display.get_surface(), "RGB"))
    elif move == "close":
        pygame.event.post(pygame.event.Event(pygame.QUIT))
    elif move not in ".<>":
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.key.key_code(move)))


pygame.time.Clock, pygame.key.get_pressed, pygame.display.flip = Clock, get_pressed, flip
runpy.run_path(sys.argv[1], run_name="__main__")
