"""Clicks through the set-up assistant. Usage: xvfb-run test-wizard.py EXAMPLE"""

import contextlib
import io
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import gi
import harness
from harness import equal

scratch = tempfile.TemporaryDirectory()
HOME = Path(scratch.name)
SAVE = HOME / "gameflow" / "wizard.save"
os.environ.update(XDG_STATE_HOME=str(HOME), GIO_USE_VFS="local", LC_ALL="C.UTF-8",
                  GDK_BACKEND="x11", GSK_RENDERER="cairo", GTK_A11Y="none")

gi.require_version("GameFlow", "1")
try:
    gi.require_version("Gtk", "4.0")
except ValueError:
    print("1..0 # SKIP GTK 4 has no typelib here")
    sys.exit()
from gi.repository import GameFlow, GLib, Gtk  # noqa: E402

wizard = runpy.run_path(sys.argv[1], run_name="wizard")


def descendants(widget):
    for child in widget:
        yield child
        yield from descendants(child)


class User:
    def __init__(self, window):
        self.window = window
        self.type = window.entry.set_text
        self.close = window.close

    def buttons(self):
        return {widget.get_label(): widget for widget in descendants(self.window.get_titlebar())
                if isinstance(widget, Gtk.Button) and widget.get_label() and widget.is_sensitive()}

    def click(self, *labels):
        for label in labels:
            self.buttons()[label].emit("clicked")

    def sees(self, page, *usable):
        equal((self.window.pages.get_visible_child_name(), sorted(self.buttons())),
              (page, sorted(usable)))
        equal(self.window.spinner.get_spinning(), page == "checking")

    def wait(self):
        while self.window.spinner.get_spinning():
            GLib.MainContext.default().iteration(True)

    def finish(self):
        self.click("Finish")
        while app.get_windows():
            GLib.MainContext.default().iteration(True)

    def check(self, path):
        self.click("Next")
        self.type(str(path))
        self.click("Next")


app = Gtk.Application()
app.register()


@contextlib.contextmanager
def session(fresh=True, prints=""):
    """Opens the wizard. Whatever is done with it must close it, and print only that."""
    if fresh:
        shutil.rmtree(SAVE.parent, ignore_errors=True)

    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        wizard["activate"](app)
        yield User(app.get_windows()[0])

    equal(app.get_windows(), [])
    assert printed.getvalue().startswith(prints), printed.getvalue()
    equal(printed.getvalue().count("\n"), 1 if prints else 0)


def test_it_leads_to_the_finish():
    with session(prints=f"Backups go to {HOME}\n") as user:
        user.sees("welcome", "Help", "Next")
        user.click("Next")
        user.sees("folder", "Back", "Help")
        user.type(str(HOME))
        user.sees("folder", "Back", "Help", "Next")
        user.click("Next")
        user.sees("checking", "Back", "Help")
        user.wait()
        user.sees("ready", "Back", "Help", "Finish")
        user.finish()


def test_a_failed_check_gives_its_reason_and_can_be_tried_again():
    path = HOME / "<b>later"
    with session() as user:
        user.check(path)
        user.wait()
        user.sees("problem", "Back", "Help", "Try Again")
        assert str(path) in user.window.reason.get_text()

        path.touch()
        user.click("Try Again")
        user.wait()
        equal(user.window.reason.get_text(), "It is a file, not a folder.")

        path.unlink()
        path.mkdir()
        user.click("Try Again")
        user.wait()
        user.sees("ready", "Back", "Help", "Finish")
        user.close()


def test_back_abandons_the_check():
    with session() as user:
        user.check(HOME)
        user.click("Back")
        user.sees("folder", "Back", "Help", "Next")
        user.type(str(HOME / "missing"))
        user.click("Next")
        user.wait()
        user.sees("problem", "Back", "Help", "Try Again")
        user.click("Back", "Back")
        user.sees("welcome", "Help", "Next")
        user.close()


def test_help_covers_a_check():
    with session() as user:
        user.check(HOME)
        user.click("Help")
        user.sees("help", "Back")
        user.click("Back")
        user.wait()
        user.sees("ready", "Back", "Help", "Finish")
        user.close()


def test_it_reopens_where_it_was_closed():
    with session() as user:
        user.check(HOME / "missing")
        user.close()

    with session(fresh=False) as user:
        user.sees("checking", "Back", "Help")
        user.wait()
        reason = user.window.reason.get_text()
        user.click("Help")
        user.close()

    with session(fresh=False, prints="Backups go to") as user:
        user.sees("help", "Back")
        user.click("Back")
        user.sees("problem", "Back", "Help", "Try Again")
        equal(user.window.reason.get_text(), reason)
        user.click("Back")
        equal(user.window.entry.get_text(), str(HOME / "missing"))
        user.type(str(HOME))
        user.click("Next")
        user.wait()
        user.finish()

    equal(list(SAVE.parent.iterdir()), [])


def test_the_program_itself_can_be_finished_with_enter():
    if not shutil.which("xdotool"):
        raise harness.Skip("needs xdotool")
    with session() as user:
        user.check(HOME)
        user.close()

    with subprocess.Popen([sys.executable, sys.argv[1]], stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True) as program:
        while program.poll() is None:
            subprocess.run(["xdotool", "mousemove", "200", "200", "key", "Return", "sleep", "0.2"],
                           check=True)
        assert program.returncode == 0, program.stdout.read()
        assert f"Backups go to {HOME}\n" in program.stdout.read()


def test_an_unreadable_save_is_kept():
    with session() as user:
        user.click("Next")
        user.close()
    damaged = SAVE.read_bytes()[:-1]
    SAVE.write_bytes(damaged)

    with session(fresh=False, prints="Starting afresh.") as user:
        user.sees("welcome", "Help", "Next")
        user.close()

    equal([path.read_bytes() for path in SAVE.parent.glob("*.unreadable-*")], [damaged])


def test_it_closes_even_if_it_cannot_save():
    with session(prints="Cannot save the progress") as user:
        SAVE.mkdir(parents=True)
        user.close()


def test_no_order_of_clicks_and_replies_goes_wrong():
    window = wizard["Window"](None)
    engines = []

    def build():
        while engines:
            engines.pop().destroy()
        window.entry.set_text("")
        engines.append(wizard["build"](window))
        return engines[0]

    def type_or_erase(_):
        window.entry.set_text("" if window.entry.get_text() else "~")
        return True

    def the_running_page_is_shown(engine):
        state = engine
        while isinstance(state, GameFlow.Machine) and state.get_current():
            state = state.get_current()
        return state is engine or state.get_name() == window.pages.get_visible_child_name()

    def it_spins_only_while_checking(_):
        page = window.pages.get_visible_child_name()
        return window.spinner.get_spinning() == (page == "checking")

    def the_last_page_is_reached(engine):
        return engine.find("screens/steps/ready").get_active()

    # Help over every page would make the search several times as long.
    explorer = GameFlow.explore(
        build, moves=[type_or_erase], ignore=["help"], goals=[the_last_page_is_reached],
        invariants=[the_running_page_is_shown, it_spins_only_while_checking])
    equal([line for line in explorer.list_untaken() if "help" not in line], [])
    window.destroy()


harness.main(globals())
