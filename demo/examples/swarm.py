#!/usr/bin/python3
"""100,000 agents wander after their leader, flee the pointer, and are stunned by a click.

The crowd and the leader run one chart, swarm.flow. An agent is no Python object, only an index into
arrays. It needs GTK 4 and NumPy.
"""

# mypy: disable-error-code=import, allow-subclassing-any

import gi
import numpy as np
from numpy.typing import NDArray

gi.require_version("GameFlow", "1")
gi.require_version("Gdk", "4.0")
gi.require_version("Graphene", "1.0")
gi.require_version("Gtk", "4.0")
from gi.repository import GameFlow, Gdk, GLib, Graphene, Gtk  # noqa: E402

N_AGENTS = 100_000
WIDTH, HEIGHT = 960, 600
FRIGHT_RADIUS = 70
STUN_RADIUS = 150

BACKGROUND = "#15131c"
COLORS = {"wander": "#62a0ea", "rest": "#26a269", "flee": "#ffa348", "pant": "#e66100",
          "stunned": "#dc8add"}
PATHS = {"wander": "calm/wander", "rest": "calm/rest", "flee": "panic/flee", "pant": "panic/pant",
         "stunned": "stunned"}

Agents = NDArray[np.intp]
random = np.random.default_rng()


def pixel(color: str) -> np.uint32:
    """The bytes of "#rrggbb" and an alpha, as one number."""
    return np.uint32(np.frombuffer(bytes.fromhex(color[1:] + "ff"), np.uint32)[0])


class Creatures(GameFlow.Machine):
    """The chart's functions, on arrays. A subclass says which creatures a callback is for."""

    __flow__ = "swarm.flow"

    def __init__(self, swarm: "Swarm", count: int) -> None:
        super().__init__()
        self.swarm = swarm
        spots = random.uniform(0, WIDTH, count) + 1j * random.uniform(0, HEIGHT, count)
        self.place = spots.astype(np.complex64)
        self.velocity = np.ones(count, np.complex64)

    def who(self, state: GameFlow.State) -> Agents:
        raise NotImplementedError

    def tell(self, agents: Agents, event: str) -> None:
        raise NotImplementedError

    def tell_later(self, state: GameFlow.State, least: float, most: float, event: str) -> None:
        raise NotImplementedError

    def set_out(self, state: GameFlow.State) -> None:
        agents = self.who(state)
        way = np.angle(self.swarm.leader.velocity[0]) + random.normal(0, 1, len(agents))
        self.velocity[agents] = 25 * np.exp(1j * way)
        self.tell_later(state, 1, 8, "bored")

    def sit_down(self, state: GameFlow.State) -> None:
        self.tell_later(state, 1, 3, "bored")

    def turn_away(self, state: GameFlow.State) -> None:
        agents = self.who(state)
        away = np.angle(self.place[agents] - self.swarm.pointer)
        self.velocity[agents] = random.uniform(80, 220, len(agents)) * np.exp(1j * away)

    def move(self, state: GameFlow.State, delta: float) -> None:
        agents = self.who(state)
        place = self.place[agents] + self.velocity[agents] * delta
        place.real -= WIDTH * np.floor(place.real / WIDTH)
        place.imag -= HEIGHT * np.floor(place.imag / HEIGHT)
        self.place[agents] = place

    def look_around(self, state: GameFlow.State, delta: float) -> None:
        agents = self.who(state)
        self.tell(agents[np.abs(self.place[agents] - self.swarm.pointer) < FRIGHT_RADIUS], "scared")

    def hit_around(self, spot: complex) -> None:
        self.tell(np.flatnonzero(np.abs(self.place - spot) < STUN_RADIUS), "hit")

    def plot(self, places: NDArray[np.complex64], color: str) -> None:
        rows, columns = places.imag.astype(np.intp), places.real.astype(np.intp)
        self.swarm.picture[rows % HEIGHT, columns % WIDTH] = pixel(color)


