#!/usr/bin/python3
"""100,000 agents wander, flee the pointer and rest, in a GTK 4 window. It needs NumPy.

An agent is no Python object, only an index into the swarm's arrays. Each hook is called once for
all the agents of its state, and works on those arrays.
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

Agents = NDArray[np.intp]
random = np.random.default_rng()


def pixel(color: str) -> np.uint32:
    """The bytes of "#rrggbb" and an alpha, as one number."""
    return np.uint32(np.frombuffer(bytes.fromhex(color[1:] + "ff"), np.uint32)[0])


class Activity(GameFlow.State):
    color = "#ffffff"

    @property
    def swarm(self) -> "Swarm":
        crowd = self.get_crowd()
        assert isinstance(crowd, Swarm)
        return crowd

    @property
    def agents(self) -> Agents:
        return np.asarray(self.get_agents(), np.intp)

    def do_draw(self, snapshot: Gtk.Snapshot) -> None:
        place = self.swarm.place[self.agents]
        rows, columns = place.imag.astype(np.intp), place.real.astype(np.intp)
        self.swarm.picture[rows % HEIGHT, columns % WIDTH] = pixel(self.color)


class Rest(Activity):
    color = "#26a269"

    def do_enter(self) -> None:
        self.swarm.wait(self.agents, 1, 3)

    def do_run(self, delta: float) -> None:
        self.swarm.look_around(self.agents, delta)


class Wander(Activity):
    color = "#62a0ea"

    def do_enter(self) -> None:
        agents = self.agents
        self.swarm.velocity[agents] = 25 * np.exp(2j * np.pi * random.random(len(agents)))
        self.swarm.wait(agents, 1, 8)

    def do_run(self, delta: float) -> None:
        agents = self.agents
        self.swarm.move(agents, delta)
        self.swarm.look_around(agents, delta)


class Flee(Activity):
    color = "#ffa348"

    def do_enter(self) -> None:
        agents = self.agents
        away = np.angle(self.swarm.place[agents] - self.swarm.pointer)
        self.swarm.velocity[agents] = random.uniform(60, 180, len(agents)) * np.exp(1j * away)

    def do_run(self, delta: float) -> None:
        self.swarm.move(self.agents, delta)


def make_chart() -> GameFlow.Machine:
    chart = GameFlow.Machine()
    chart.add("wander", Wander())
    chart.add("rest", Rest())
    chart.add("flee", Flee())
    chart.on_event("wander", "rest", "bored")
    chart.on_event("rest", "wander", "bored")
    chart.on_event(None, "flee", "scared")
    chart.on_timeout("flee", "rest", 0.8)
    return chart


class Swarm(GameFlow.Crowd):
    def __init__(self) -> None:
        super().__init__(chart=make_chart())
        self.pointer = complex(np.inf, np.inf)
        self.picture = np.zeros((HEIGHT, WIDTH), np.uint32)

        spots = random.uniform(0, WIDTH, N_AGENTS) + 1j * random.uniform(0, HEIGHT, N_AGENTS)
        self.place = spots.astype(np.complex64)
        self.velocity = np.zeros(N_AGENTS, np.complex64)
        self.patience = np.zeros(N_AGENTS, np.float32)
        for _ in range(N_AGENTS):
            self.add()

    def wait(self, agents: Agents, least: float, most: float) -> None:
        """A timeout is the same for all, so a random wait is kept in an array."""
        self.patience[agents] = random.uniform(least, most, len(agents))

    def move(self, agents: Agents, delta: float) -> None:
        place = self.place[agents] + self.velocity[agents] * delta
        place.real -= WIDTH * np.floor(place.real / WIDTH)
        place.imag -= HEIGHT * np.floor(place.imag / HEIGHT)
        self.place[agents] = place

    def look_around(self, agents: Agents, delta: float) -> None:
        self.patience[agents] -= delta
        is_near = np.abs(self.place[agents] - self.pointer) < FRIGHT_RADIUS
        self.send_many(agents[is_near], "scared")
        self.send_many(agents[(self.patience[agents] <= 0) & ~is_near], "bored")

    def do_draw(self, snapshot: Gtk.Snapshot) -> None:
        self.picture.fill(pixel("#15131c"))

    def do_draw_after(self, snapshot: Gtk.Snapshot) -> None:
        pixels = GLib.Bytes.new(self.picture.tobytes())
        texture = Gdk.MemoryTexture.new(WIDTH, HEIGHT, Gdk.MemoryFormat.R8G8B8A8_PREMULTIPLIED,
                                        pixels, 4 * WIDTH)
        snapshot.append_texture(texture, Graphene.Rect().init(0, 0, WIDTH, HEIGHT))

    def describe(self) -> str:
        return "      ".join(
            f'<span color="{state.color}">⬤</span> {state.get_name()} '
            f'<span font_features="tnum">{self.get_n_agents(state):,}</span>'
            for state in self.get_chart().observe_children()
        )


class View(Gtk.Widget):
    def __init__(self, swarm: Swarm) -> None:
        super().__init__(width_request=WIDTH, height_request=HEIGHT)
        self.swarm = swarm

        motion = Gtk.EventControllerMotion()
        motion.connect("motion", lambda _, x, y: setattr(swarm, "pointer", complex(x, y)))
        motion.connect("leave", lambda _: setattr(swarm, "pointer", complex(np.inf, np.inf)))
        self.add_controller(motion)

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
