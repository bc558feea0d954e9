/* Functions and values that are handed to the library, from Vala. */

using GameFlow;

void test_hook_funcs () {
    var root = talkers ("b");
    var a = new CallbackState ();
    root.add ("a", a);
    root.initial = "a";
    a.set_suspend_func (() => say ("suspend"));
    a.set_resume_func (() => say ("resume"));
    a.set_draw_after_func (() => say ("draw_after"));
    a.set_completed_func (() => say ("completed"));

    root.start ();
    root.push ("b");
    root.pop ();
    root.draw (null);
    a.complete ();
    assert_said ("suspend +b resume draw_after completed");
    root.stop ();
}

/* Its lambda holds `this`. */
class Knot : Machine {
    construct {
        add ("a", new Talker ());
        on_event ("a", null, "next").set_guard (() => active);
    }
}

void test_destroy () {
    var watched = WeakRef (new Knot ());
    var knot = (Knot) watched.get ();
    assert_nonnull (knot);

    knot.destroy ();
    knot = null;
    assert_true (watched.get () == null);
}

class Panel : Object {
    public bool busy { get; set; }
    public uint page { get; set; }
    public double opacity { get; set; default = 1; }
    public Phase phase { get; set; }
    public string? title { get; set; default = "old"; }
    public string? hint { get; set; default = "hint"; }
    public Action? action { get; set; }

    public string to_string () {
        return @"$busy $page $opacity $((int) phase) $title $(hint ?? "-") $(action?.name ?? "-")";
    }
}

void test_setters () {
    var root = talkers ("a b");
    var panel = new Panel ();
    var b = root.find ("b");
    b.add_setter (panel, "busy", true);
    b.add_setter (panel, "page", 9);
    b.add_setter (panel, "opacity", 0.5);
    b.add_setter (panel, "phase", Phase.UPDATE);
    b.add_setter (panel, "title", "new");
    b.add_setter (panel, "hint", null);
    b.add_setter (panel, "action", new SimpleAction ("quit", null));

    root.start ();
    root.go_to ("b");
    assert_cmpstr (@"$panel", EQ, "true 9 0.5 1 new - quit");
    root.stop ();
    assert_cmpstr (@"$panel", EQ, "false 0 1 0 old hint -");

    var watched = WeakRef (panel);
    panel = null;
    assert_true (watched.get () == null);
}

void add_value_tests () {
    add_test ("/values/a-callback-state-has-a-function-for-each-hook", test_hook_funcs);
    add_test ("/values/destroy-breaks-a-cycle-through-the-tree", test_destroy);
    add_test ("/values/setters-take-plain-values-and-hold-their-object-weakly", test_setters);
}
