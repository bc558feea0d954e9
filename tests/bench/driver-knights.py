"""The knights of driver-knight.c from Python, with agents that move.

"knights-arrays" is a crowd over NumPy arrays, and "knights-objects" a machine and an object for
each agent. Both run one chart.
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Callable

import gi
import numpy as np

from expected import HIT_STRIDE, KNIGHT_NAMES, LAP, scatter

gi.require_version("GameFlow", "1")
from gi.repository import GameFlow  # noqa: E402

TICK_SECONDS = 0.025
CHART = re.sub(r"HOOKS\((\w+)\)", r"enter => enter_\1; exit => exit_\1;", """
Machine knight {
  on hit -> push stunned;
  on reset -> reenter patrol;
  patrol { HOOKS(patrol) run => run_patrol; after 2250ms -> combat; }
  combat {
    HOOKS(combat) run => run_combat;
    chase { HOOKS(chase) run => run_chase; after 1750ms -> attack; }
    Sequence attack {
      HOOKS(attack)
      Delay windup { HOOKS(windup) run => run_windup; duration: 1s; }
      Delay strike { HOOKS(strike) run => run_strike; duration: 500ms; }
      Delay recover { HOOKS(recover) run => run_recover; duration: 1s; }
      done -> patrol;
    }
  }
  stunned { HOOKS(stunned) run => run_stunned; after 1s -> pop; }
}""")

counts: Counter[str] = Counter()
Hook = Callable[..., None]


class Body:
    __slots__ = ("place", "speed")

    def __init__(self) -> None:
        self.place = self.speed = 0.0


class Objects:
    """Each knight has a chart of its own, so that its hooks need not look its body up."""

    def __init__(self, size: int) -> None:
        self.root = GameFlow.Group()
        self.machines = [self.root.add(None, build(self.hooks_for(Body()))) for _ in range(size)]

    @staticmethod
    def hooks_for(body: Body) -> Callable[[str, str], Hook]:
        def hook_for(hook: str, count: str) -> Hook:
            def enter(state: GameFlow.State) -> None:
                counts[count] += 1
                body.speed = 1.0

            def leave(state: GameFlow.State) -> None:
                counts[count] += 1

            def run(state: GameFlow.State, delta: float) -> None:
                counts[count] += 1
                body.place += body.speed * delta

            return run if hook == "run" else enter if hook == "enter" else leave
        return hook_for

    def send(self, agents: np.ndarray, event: str) -> None:
        for agent in agents.tolist():
            self.machines[agent].send(event)


class Arrays:
    def __init__(self, size: int) -> None:
        self.place, self.speed = np.zeros((2, size))
        self.root = GameFlow.Crowd(chart=build(self.hook_for))
        for _ in range(size):
            self.root.add()

    def hook_for(self, hook: str, count: str) -> Hook:
        def enter(state: GameFlow.State) -> None:
            agents = np.asarray(state.get_agents())
            counts[count] += len(agents)
            self.speed[agents] = 1.0

        def leave(state: GameFlow.State) -> None:
            counts[count] += len(state.get_agents())

        def run(state: GameFlow.State, delta: float) -> None:
            # NumPy would convert the numbers to its own type of index for each use.
            agents = np.asarray(state.get_agents(), np.intp)
            counts[count] += len(agents)
            self.place[agents] += self.speed[agents] * delta

        return run if hook == "run" else enter if hook == "enter" else leave

    def send(self, agents: np.ndarray, event: str) -> None:
        self.root.send_many(agents, event)


def build(hook_for: Callable[[str, str], Hook]) -> GameFlow.Machine:
    chart = GameFlow.Chart.new_from_string(CHART)
    for state, name in KNIGHT_NAMES.items():
        chart.bind_action(f"enter_{state}", hook_for("enter", f"{name}.enter"))
        chart.bind_action(f"exit_{state}", hook_for("exit", f"{name}.exit"))
        chart.bind_run(f"run_{state}", hook_for("run", f"{name}.run"))
    machine = chart.build(None)
    assert isinstance(machine, GameFlow.Machine)
    return machine


def time_tick(world: Arrays | Objects, hit: np.ndarray) -> int:
    started = time.perf_counter_ns()
    world.send(hit, "hit")
    world.root.tick(TICK_SECONDS)
    return time.perf_counter_ns() - started


def main() -> None:
    worlds = {"knights-arrays": Arrays, "knights-objects": Objects}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", choices=worlds)
    parser.add_argument("--size", type=int, default=5000, help="agents")
    args = parser.parse_args()

    world = worlds[args.world](args.size)
    world.root.start()
    agents = np.arange(args.size, dtype=np.uint32)
    leads = np.array([scatter(agent) % len(LAP) for agent in range(args.size)])
    for lead in reversed(range(len(LAP))):
        world.send(agents[leads == lead], "reset")
        if lead > 0:
            world.root.tick(TICK_SECONDS)

    counts.clear()
    times = [time_tick(world, agents[tick::HIT_STRIDE].copy()) for tick in range(100)]

    print(f"steps=1 batches={len(times)} size={args.size}")
    print(f"crowd {min(times) / args.size:.3f}", *(f"{name}={n}" for name, n in counts.items()))


if __name__ == "__main__":
    main()
