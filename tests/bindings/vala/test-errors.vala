/* Errors from every kind of callback. Only a step's work can throw; the others catch, and fail. */

using GameFlow;

void throw_busy () throws IOError {
    throw new IOError.BUSY ("on purpose");
}

bool boom (State state) {
    try {
        throw_busy ();
    } catch (Error error) {
        state.fail (error);
    }
    return true;
}

class Saboteur : Machine {
    public string where;

    bool reach (string hook) {
        return hook == where && boom (this);
    }

    public override void enter () { reach ("enter"); }
    public override void run (double delta) { reach ("run"); }
    public override void exit () { reach ("exit"); }
    public override void resume () { reach ("resume"); }
    public override void draw (Object? canvas) { reach ("draw"); }
    public override void draw_after (Object? canvas) { reach ("draw_after"); }
    public override void completed () { reach ("completed"); }
    public override void suspend () { reach ("suspend"); }
    public override bool handle_event (string event, Variant? data) { return reach ("handle_event"); }

    public override unowned State? next_state (State completed) {
        reach ("next_state");
        return null;
    }
}

/* Goes through every callback in turn, for as long as `a` lasts. */
Machine sabotage (string where, bool is_taken) {
    var root = new Machine ();
    var a = new Saboteur () { where = where };
    var inner = new CallbackState ();
    a.add ("inner", inner);
    root.add ("a", a);
    root.add ("b", new CallbackState ());
    root.add ("sorry", new Talker ());

    if (is_taken)
        root.on_error ("a", "sorry");
    root.uncaught.connect (error => {
        say (@"uncaught($(error is IOError.BUSY))");
        return true;
    });

    root.on_condition ("a", "b", state => where == "condition" && boom (state));
    root.on_event ("a", null, "next").set_guard (state => where == "guard" && boom (state));
    root.on_event ("a", null, "next").set_action (state => { if (where == "action") boom (state); });
    root.on_complete ("a", "b");
    a.entered.connect (state => { if (where == "entered") boom (state); });
    a.exited.connect (state => { if (where == "exited") boom (state); });

    root.start ();
    for (var step = 0; a.active; step++) {
        switch (step) {
        case 0: root.tick (1); break;
        case 1: root.draw (null); break;
        case 2: root.send ("next"); break;
        case 3: root.push ("b"); break;
        case 4: root.pop (); break;
        case 5: inner.complete (); break;
        default: root.stop (); break;
        }
    }
    return root;
}

void test_raises () {
    foreach (var where in ("enter run resume draw draw_after handle_event next_state condition " +
                           "guard action entered").split (" ")) {
        assert_true (sabotage (where, true).current.get_error () is IOError.BUSY);
        assert_said ("+sorry");
    }
}

void test_uncaught () {
    foreach (var where in ("enter run exit resume draw draw_after completed suspend handle_event " +
                           "next_state condition guard action entered exited").split (" ")) {
        sabotage (where, false).stop ();
        assert_said ("uncaught(true)");
    }
}

/* valac warns of this as it compiles. The error is logged, and the hook returns. */
class Careless : State {
    public override void enter () {
        go_to ("b");
        throw_busy ();
        say ("not reached");
    }
}

void test_not_caught () {
    var root = new Machine ();
    root.add ("a", new Careless ());
    root.add ("b", new Talker ());

    Test.expect_message (null, LEVEL_CRITICAL, "*on purpose*");
    root.start ();
    Test.assert_expected_messages ();
    assert_said ("+b");
}

void add_error_tests () {
    add_test ("/errors/on_error-takes-a-raise-from-each-callback", test_raises);
    add_test ("/errors/a-raise-that-nothing-takes-is-uncaught", test_uncaught);
    add_test ("/errors/an-error-that-a-hook-does-not-catch-is-logged", test_not_caught);
}
