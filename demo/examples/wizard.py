#!/usr/bin/python3
"""A GTK 4 set-up assistant, which asks for a folder and checks that it can take backups.

wizard.flow is all of its logic. Pages and the spinner come from setters, and a button is usable
while a transition would take its event. If it is closed half-way, it reopens on the same page.
"""

# mypy: disable-error-code=import, allow-subclassing-any

import sys
import time
from pathlib import Path

import gi

gi.require_versions({"GameFlow": "1", "Gtk": "4.0"})
from gi.repository import GameFlow, Gio, GLib, Gtk  # noqa: E402

CHART = Path(__file__).with_name("wizard.flow")
SAVE = Path(GLib.get_user_state_dir(), "gameflow", "wizard.save")


class Window(Gtk.ApplicationWindow):
    """Widgets and work: it knows nothing of their order, or of when they may be used."""

    def __init__(self, app: Gtk.Application) -> None:
        super().__init__(application=app, title="Set Up Backups")
        self.set_default_size(600, 360)

        self.pages = Gtk.Stack(transition_type=Gtk.StackTransitionType.CROSSFADE)
        self.entry = Gtk.Entry(placeholder_text="~/Backups", activates_default=True)
        self.spinner = Gtk.Spinner(height_request=32)
        self.reason = paragraph("")
        self.add_page("welcome", "Welcome", paragraph("Choose where to keep copies of your files."))
        self.add_page("folder", "Backup Folder", self.entry)
        self.add_page("checking", "Checking the Folder", self.spinner)
        self.add_page("problem", "That Folder Cannot Be Used", self.reason)
        self.add_page("ready", "All Set", paragraph("The folder is ready for your backups."))
        self.add_page("help", "Help", paragraph(
            "The folder must exist, and you must be allowed to write to it. "
            "One on another disk is safest."
        ))
        self.set_child(self.pages)

        self.next = Gtk.Button(label="Next", action_name="win.next")
        self.next.add_css_class("suggested-action")
        self.set_default_widget(self.next)
        # Back and Help have shortcuts and take no focus, so that Enter always means Next.
        bar = Gtk.HeaderBar()
        bar.pack_start(Gtk.Button(label="Back", action_name="win.back", can_focus=False))
        bar.pack_end(self.next)
        bar.pack_end(Gtk.Button(label="Help", action_name="win.help", can_focus=False))
        self.set_titlebar(bar)

    def add_page(self, name: str, title: str, body: Gtk.Widget) -> None:
        page = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=18, valign=Gtk.Align.CENTER,
                       margin_start=48, margin_end=48)
        page.append(Gtk.Label(label=title, css_classes=["title-1"]))
        page.append(body)
        self.pages.add_named(page, name)

    def check_folder(self, state: GameFlow.AsyncState, task: Gio.Task) -> None:
        folder = Gio.File.parse_name(self.entry.get_text())
        folder.query_info_async("standard::type,access::can-write", Gio.FileQueryInfoFlags.NONE,
                                GLib.PRIORITY_DEFAULT, task.get_cancellable(), judge, task)


def paragraph(text: str) -> Gtk.Label:
    return Gtk.Label(label=text, wrap=True, natural_wrap_mode=Gtk.NaturalWrapMode.WORD,
                     wrap_mode="word-char", justify=Gtk.Justification.CENTER)


class Folder(GameFlow.State):
    """Keeps what was typed across a save, on whichever page that is made."""

    def do_enter(self) -> None:
        self.get_owner().entry.grab_focus()

    def do_save_data(self) -> GLib.Variant:
        return GLib.Variant("s", self.get_owner().entry.get_text())

    def do_restore_data(self, data: GLib.Variant | None) -> None:
        if data is not None:
            self.get_owner().entry.set_text(data.get_string())


def judge(folder: Gio.File, result: Gio.AsyncResult, task: Gio.Task) -> None:
    try:
        info = folder.query_info_finish(result)
        if info.get_file_type() != Gio.FileType.DIRECTORY:
            raise io_error(Gio.IOErrorEnum.NOT_DIRECTORY, "It is a file, not a folder.")
        if not info.get_attribute_boolean("access::can-write"):
            raise io_error(Gio.IOErrorEnum.PERMISSION_DENIED, "You may not write to it.")
    except GLib.Error as error:
        task.return_error(error)
    else:
        task.return_boolean(True)


def io_error(code: Gio.IOErrorEnum, message: str) -> GLib.Error:
    return GLib.Error.new_literal(Gio.io_error_quark(), message, code)


def build(window: Window) -> GameFlow.State:
    chart = GameFlow.Chart.new_from_file(CHART)
    chart.bind_type("Folder", Folder)
    engine: GameFlow.State = chart.build(window)

    problem = engine.find("screens/steps/problem")
    problem.bind_property("error-message", window.reason, "label")
    for event in "back", "next", "help":
        window.add_action(engine.create_action(event, None))

    return engine


def resume(engine: GameFlow.State) -> None:
    """Starts the engine, where it was saved if that can be read."""
    try:
        engine.restore(GLib.Bytes.new(SAVE.read_bytes()), None)
    except FileNotFoundError:
        engine.start()
    except (OSError, GLib.Error) as error:
        engine.start()
        kept = SAVE.rename(f"{SAVE}.unreadable-{time.time_ns()}")
        print(f"Starting afresh. The old progress is kept in {kept}: {error}", file=sys.stderr)


def save(engine: GameFlow.State) -> None:
    try:
        SAVE.parent.mkdir(parents=True, exist_ok=True)
        GLib.file_set_contents(str(SAVE), engine.save().get_data())
    except (OSError, GLib.Error) as error:
        print(f"Cannot save the progress: {error}", file=sys.stderr)


def activate(app: Gtk.Application) -> None:
    window = Window(app)
    engine = build(window)

    def on_close(_: Window) -> bool:
        save(engine)
        engine.destroy()
        return False

    def on_ended(_: GameFlow.State, result: Gio.AsyncResult) -> None:
        try:
            engine.supervise_finish(result)
        except GLib.Error:
            return  # The window was closed half-way.

        print(f"Backups go to {window.entry.get_text()}")
        SAVE.unlink(missing_ok=True)
        engine.destroy()
        window.destroy()

    window.connect("close-request", on_close)
    resume(engine)
    engine.supervise_async(None, on_ended)
    window.present()


if __name__ == "__main__":
    application = Gtk.Application()
    application.connect("activate", activate)
    application.set_accels_for_action("win.help", ["F1"])
    application.set_accels_for_action("win.back", ["<Alt>Left"])
    sys.exit(application.run())
