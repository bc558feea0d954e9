"""For mypy, and never run. It must find the marked mistakes, and pass all the rest."""

# mypy: disable-error-code=import, allow-subclassing-any

import gi

gi.require_version("GameFlow", "1")
from gi.repository import GameFlow, GObject  # noqa: E402


class World(GObject.Object):
    score = 0


class Ball(GameFlow.State):
    speed = 1.0

    def do_run(self, seconds: float) -> None:
        self.find_context(World).score += 1
        self.go_to(self.find_context(World).score)  # wrong: arg-type
        self.get_engine().stop()
        self.get_engine().halt()  # wrong: union-attr
        self.compleet()  # wrong: attr-defined

    def do_save_data(self) -> dict[str, float]:
        return {"speed": self.speed}

    def do_restore_data(self, data: dict[str, float]) -> None:
        self.speed = data["speed"]


class Wall(GameFlow.State):
    def do_run(self) -> None:  # wrong: override
        pass


class Load(GameFlow.AsyncState):
    async def do_work(self) -> None:
        pass


class Hasty(GameFlow.AsyncState):
    def do_work(self) -> None:  # wrong: override
        pass


def is_fast(ball: Ball) -> bool:
    return ball.speed > 1


async def is_ready(ball: Ball) -> bool:
    return True


async def main() -> bool:
    machine = GameFlow.Machine(name="game", history=GameFlow.History.DEEP)
    GameFlow.Machine(histroy=GameFlow.History.DEEP)  # wrong: call-arg
    machine.set_history(GameFlow.History.DEPP)  # wrong: attr-defined
    machine.set_history(GameFlow.Phase.INPUT)  # wrong: arg-type
    machine.props.enabled = False
    machine.enabled = False
    machine.history = []  # wrong: assignment
    machine.props.active = False  # wrong: misc

    ball: Ball = machine.add("ball", Ball(terminal=True))
    machine.add("wall", Wall()).speed  # wrong: attr-defined
    machine.on_timeout(from_="ball", to="wall", seconds=1).set_guard(is_fast)
    machine.on_timeout("ball", "wall", "1")  # wrong: arg-type
    machine.on_condition("ball", "wall", lambda ball, least: True, 3)
    machine.on_condition("ball", "wall", is_ready)  # wrong: arg-type
    machine.when("ball", "wall", guard=is_fast, watch=(ball, "enabled"), duration=2)
    machine.on_event("ball", "wall", "hit", gaurd=is_fast)  # wrong: call-arg
    machine.on_event("ball", "wall", "hit", kind="push")  # wrong: arg-type
    machine.go_to(ball)  # wrong: arg-type

    with GameFlow.strict():
        machine.send("hit", {"at": (1, 2)})
        machine.restore(b"", lambda parent, name, data: Ball())
        machine.fail(KeyError())
        await GameFlow.Chart.new_from_file("lock.flow").build(World()).call("open", ball.payload)
        return await machine.supervise()
