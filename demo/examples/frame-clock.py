#!/usr/bin/python3
"""A GTK 4 window whose frame clock drives a manual engine. Space pauses, and Escape quits.

The ball moves only 20 times a second. It looks smooth at any frame rate, because it is drawn
`alpha` of the way from its previous place to its present one.
"""

# mypy: disable-error-code=import, allow-subclassing-any

import gi

gi.require_version("GameFlow", "1")
gi.require_version("Gdk", "4.0")
gi.require_version("Graphene", "1.0")
gi.require_version("Gtk", "4.0")
from gi.repository import GameFlow, Gdk, GLib, Graphene, Gtk  # noqa: E402

WIDTH, HEIGHT, SIZE = 480, 270, 30


def fill(snapshot: Gtk.Snapshot, color: str, x: float, y: float, w: float, h: float) -> None:
    rgba = Gdk.RGBA()
    rgba.parse(color)
    snapshot.append_color(rgba, Graphene.Rect().init(x, y, w, h))


class Ball(GameFlow.State):
    def do_enter(self) -> None:
        self.place = self.before = complex(40, 40)
        self.speed = complex(220, 130)

    def do_run(self, delta: float) -> None:
        ahead = self.place + self.speed * delta
        if not 0 <= ahead.real <= WIDTH - SIZE:
            self.speed = -self.speed.conjugate()
        if not 0 <= ahead.imag <= HEIGHT - SIZE:
            self.speed = self.speed.conjugate()
        self.before, self.place = self.place, self.place + self.speed * delta

    def do_suspend(self) -> None:
        # The engine ticks on through a pause, so alpha keeps changing.
        self.before = self.place

    def do_draw(self, snapshot: Gtk.Snapshot) -> None:
        shown = self.before + (self.place - self.before) * self.get_engine().get_alpha()
        fill(snapshot, "#f6d32d", shown.real, shown.imag, SIZE, SIZE)


class PauseSign(GameFlow.State):
    def do_draw(self, snapshot: Gtk.Snapshot) -> None:
        fill(snapshot, "rgba(0, 0, 0, 0.5)", 0, 0, WIDTH, HEIGHT)
        for x in (WIDTH / 2 - 30, WIDTH / 2 + 10):
            fill(snapshot, "white", x, HEIGHT / 2 - 35, 20, 70)


class View(Gtk.Widget):
    def __init__(self, engine: GameFlow.Engine) -> None:
        super().__init__(width_request=WIDTH, height_request=HEIGHT)
        self.engine = engine
        self.last_frame: int | None = None
        self.add_tick_callback(View.on_frame)

    def on_frame(self, clock: Gdk.FrameClock) -> bool:
        now = clock.get_frame_time()
        if self.last_frame is not None:
            self.engine.advance((now - self.last_frame) / GLib.USEC_PER_SEC)
        self.last_frame = now
        self.queue_draw()
        return True

    def do_snapshot(self, snapshot: Gtk.Snapshot) -> None:
        fill(snapshot, "#1a5fb4", 0, 0, WIDTH, HEIGHT)
        self.engine.draw(snapshot)


def activate(app: Gtk.Application) -> None:
    engine = GameFlow.Engine(manual=True, interval=0.05)
    run = engine.add("run", GameFlow.Run())
    run.get_phase(GameFlow.Phase.UPDATE).add("ball", Ball())
    run.get_phase(GameFlow.Phase.PAUSED).add("sign", PauseSign())

    window = Gtk.ApplicationWindow(
        application=app, title="Frame clock", resizable=False, child=View(engine)
    )

    def on_key(keys: Gtk.EventControllerKey, key: int, *_: object) -> bool:
        if key == Gdk.KEY_space:
            run.paused = not run.paused
        elif key == Gdk.KEY_Escape:
            window.close()
        return key in (Gdk.KEY_space, Gdk.KEY_Escape)

    keys = Gtk.EventControllerKey()
    keys.connect("key-pressed", on_key)
    window.add_controller(keys)

    run.get_phase(GameFlow.Phase.PAUSED).add_setter(window, "title", "Paused")
    app.connect("shutdown", lambda _: engine.stop())

    engine.start()
    window.present()


app = Gtk.Application()
app.connect("activate", activate)
raise SystemExit(app.run(None))
