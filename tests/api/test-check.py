"""Shows that check.py fails on each kind of change. Usage: test-check.py GIR HEADER-FOLDER..."""

import re
import sys
import tempfile
from pathlib import Path

import harness
import surface
from harness import equal

GIR, *FOLDERS = sys.argv[1:]
ORIGINAL = {"api.gir": Path(GIR).read_text(encoding="utf-8"),
            "gameflow.h": surface.read_headers(FOLDERS).replace('#include "', '// "')}
folder = tempfile.TemporaryDirectory()
baseline = Path(folder.name, "baseline.txt")


def check(*edits, status=1, record=False):
    """Each edit is a pattern and what replaces its first match, in the GIR or the header."""
    files = dict(ORIGINAL)
    for pattern, replacement in edits:
        name = "gameflow.h" if pattern.startswith("#") else "api.gir"
        files[name], count = re.subn(pattern, replacement, files[name], count=1, flags=re.DOTALL)
        assert count == 1, pattern
    for name, text in files.items():
        Path(folder.name, name).write_text(text, encoding="utf-8")

    output = harness.run(sys.executable, Path(__file__).with_name("check.py"),
                         *["--record"] * record, baseline, Path(folder.name, "api.gir"),
                         folder.name, status=status)
    return re.findall(r"^(?:added|changed|removed): .*", output, re.MULTILINE)


def start_afresh():
    baseline.write_text("")
    check(status=0, record=True)


def assert_caught(*cases):
    start_afresh()
    for pattern, replacement, fault in cases:
        faults = check((pattern, replacement))
        assert fault in faults, (fault, faults)


def test_removals_fail():
    assert_caught(
        (r'<method name="pop".*?</method>', "", "removed: method Machine.pop"),
        (r'<property name="loop".*?</property>', "", "removed: property Sequence.loop"),
        (r'<glib:signal name="frame".*?</glib:signal>', "", "removed: signal Engine.frame"),
        (r'<virtual-method name="exit".*?</virtual-method>', "",
         "removed: virtual-method State.exit"),
        (r'<member name="deep".*?</member>', "", "removed: member History.deep"),
        (r'<class name="Group".*?</class>', "", "removed: class Group"),
        (r"#define GAME_TYPE_RUN ", "// ", "removed: macro GAME_TYPE_RUN"),
    )


def test_changed_signatures_fail():
    tick = "changed: method State.tick"
    assert_caught(
        (r'"game_state_tick"', '"game_state_step"', tick),
        (r'("game_state_tick".*?c:type=")double', r"\1float", tick),
        (r'("game_state_tick".*?name=")delta', r"\1seconds", tick),
        (r'("game_state_tick".*?)<parameter .*?</parameter>', r"\1", tick),
        (r'("game_state_tick")', r'\1 introspectable="0"', tick),
        (r'("game_state_dup_path".*?ownership=")full', r"\1none", "changed: method State.dup_path"),
        (r'("game_state_send".*?)nullable="1"', r"\1", "changed: method State.send"),
        (r'("GameGuardFunc">.*?name=")gboolean', r"\1gint", "changed: callback GuardFunc"),
    )


def test_changed_types_properties_signals_and_values_fail():
    assert_caught(
        (r'(<class name="Run".*?parent=")Machine', r"\1Group", "changed: class Run"),
        (r'(<class name="Run")', r'\1 final="1"', "changed: class Run"),
        (r'(<property name="loop".*?)writable="1"', r"\1", "changed: property Sequence.loop"),
        (r'(<property name="depth".*?name=")guint', r"\1gint", "changed: property Machine.depth"),
        (r'(<glib:signal name="frame".*?name=")none', r"\1gint", "changed: signal Engine.frame"),
        (r'(<member name="deep".*?value=")2', r"\g<1>3", "changed: member History.deep"),
    )


NEW_HOOK = '<field name="wake"><callback name="wake"/></field>'


def test_moved_slots_and_grown_structs_fail():
    assert_caught(
        (r'(<field name="enter">.*?</field>)(.*?</field>)', r"\2\1",
         "changed: slot GameStateClass[1]"),
        (r'(<field name="draw_after">.*?</field>)', rf"\1{NEW_HOOK}",
         "changed: size GameStateClass"),
    )


def test_additions_fail_until_they_are_recorded():
    edits = [
        (r'(<field name="draw_after">.*?)(<field name="padding".*?fixed-size=")(\d+)',
         lambda match: f"{match[1]}{NEW_HOOK}{match[2]}{int(match[3]) - 1}"),
        (r'(<member name="deep")', r'<member name="timed" value="3"/>\1'),
    ]
    start_afresh()
    slot = f"slot GameStateClass[{baseline.read_text().count('slot GameStateClass[')}]"
    equal(check(*edits), ["added: member History.timed", f"added: {slot}"])
    check(*edits, status=0, record=True)
    check(*edits, status=0)
    equal(check(), ["removed: member History.timed", f"removed: {slot}"])


def test_recording_refuses_a_removal():
    start_afresh()
    before = baseline.read_text()
    check((r'<method name="pop".*?</method>', ""), record=True)
    equal(baseline.read_text(), before)


def test_documentation_deprecation_and_the_version_may_change():
    start_afresh()
    check((r'(<method name="pop")(.*?<doc .*?>)', r'\1 deprecated="1"\2New words. '),
          (r'(name="MINOR_VERSION".*?value=")', r"\g<1>9"), status=0)


with folder:
    harness.main(globals())