class Followers(Creatures):
    """The chart of a crowd. Each function is called once for all the agents that it concerns."""

    def who(self, state: GameFlow.State) -> Agents:
        return np.asarray(state.get_agents(), np.intp)

    def tell(self, agents: Agents, event: str) -> None:
        self.get_crowd().send_many(agents, event)

    def tell_later(self, state: GameFlow.State, least: float, most: float, event: str) -> None:
        agents = self.who(state)
        self.get_crowd().send_later(agents, random.uniform(least, most, len(agents)), event)

    def paint(self, state: GameFlow.State, snapshot: Gtk.Snapshot) -> None:
        self.plot(self.place[self.who(state)], COLORS[state.get_name()])


class Leader(Creatures):
    """An ordinary machine, for one creature."""

    def who(self, state: GameFlow.State) -> Agents:
        return np.zeros(1, np.intp)

    def tell(self, agents: Agents, event: str) -> None:
        if len(agents):
            self.send(event)

    def tell_later(self, state: GameFlow.State, least: float, most: float, event: str) -> None:
        state.send_later(random.uniform(least, most), event)

    def paint(self, state: GameFlow.State, snapshot: Gtk.Snapshot) -> None:
        square = np.add.outer(np.arange(-14, 15), 1j * np.arange(-14, 15)).astype(np.complex64)
        for radius, color in (14, BACKGROUND), (11, "#ffffff"), (8, COLORS[state.get_name()]):
            self.plot(self.place[0] + square[np.abs(square) < radius], color)


class Swarm(GameFlow.Group):
    def __init__(self) -> None:
        super().__init__()
        self.pointer = complex(np.inf, np.inf)
        self.picture = np.zeros((HEIGHT, WIDTH), np.uint32)
        self.leader = Leader(self, 1)
        self.followers = Followers(self, N_AGENTS)

        self.crowd = GameFlow.Crowd(chart=self.followers)
        for _ in range(N_AGENTS):
            self.crowd.add()
        self.add("crowd", self.crowd)
        self.add("leader", self.leader)

    def strike(self, spot: complex) -> None:
        self.followers.hit_around(spot)
        self.leader.hit_around(spot)

    def count(self, path: str) -> int:
        return int(self.crowd.get_n_agents(self.followers.find(path)))

    def do_draw(self, snapshot: Gtk.Snapshot) -> None:
        self.picture.fill(pixel(BACKGROUND))

    def do_draw_after(self, snapshot: Gtk.Snapshot) -> None:
        pixels = GLib.Bytes.new(self.picture.tobytes())
        texture = Gdk.MemoryTexture.new(WIDTH, HEIGHT, Gdk.MemoryFormat.R8G8B8A8_PREMULTIPLIED,
                                        pixels, 4 * WIDTH)
        snapshot.append_texture(texture, Graphene.Rect().init(0, 0, WIDTH, HEIGHT))

    def describe(self) -> str:
        return "      ".join(
            f'<span color="{color}">⬤</span> {name} '
            f'<span font_features="tnum">{self.count(PATHS[name]):,}</span>'
            for name, color in COLORS.items()
        )


class View(Gtk.Widget):
    def __init__(self, swarm: Swarm) -> None:
        super().__init__(width_request=WIDTH, height_request=HEIGHT)
        self.swarm = swarm

        motion = Gtk.EventControllerMotion()
        motion.connect("motion", lambda _, x, y: setattr(swarm, "pointer", complex(x, y)))
        motion.connect("leave", lambda _: setattr(swarm, "pointer", complex(np.inf, np.inf)))
        self.add_controller(motion)

        click = Gtk.GestureClick()
        click.connect("pressed", lambda _, presses, x, y: swarm.strike(complex(x, y)))
        self.add_controller(click)

    def do_snapshot(self, snapshot: Gtk.Snapshot) -> None:
        self.swarm.draw(snapshot)


def activate(app: Gtk.Application) -> None:
    engine = GameFlow.Engine(interval=1 / 60)
    swarm = Swarm()
    engine.add("swarm", swarm)

    view = View(swarm)
    legend = Gtk.Label(margin_top=8, margin_bottom=8)
    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    box.append(view)
    box.append(legend)
    window = Gtk.ApplicationWindow(application=app, title="Swarm", resizable=False, child=box)

    def on_frame(*_: object) -> None:
        legend.set_markup(swarm.describe())
        view.queue_draw()

    engine.connect("frame", on_frame)
    app.connect("shutdown", lambda _: engine.destroy())

    engine.start()
    window.present()


app = Gtk.Application()
app.connect("activate", activate)
raise SystemExit(app.run())
