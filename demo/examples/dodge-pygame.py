#!/usr/bin/python3
"""A game on pygame, whose loop drives a manual engine: dodge the falling rocks.

The arrows steer, P pauses, S slows the game down, F5 saves, F9 loads and Escape quits.
"""

# mypy: disable-error-code=import, allow-subclassing-any

import sys
from pathlib import Path

import gi
import pygame

gi.require_version("GameFlow", "1")
from gi.repository import GameFlow, GLib, GObject  # noqa: E402

WIDTH, HEIGHT, SIZE = 480, 360, 24
SHIP_Y = HEIGHT - 2 * SIZE
SAVE_FILE = "dodge-pygame.save"


def fill(color: str, x: float, y: float, width: int, height: int) -> None:
    # A surface is no GObject, so it cannot be the canvas that the draw hooks are given.
    pygame.draw.rect(pygame.display.get_surface(), color, (round(x), round(y), width, height))


def on_screen(x: float) -> float:
    return float(min(x, WIDTH - SIZE) if x > 0 else 0)


class Ship(GameFlow.Machine):
    """A machine with data of its own: it is flying, or it is hurt and cannot be hit."""

    def __init__(self) -> None:
        super().__init__()
        self.add("flying", GameFlow.CallbackState())
        self.add("hurt", GameFlow.CallbackState())
        self.on_event("flying", "hurt", "hit", action=self.lose_life)
        self.on_timeout("hurt", "flying", 1.0)

    def lose_life(self, flying: GameFlow.State) -> None:
        self.lives -= 1
        if self.lives <= 0:
            self.find("level").complete()

    def do_enter(self) -> None:
        self.x = (WIDTH - SIZE) / 2
        self.lives: int = 3

    def do_run(self, delta: float) -> None:
        keys = pygame.key.get_pressed()
        self.x += (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]) * 200 * delta
        self.x = on_screen(self.x)

    def do_draw(self, canvas: GObject.Object | None) -> None:
        fill("#e01b24" if self.find("hurt").get_active() else "#f6d32d", self.x, SHIP_Y, SIZE, SIZE)
        for i in range(self.lives):
            fill("#33d17a", 8 + 16 * i, 8, 10, 10)

    def do_save_data(self) -> tuple[float, int]:
        return self.x, self.lives

    def do_restore_data(self, data: object) -> None:
        # The data comes from a file, so it may be anything.
        match data:
            case float(x), int(lives) if 0 <= lives <= 3:
                self.x, self.lives = on_screen(x), lives
            case _:
                self.do_enter()


class Rock(GameFlow.State):
    """Its height follows from its clock, which is paused, slowed and saved for it."""

    def __init__(self, x: float = 0) -> None:
        super().__init__()
        self.x = x

    @property
    def y(self) -> float:
        return 200 * self.get_elapsed() - SIZE

    def do_run(self, delta: float) -> None:
        ship = self.find("ship")
        if abs(self.x - ship.x) < SIZE and abs(self.y - SHIP_Y) < SIZE:
            ship.send("hit")
        if self.y > HEIGHT:
            self.find("rocks").remove(self)

    def do_draw(self, canvas: GObject.Object | None) -> None:
        fill("#c0bfbc", self.x, self.y, SIZE, SIZE)

    def do_save_data(self) -> float:
        return self.x

    def do_restore_data(self, data: object) -> None:
        if isinstance(data, float):
            self.x = on_screen(data)


class Sky(GameFlow.State):
    """Drops a rock over the ship on a steady beat. A save holds that beat."""

    def do_enter(self) -> None:
        self.find("rocks").remove_all()
        self.send_every(0.4, "drop")

    def do_handle_event(self, event: str, data: GLib.Variant | None) -> bool:
        if event == "drop":
            self.find("rocks").add("rock", Rock(self.find("ship").x))
        return event == "drop"


class PauseSign(GameFlow.State):
    def do_draw(self, canvas: GObject.Object | None) -> None:
        pygame.display.get_surface().fill("gray50", special_flags=pygame.BLEND_MULT)
        for x in (WIDTH / 2 - 30, WIDTH / 2 + 10):
            fill("white", x, HEIGHT / 2 - 35, 20, 70)


def make_game() -> GameFlow.Engine:
    game = GameFlow.Engine(manual=True, interval=0.01)
    level = game.add("level", GameFlow.Run())

    update = level.get_phase(GameFlow.Phase.UPDATE)
    update.add("ship", Ship())
    update.add("rocks", GameFlow.Group())
    update.add("sky", Sky())
    level.get_phase(GameFlow.Phase.PAUSED).add("sign", PauseSign())

    game.add("lost", GameFlow.Delay(duration=1.0))
    game.on_complete("lost", "level")
    return game


def save(game: GameFlow.Engine) -> None:
    try:
        GLib.file_set_contents(SAVE_FILE, game.save().get_data())
    except GLib.Error as error:
        print("Cannot save:", error.message, file=sys.stderr)


def recreate(parent: GameFlow.State, name: str, data: object) -> Rock | None:
    return Rock() if name.startswith("rock") else None


def load(game: GameFlow.Engine) -> None:
    try:
        game.restore(Path(SAVE_FILE).read_bytes(), recreate)
    except (OSError, GLib.Error) as error:
        print("Cannot load:", error, file=sys.stderr)


def press(game: GameFlow.Engine, key: int) -> None:
    level = game.find("level")
    if key == pygame.K_p:
        level.paused = not level.paused
    elif key == pygame.K_s:
        level.clock_rate = 1 if level.clock_rate < 1 else 0.25
    elif key == pygame.K_F5:
        save(game)
    elif key == pygame.K_F9:
        load(game)
    elif key == pygame.K_ESCAPE:
        game.stop()


def main() -> None:
    pygame.display.set_mode((WIDTH, HEIGHT))
    pygame.display.set_caption("Dodge")
    clock = pygame.time.Clock()

    game = make_game()
    game.start()
    while game.get_active():
        game.advance(clock.tick(60) / 1000)

        fill("#241f31", 0, 0, WIDTH, HEIGHT)
        game.draw(None)
        pygame.display.flip()

        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                game.stop()
            elif event.type == pygame.KEYDOWN:
                press(game, event.key)

    pygame.quit()


main()
