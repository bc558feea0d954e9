#!/usr/bin/python3
"""A whole game loop: an engine runs a set-up state and then a Run, in which a ball rolls between
two walls. Halfway through, the game pauses for a moment."""

# mypy: disable-error-code=import, allow-subclassing-any

import gi

gi.require_version("GameFlow", "1")
from gi.repository import GameFlow, GObject  # noqa: E402

WALL = 20


class Ball(GObject.Object):
    """The engine's context, which every state inside it can reach."""

    position: int
    speed: int


class SetUp(GameFlow.State):
    def do_enter(self) -> None:
        ball = self.get_context()
        ball.position, ball.speed = 0, 1
        print(f"set-up: the ball is at {ball.position}")
        self.complete()


class Keys(GameFlow.State):
    """A real game reads its keys here. A state's clock stands still while the game is paused."""

    def do_run(self, delta: float) -> None:
        if self.get_ticks() == 31:
            print("input: pause")
            self.find("/run").paused = True
        elif self.get_ticks() == 61:
            print("input: quit")
            self.find("/run").complete()


class Move(GameFlow.State):
    def do_run(self, delta: float) -> None:
        ball = self.get_context()
        ball.position += ball.speed


class Bounce(GameFlow.State):
    def do_run(self, delta: float) -> None:
        ball = self.get_context()
        if ball.position in (0, WALL):
            ball.speed = -ball.speed
            print(f"collision: bounce at {ball.position}")


class Show(GameFlow.State):
    def do_run(self, delta: float) -> None:
        ball = self.get_context()
        if self.get_ticks() % 5 == 0:
            print(f"render: |{' ' * ball.position}o{' ' * (WALL - ball.position)}|")


engine = GameFlow.Engine(context=Ball())
engine.add("set-up", SetUp())
run = engine.add("run", GameFlow.Run())

run.get_phase(GameFlow.Phase.INPUT).add("keys", Keys())
run.get_phase(GameFlow.Phase.UPDATE).add("ball", Move())
run.get_phase(GameFlow.Phase.COLLISION).add("walls", Bounce())
run.get_phase(GameFlow.Phase.RENDER).add("screen", Show())

# When all its states have completed, the paused phase ends and the game goes on.
wait = run.get_phase(GameFlow.Phase.PAUSED).add("wait", GameFlow.Delay(duration=0.5))
wait.connect("completed", lambda wait: print("paused: resume"))

engine.play()
print(f"engine: stopped after {engine.get_ticks()} ticks")
