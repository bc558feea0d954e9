"""The gameflow command, and what is installed with it. Usage: test-command.py GAMEFLOW TOP"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import harness
from harness import equal

GAMEFLOW, TOP = map(Path, map(os.path.abspath, sys.argv[1:]))
DATA = TOP / "lib" / "tools" / "command"
scratch = tempfile.TemporaryDirectory()
os.chdir(scratch.name)

Path("door.flow").write_text("""\
door {
  shut { on open if not locked -> "öppen"; }
  "öppen" { class: Ajar; after 2s -> shut => slam; }
}
""", encoding="utf-8")
Path("typo.flow").write_text("m {\n  a { on e -> idel; }\n  idle;\n}\n")
Path("island.flow").write_text("m {\n  a { on e -> b; }\n  b { on e -> a; }\n  island;\n}\n")


def gameflow(*arguments, status=0):
    return harness.run(GAMEFLOW, *arguments, status=status, env={**os.environ, "LC_ALL": "C"})


def test_check_is_silent_about_a_sound_chart():
    equal(gameflow("check", "door.flow"), "")


def test_check_gives_the_faults_of_every_file_with_their_places():
    lines = gameflow("check", "typo.flow", "door.flow", "island.flow", status=1).splitlines()

    equal(lines[:3], ['typo.flow:2:15: no state named "idel". Did you mean "idle"?',
                      "    a { on e -> idel; }",
                      "                ^~~~"])
    assert lines[3].startswith("island.flow:4:3: /island: "), lines[3]
    equal(lines[4:6], ["    island;", "    ^~~~~~"])


def test_the_projects_own_charts_are_sound():
    charts = [*TOP.glob("demo/*/*.flow")]
    for page in TOP / "README.md", *TOP.glob("doc/*.md"):
        for i, text in enumerate(re.findall(r"^```flow\n(.*?)^```", page.read_text(), re.M | re.S)):
            charts.append(Path(f"{page.name}-{i}"))
            charts[-1].write_text(text)
    equal(gameflow("check", *charts), "")


def test_a_file_that_cannot_be_read_is_named():
    assert "absent.flow" in gameflow("check", "absent.flow", status=1)
    assert scratch.name in gameflow("draw", scratch.name, status=1)


def test_draw_writes_graphviz_or_mermaid_with_the_names():
    for options, start in ([], "digraph"), (["--mermaid"], "stateDiagram-v2"):
        diagram = gameflow("draw", *options, "door.flow")
        assert diagram.startswith(start), diagram
        assert all(word in diagram for word in ("öppen", "not locked", "slam")), diagram


def test_draw_fails_if_it_cannot_write():
    if not Path("/dev/full").exists():
        raise harness.Skip("needs /dev/full")
    with open("/dev/full", "w") as full:
        result = subprocess.run([GAMEFLOW, "draw", "door.flow"], stdout=full,
                                stderr=subprocess.PIPE)
    equal(result.returncode, 1)
    assert b"cannot write" in result.stderr


def test_explore_says_what_it_has_tried():
    lines = gameflow("explore", "door.flow").splitlines()
    equal(lines[0], "door.flow: trying both answers of each function and test: locked")
    assert lines[1].startswith("door.flow: nothing gets stuck"), lines
    equal(len(lines), 2)


def test_explore_gives_the_way_to_an_error_and_records_it():
    Path("lossy.flow").write_text("m { a { on go -> b; } b { work => f; done -> a; } }")
    report = gameflow("explore", "--record", "lossy.gameflow", "lossy.flow", status=1)
    assert re.search(r"send go\n +fail /b", report), report
    assert b"go" in Path("lossy.gameflow").read_bytes()


def test_explore_takes_it_that_code_completes_what_is_waited_for():
    Path("code.flow").write_text("""Sequence s {
      first { enter => set_up; }
      m { a { class: A; done -> b; } b { run => f; done -> a; } } }""")
    assert "nothing gets stuck" in gameflow("explore", "code.flow")


def test_explore_finds_two_regions_that_wait_for_each_other():
    Path("stuck.flow").write_text("""Group g {
      m { a { when in /n/d -> b; } b { after 1s -> complete; } }
      n { c { when in /m/b -> d; } d { after 1s -> complete; } } }""")
    assert "/m/a" in gameflow("explore", "stuck.flow", status=1)


def test_explore_places_a_transition_that_is_never_taken():
    Path("late.flow").write_text("m {\n  a { on e if in b -> b; on f -> b; }\nb { on f -> a; } }")
    assert "late.flow:2:7: this transition is never taken" in gameflow("explore", "late.flow",
                                                                       status=1)


def test_explore_does_not_pass_what_it_has_not_seen_whole():
    assert "stuck" not in gameflow("explore", "--max-configurations=1", "door.flow", status=1)


def test_wrong_arguments_exit_with_2():
    for arguments, word in [([], "Usage"), (["chek"], '"chek"'), (["check"], "give one"),
                            (["draw", "a", "b"], "give one"), (["draw", "--svg", "a"], "--svg")]:
        assert word in gameflow(*arguments, status=2)


def test_the_man_page_has_every_command_and_option():
    page = (DATA / "gameflow.1").read_text().replace("\\-", "-")
    for command in re.findall(r"^  (\w+) ", gameflow("--help"), re.M):
        assert f".B gameflow {command}" in page, command
        for option in re.findall(r"--[\w-]+", gameflow(command, "--help")):
            assert option in page, option


def test_a_chart_has_its_mime_type():
    if not shutil.which("update-mime-database"):
        raise harness.Skip("needs update-mime-database")
    Path("mime/packages").mkdir(parents=True)
    shutil.copy(DATA / "gameflow.xml", "mime/packages")
    harness.run("update-mime-database", "-n", "mime")
    assert "text/x-gameflow:*.flow" in Path("mime/globs2").read_text()


def test_highlighting_finds_the_keywords():
    try:
        import gi
        gi.require_version("GtkSource", "5")
        from gi.repository import GtkSource
    except (ImportError, ValueError):
        raise harness.Skip("needs GtkSourceView 5")

    manager = GtkSource.LanguageManager()
    manager.set_search_path([str(DATA), *manager.get_search_path()])
    buffer = GtkSource.Buffer(language=manager.guess_language("door.flow", None))
    buffer.set_text('Delay on { done; on key.if if in a -> push on-air => f; x: "if", 2s; } // c')
    buffer.ensure_highlight(*buffer.get_bounds())

    def is_styled(offset):
        return any(tag.props.foreground_set or tag.props.weight_set
                   for tag in buffer.get_iter_at_offset(offset).get_tags())

    buffer.set_style_scheme(GtkSource.StyleSchemeManager().get_scheme("Adwaita"))
    styled = "".join(c if is_styled(i) else " " for i, c in enumerate(buffer.props.text))
    equal(" ".join(styled.split()), 'Delay on on if in -> push => x "if" 2s // c')


harness.main(globals())
