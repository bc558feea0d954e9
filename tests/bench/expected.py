"""The hook calls that each workload must make, worked out apart from any driver."""

import functools
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

# As in harness.h. A chart is a ring of places, each given as the states that are active in it.
Chart = Sequence[Sequence[str]]
TOGGLE: Chart = [["a"], ["b"]]
NESTED: Chart = [["outer_a", "inner_a", "a"], ["outer_b", "inner_b", "b"]]
AGENT: Chart = [["a"], ["b"], ["c"], ["d"]]
EVENT_STRIDE = 50

# As in driver-knight.c: the places of a lap, each with its ticks; and the states that count under
# the harness's names.
KNIGHT = [(["patrol"], 90), (["combat", "chase"], 70), (["combat", "attack", "windup"], 40),
          (["combat", "attack", "strike"], 20), (["combat", "attack", "recover"], 40)]
KNIGHT_NAMES = {"patrol": "a", "combat": "outer_a", "chase": "b", "attack": "inner_a",
                "windup": "c", "strike": "d", "recover": "outer_b", "stunned": "inner_b"}
LAP = [states for states, ticks in KNIGHT for _ in range(ticks)]
HIT_STRIDE = 800
STUN_TICKS = 40


class Settings(NamedTuple):
    steps: int
    batches: int
    size: int


def calls(hook: str, chart: Chart, start: int, places: int, times: int = 1) -> Counter[str]:
    """One call of the hook, `times` over, in each of so many places round the ring."""
    laps, rest = divmod(places, len(chart))
    return +Counter({
        f"{state}.{hook}": times * (laps + (offset < rest))
        for offset in range(len(chart))
        for state in chart[(start + offset) % len(chart)]
    })


def changes(chart: Chart, start: int, events: int, times: int = 1) -> Counter[str]:
    return (calls("exit", chart, start, events, times)
            + calls("enter", chart, start + 1, events, times))


def scatter(agent: int) -> int:
    """As in harness.c."""
    agent = (agent ^ agent >> 16) * 0x85ebca6b % 2**32
    agent = (agent ^ agent >> 13) * 0xc2b2ae35 % 2**32
    return agent ^ agent >> 16


@functools.cache
def crowd(size: int, ticks: int, scattered: bool = True, timed: bool = False) -> Counter[str]:
    """With `timed`, each agent has had one event, and then changes as a tick ends."""
    counts: Counter[str] = Counter()
    kinds = Counter((agent % EVENT_STRIDE, (scatter(agent) if scattered else agent) % len(AGENT))
                    for agent in range(size))
    for (turn, place), alike in kinds.items():
        if timed:
            place += 1 + (turn == 0)
        for tick in range(ticks):
            changes_now = (tick + timed) % EVENT_STRIDE == turn
            counts.update(calls("run", AGENT, place + (changes_now and not timed), 1, alike))
            if changes_now:
                counts.update(changes(AGENT, place, 1, alike))
                place += 1
    return counts


@functools.cache
def knights(size: int, ticks: int) -> Counter[str]:
    steps: Counter[int] = Counter()
    counts: Counter[tuple[str, str]] = Counter()
    kinds = Counter((min(agent % HIT_STRIDE, ticks), scatter(agent) % len(LAP))
                    for agent in range(size))
    for (turn, lead), alike in kinds.items():
        stunned = 0
        for hit in range(turn, ticks, HIT_STRIDE):
            stunned += min(STUN_TICKS, ticks - hit)
            counts["stunned", "enter"] += alike
            counts["stunned", "exit"] += alike * (hit + STUN_TICKS <= ticks)
        counts["stunned", "run"] += alike * stunned
        for place in range(lead, lead + ticks - stunned):
            steps[place % len(LAP)] += alike

    for place, times in steps.items():
        now, then = set(LAP[place]), set(LAP[(place + 1) % len(LAP)])
        for hook, states in ("run", now - {"attack"}), ("exit", now - then), ("enter", then - now):
            counts.update({(state, hook): times for state in states})
    return +Counter({f"{KNIGHT_NAMES[state]}.{hook}": n for (state, hook), n in counts.items()})


def agents(size: int, steps: int, batches: int) -> dict[str, Counter[str]]:
    total = steps * batches
    broadcast: Counter[str] = Counter()
    for place in range(len(AGENT)):
        broadcast += changes(AGENT, place, total, len(range(place, size, len(AGENT))))
    return {
        "build": calls("enter", AGENT, 0, 1, size),
        "tick": calls("run", AGENT, 0, size, total),
        "broadcast": broadcast,
        # The first stop finds the agents spread out. After each, they start again in a.
        "stop": (calls("exit", AGENT, total, size)
                 + calls("exit", AGENT, 0, 1, size * (batches - 1))
                 + calls("enter", AGENT, 0, 1, size * batches)),
        "remove": calls("exit", AGENT, 0, 1, size),
    }


def expected_counts(workload: str, settings: Settings) -> dict[str, Counter[str]]:
    """The counts on each line that a driver prints for the workload."""
    total = settings.steps * settings.batches
    if workload in ("toggle", "gameflow", "transitions"):
        return {"toggle": changes(TOGGLE, 0, total)}
    if workload == "nested":
        return {"nested": changes(NESTED, 0, total)}
    if workload == "tick":
        return {"tick": calls("run", NESTED, 0, 1, total)}
    if workload in ("crowd", "scattered", "batched", "waiting", "timed", "polled"):
        counts = crowd(settings.size, total, workload != "crowd", workload == "timed")
        return {"crowd": counts, "heap": Counter()}
    if workload.startswith("knight-"):
        return {"crowd": knights(settings.size, total), "heap": Counter()}
    if workload.startswith("knights-"):
        return {"crowd": knights(settings.size, total)}
    if workload == "life":
        return {
            "build": calls("enter", AGENT, 0, 1, settings.size),
            "broadcast": changes(AGENT, 0, total, settings.size),
            "heap": Counter(),
            "remove": calls("exit", AGENT, total, 1, settings.size),
        }
    if workload in ("arrays", "objects"):
        return {"crowd": crowd(settings.size, total)}
    if workload == "agents":
        return agents(settings.size, settings.steps, settings.batches)
    if workload == "children":
        walk = changes(AGENT, 0, total)
        return {"build": Counter(), "event": walk, "go_to": walk}
    if workload in ("engine", "timeout"):
        return {"ticks": Counter()}
    raise ValueError(f"no workload named {workload}")
