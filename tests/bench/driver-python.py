"""The toggle and a tick, with Python hooks. It prints what the compiled drivers print."""

import argparse
import functools
import sys
import time
from collections.abc import Callable

counts = {"a.enter": 0, "a.exit": 0, "b.enter": 0, "b.exit": 0,
          "outer_a.run": 0, "inner_a.run": 0, "a.run": 0}


def gameflow_toggle() -> Callable[[], object]:
    import gi

    gi.require_version("GameFlow", "1")
    from gi.repository import GameFlow

    class A(GameFlow.State):
        def do_enter(self) -> None:
            counts["a.enter"] += 1

        def do_exit(self) -> None:
            counts["a.exit"] += 1

    class B(GameFlow.State):
        def do_enter(self) -> None:
            counts["b.enter"] += 1

        def do_exit(self) -> None:
            counts["b.exit"] += 1

    machine = GameFlow.Machine()
    machine.add("a", A())
    machine.add("b", B())
    machine.on_event("a", "b", "next")
    machine.on_event("b", "a", "next")
    machine.start()
    return functools.partial(machine.send, "next", None)


def gameflow_tick() -> Callable[[], object]:
    import gi

    gi.require_version("GameFlow", "1")
    from gi.repository import GameFlow

    class Outer(GameFlow.Machine):
        def do_run(self, delta: float) -> None:
            counts["outer_a.run"] += 1

    class Inner(GameFlow.Machine):
        def do_run(self, delta: float) -> None:
            counts["inner_a.run"] += 1

    class A(GameFlow.State):
        def do_run(self, delta: float) -> None:
            counts["a.run"] += 1

    machine = Outer()
    machine.add("inner_a", Inner()).add("a", A())
    machine.start()
    return functools.partial(machine.tick, 0.01)


def transitions_toggle() -> Callable[[], object]:
    from transitions import Machine, State

    def enter_a() -> None:
        counts["a.enter"] += 1

    def exit_a() -> None:
        counts["a.exit"] += 1

    def enter_b() -> None:
        counts["b.enter"] += 1

    def exit_b() -> None:
        counts["b.exit"] += 1

    # Its fastest form: the flat machine, no queue, and functions in place of names to look up.
    machine = Machine(
        states=[State("a", enter_a, exit_a), State("b", enter_b, exit_b)],
        transitions=[["next", "a", "b"], ["next", "b", "a"]],
        initial="a",
        auto_transitions=False,
    )
    return machine.next


def time_batch(step: Callable[[], object], steps: int) -> int:
    started = time.perf_counter_ns()
    for _ in range(steps):
        step()
    return time.perf_counter_ns() - started


def main() -> None:
    workloads = {"gameflow": gameflow_toggle, "transitions": transitions_toggle,
                 "tick": gameflow_tick}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", choices=workloads)
    parser.add_argument("--steps", type=int, default=200, help="events in a batch")
    parser.add_argument("--batches", type=int, default=200)
    parser.add_argument("--bare", action="store_true", help="leave out the overrides")
    args = parser.parse_args()
    if min(args.steps, args.batches) < 1:
        parser.error("steps and batches must be above 0")

    if args.bare:
        sys.modules["gi.overrides.GameFlow"] = None  # type: ignore[assignment]
    step = workloads[args.workload]()
    counts.update(dict.fromkeys(counts, 0))
    best = min(time_batch(step, args.steps) for _ in range(args.batches))

    print(f"steps={args.steps} batches={args.batches} size=1")
    name = "tick" if args.workload == "tick" else "toggle"
    print(f"{name} {best / args.steps:.3f}", *(f"{hook}={n}" for hook, n in counts.items()))


if __name__ == "__main__":
    main()
