/* Reading and driving a tree, and its ties to other objects, from Vala. */

using GameFlow;

void test_version () {
    assert_true (get_major_version () == MAJOR_VERSION && get_minor_version () == MINOR_VERSION &&
                 get_micro_version () == MICRO_VERSION);
}

void test_walk () {
    var root = talkers ("a b");
    root.start ();
    root.push ("b");

    var b = root.get_first_child ().get_next_sibling ();
    assert_true (root.get_stacked (0).name == "a" && root.get_stacked (1) == b);
    assert_true (b.get_root () == root && b.get_next_sibling () == null && b.get_first_child () == null);
    assert_true ("suspended" in root.to_text ());
    root.stop ();
}

void test_transitions () {
    var root = talkers ("a b");
    root.on_event ("a", "b", "next").set_guard (a => a.get_event_data () != null);
    root.on_timeout ("a", "b", 2);
    root.start ();
    root.tick (0.5);

    var list = root.current.list_transitions ();
    var next = (Transition) list.get_item (0);
    var late = (Transition) list.get_item (1);
    assert_true (next.trigger == EVENT && next.event == "next" && next.guarded && next.machine == root);
    assert_true (late.trigger == TIMEOUT && late.duration == 2 && late.get_remaining () == 1.5);
    assert_null (late.event);
    assert_true (root.can_send ("next", 7) && !root.can_send ("next"));

    root.remove_transition (next);
    assert_null (next.machine);
    assert_false (root.can_send ("next", 7));
    root.stop ();
}

void test_refusal () {
    var root = talkers ("a b");
    root.on_event ("a", "b", "next").set_guard (() => false);
    root.start ();

    var tracer = new Tracer (root);
    tracer.step.connect ((self, kind, state, detail) => {
        if (kind == REFUSED)
            say (@"refused($(self.get_transition ().event))");
    });
    root.send ("next");
    assert_said ("+a a.next() refused(next)");
    assert_true (tracer.root == root && tracer.get_transition () == null);
    root.stop ();
}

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

void test_defer () {
    var root = talkers ("a b");
    root.on_event ("a", "b", "next").set_action (a => {
        var event = a.get_event ();
        a.defer (state => say (@"deferred($(state.name),$event)"));
        say ("action");
    });

    root.start ();
    root.send ("next");
    assert_said ("+a a.next() action +b deferred(a,next)");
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

void test_actions () {
    var root = talkers ("a b");
    root.on_event ("a", "b", "next");
    root.on_event ("b", "a", "back");
    var next = root.create_action ("next", VariantType.INT32);
    var back = root.create_action ("back");

    root.start ();
    assert_true (next.enabled && !back.enabled);
    next.activate (7);
    assert_true (!next.enabled && back.enabled);
    assert_said ("+a a.next(7) +b");
    root.stop ();
    assert_false (back.enabled);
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

void add_tree_tests () {
    add_test ("/tree/the-version-is-that-of-the-header", test_version);
    add_test ("/tree/a-tree-is-walked", test_walk);
    add_test ("/tree/transitions-are-read-and-removed", test_transitions);
    add_test ("/tree/a-tracer-names-the-transition-that-was-refused", test_refusal);
    add_test ("/tree/a-callback-state-has-a-function-for-each-hook", test_hook_funcs);
    add_test ("/tree/a-deferred-function-waits-until-the-tree-settles", test_defer);
    add_test ("/tree/destroy-breaks-a-cycle-through-the-tree", test_destroy);
    add_test ("/tree/an-action-follows-the-tree-and-sends-its-parameter", test_actions);
    add_test ("/tree/setters-take-plain-values-and-hold-their-object-weakly", test_setters);
}
