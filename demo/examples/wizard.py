#!/usr/bin/python3
"""A GTK 4 set-up assistant, which asks for a folder and checks that it can take backups.

The machine is all of its logic. Pages and the spinner come from setters, and a button is usable
while a transition would take its event. If it is closed half-way, it reopens on the same page.
"""

# mypy: disable-error-code=import, allow-subclassing-any

import sys
import time
from pathlib import Path

import gi

gi.require_versions({"GameFlow": "1", "Gtk": "4.0"})
from gi.repository import GameFlow, Gio, GLib, Gtk  # noqa: E402

SAVE = Path(GLib.get_user_state_dir(), "gameflow", "wizard.save")


class Window(Gtk.ApplicationWindow):
    """Only widgets: it knows nothing of their order, or of when they may be used."""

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


def paragraph(text: str) -> Gtk.Label:
    return Gtk.Label(label=text, wrap=True, natural_wrap_mode=Gtk.NaturalWrapMode.WORD,
                     wrap_mode="word-char", justify=Gtk.Justification.CENTER)


class Folder(GameFlow.State):
    """Keeps what was typed across a save, on whichever page that is made."""

    def do_enter(self) -> None:
        self.find_context(Window).entry.grab_focus()

    def do_save_data(self) -> GLib.Variant:
        return GLib.Variant("s", self.find_context(Window).entry.get_text())

    def do_restore_data(self, data: GLib.Variant | None) -> None:
        if data is not None:
            self.find_context(Window).entry.set_text(data.get_string())


class Checking(GameFlow.AsyncState):
    def do_start_task(self, task: Gio.Task) -> None:
        folder = Gio.File.parse_name(self.find_context(Window).entry.get_text())
        folder.query_info_async("standard::type,access::can-write", Gio.FileQueryInfoFlags.NONE,
                                GLib.PRIORITY_DEFAULT, task.get_cancellable(), self.judge, task)

    @staticmethod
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


class Problem(GameFlow.State):
    def do_enter(self) -> None:
        if error := self.get_error():
            self.find_context(Window).reason.set_text(error.message)

    def do_restore_data(self, data: GLib.Variant | None) -> None:
        self.do_enter()


def build(window: Window) -> GameFlow.Engine:
    kind = GameFlow.TransitionKind
    engine = GameFlow.Engine(tickless=True, context=window)
    screens = engine.add("screens", GameFlow.Machine())
    steps = screens.add("steps", GameFlow.Machine())
    help_page = screens.add("help", GameFlow.CallbackState())

    steps.add("welcome", GameFlow.CallbackState())
    folder = steps.add("folder", Folder())
    checking = steps.add("checking", Checking(detached=True))
    problem = steps.add("problem", Problem())
    ready = steps.add("ready", GameFlow.CallbackState())

    steps.on_event("welcome", "folder", "next")
    steps.on_event("folder", "welcome", "back")
    steps.on_event("folder", "checking", "next").set_guard(lambda _: bool(window.entry.get_text()))
    steps.on_complete("checking", "ready")
    steps.on_error("checking", "problem")
    steps.on_timeout("checking", None, 10).set_kind(kind.FAIL)
    steps.on_event("problem", "checking", "next")
    steps.on_event("ready", None, "next").set_kind(kind.COMPLETE)
    for page in "checking", "problem", "ready":
        steps.on_event(page, "folder", "back")
    screens.on_event("steps", "help", "help").set_kind(kind.PUSH)
    screens.on_event("help", None, "back").set_kind(kind.POP)

    for state in *steps, help_page:
        state.add_setter(window.pages, "visible-child-name", state.get_name())
    checking.add_setter(window.spinner, "spinning", True)
    problem.add_setter(window.next, "label", "Try Again")
    ready.add_setter(window.next, "label", "Finish")

    for event in "back", "next", "help":
        window.add_action(engine.create_action(event, None))
    # Any event has the actions ask their guards again.
    folder.send_on_signal(window.entry, "changed", "edited")

    return engine


def resume(engine: GameFlow.Engine) -> None:
    """Starts the engine, where it was saved if that can be read."""
    try:
        engine.restore(GLib.Bytes.new(SAVE.read_bytes()), None)
    except FileNotFoundError:
        engine.start()
    except (OSError, GLib.Error) as error:
        engine.start()
        kept = SAVE.rename(f"{SAVE}.unreadable-{time.time_ns()}")
        print(f"Starting afresh. The old progress is kept in {kept}: {error}", file=sys.stderr)


def save(engine: GameFlow.Engine) -> None:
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

    def on_ended(_: GameFlow.Engine, result: Gio.AsyncResult) -> None:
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
