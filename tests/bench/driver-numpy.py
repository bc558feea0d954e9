"""The scattered crowd from Python, with agents that move. It prints what the compiled drivers do.

"arrays" is a crowd over NumPy arrays, and "objects" a machine and an object for each agent.
"""

import argparse
import time
from collections.abc import Callable

import gi
import numpy as np

from expected import EVENT_STRIDE, scatter

gi.require_version("GameFlow", "1")
from gi.repository import GameFlow  # noqa: E402

NAMES = "abcd"
TICK_SECONDS = 0.025

# Each state sets a velocity as an agent enters it.
VELOCITIES = {"a": 1 + 0j, "b": 1j, "c": -1 + 0j, "d": -1j}

enters, exits, runs = ({name: 0 for name in NAMES} for _ in range(3))


def ring(state: Callable[[str], GameFlow.State]) -> GameFlow.Machine:
    machine = GameFlow.Machine()
    for name in NAMES:
        machine.add(name, state(name))
    machine.on_event("c", "a", "lost")
    machine.on_event("d", "a", "lost")
    for name, following in zip(NAMES, NAMES[1:] + NAMES[0]):
        machine.on_event(name, following, "next")
    return machine


class Body:
    __slots__ = ("place", "velocity")

    def __init__(self) -> None:
        self.place = self.velocity = 0j


class Mover(GameFlow.State):
    def __init__(self, label: str, body: Body) -> None:
        super().__init__()
        self.label, self.body = label, body

    def do_enter(self) -> None:
        enters[self.label] += 1
        self.body.velocity = VELOCITIES[self.label]

    def do_run(self, delta: float) -> None:
        runs[self.label] += 1
        self.body.place += self.body.velocity * delta

    def do_exit(self) -> None:
        exits[self.label] += 1


class Objects:
    def __init__(self, size: int) -> None:
        self.root = GameFlow.Group()
        self.bodies = [Body() for _ in range(size)]
        self.machines = [self.root.add(None, ring(lambda name: Mover(name, body)))
                         for body in self.bodies]

    def send(self, agents: np.ndarray) -> None:
        for agent in agents.tolist():
            self.machines[agent].send("next", None)

    def total(self) -> complex:
        return sum(body.place for body in self.bodies)


class Movers(GameFlow.State):
    def __init__(self, label: str, arrays: "Arrays") -> None:
        super().__init__()
        self.label, self.arrays = label, arrays

    def do_enter(self) -> None:
        agents = np.asarray(self.get_agents())
        enters[self.label] += len(agents)
        self.arrays.velocity[agents] = VELOCITIES[self.label]

    def do_run(self, delta: float) -> None:
        # NumPy would convert the numbers to its own type of index for each use.
        agents = np.asarray(self.get_agents(), np.intp)
        runs[self.label] += len(agents)
        self.arrays.place[agents] += self.arrays.velocity[agents] * delta

    def do_exit(self) -> None:
        exits[self.label] += len(self.get_agents())


class Arrays:
    def __init__(self, size: int) -> None:
        self.place, self.velocity = np.zeros((2, size), complex)
        self.root = GameFlow.Crowd(chart=ring(lambda name: Movers(name, self)))
        for _ in range(size):
            self.root.add()

    def send(self, agents: np.ndarray) -> None:
        self.root.send_many(agents, "next", None)

    def total(self) -> complex:
        return self.place.sum()


def time_tick(world: Arrays | Objects, chosen: np.ndarray) -> int:
    started = time.perf_counter_ns()
    world.send(chosen)
    world.root.tick(TICK_SECONDS)
    return time.perf_counter_ns() - started


def main() -> None:
    worlds = {"arrays": Arrays, "objects": Objects}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", choices=worlds)
    parser.add_argument("--size", type=int, default=100_000, help="agents")
    parser.add_argument("--batches", type=int, default=EVENT_STRIDE, help="ticks")
    args = parser.parse_args()
    if min(args.size, args.batches) < 1:
        parser.error("size and batches must be above 0")

    world = worlds[args.world](args.size)
    world.root.start()
    agents = np.arange(args.size, dtype=np.uint32)
    places = np.array([scatter(agent) % len(NAMES) for agent in range(args.size)])
    for place in range(1, len(NAMES)):
        world.send(agents[places >= place])

    for counts in (enters, exits, runs):
        counts.update(dict.fromkeys(NAMES, 0))
    best = min(time_tick(world, agents[tick % EVENT_STRIDE::EVENT_STRIDE].copy())
               for tick in range(args.batches))

    moved = sum(n * VELOCITIES[name] * TICK_SECONDS for name, n in runs.items())
    if not np.isclose(world.total(), moved, atol=1e-6):
        raise SystemExit(f"the agents moved by {world.total()} in all, not {moved}")

    hooks = {"enter": enters, "exit": exits, "run": runs}
    print(f"steps=1 batches={args.batches} size={args.size}")
    print(f"crowd {best / args.size:.3f}",
          *(f"{name}.{hook}={n}" for hook, counts in hooks.items() for name, n in counts.items()))


if __name__ == "__main__":
    main()
