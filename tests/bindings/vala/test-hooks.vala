/* Hooks, transitions, signals and ownership, from Vala. */

using GameFlow;

/* Overrides every hook, and chains up from each. */
class Probe : State {
    public void note (string text) {
        say (@"$name.$text");
    }

    static string name_of (Object? canvas) {
        return canvas == null ? "" : ((Action) canvas).name;
    }

    public override void enter () {
        note ("enter");
        base.enter ();
    }

    public override void run (double delta) {
        note (@"run($delta)");
        base.run (delta);
    }

    public override void exit () {
        note ("exit");
        base.exit ();
    }

    public override void completed () {
        note ("completed");
        base.completed ();
    }

    public override void suspend () {
        note ("suspend");
        base.suspend ();
    }

    public override void resume () {
        note ("resume");
        base.resume ();
    }

    public override bool handle_event (string event, Variant? data) {
        note ("%s(%s)".printf (event, data == null ? "" : data.print (false)));
        return base.handle_event (event, data) || event == "mine";
    }

    public override void draw (Object? canvas) {
        note (@"draw($(name_of (canvas)))");
        base.draw (canvas);
    }

    public override void draw_after (Object? canvas) {
        note (@"draw_after($(name_of (canvas)))");
        base.draw_after (canvas);
    }
}

class Chooser : Machine {
    public override void enter () {
        say ("root.enter");
        base.enter ();
    }

    public override unowned State? next_state (State completed) {
        say (@"root.next_state($(completed.name))");
        return completed.name == "a" ? find ("c") : base.next_state (completed);
    }
}

class Counter : Probe {
    public int step = 10;
    public int score { get; set; }
    public signal void scored (int score);

    public override void run (double delta) {
        base.run (delta);
        score += step;
        scored (score);
    }
}

Machine build (Machine root = new Machine (), State a = new Probe ()) {
    root.add ("a", a);
    root.add ("b", new Probe ());
    root.add ("c", new Probe ());
    return root;
}

void test_hooks () {
    var root = build (new Chooser ());
    root.start ();
    root.tick (0.5);
    root.draw (new SimpleAction ("canvas", null));
    root.draw (null);
    assert_said ("root.enter a.enter a.run(0.5) a.draw(canvas) a.draw_after(canvas) " +
                 "a.draw() a.draw_after()");

    assert_true (root.send ("mine", 7));
    assert_false (root.send ("other"));
    root.push ("b");
    root.pop ();
    assert_said ("a.mine(7) a.other() a.suspend b.enter b.exit a.resume");

    root.current.complete ();
    root.current.complete ();
    assert_said ("a.completed root.next_state(a) a.exit c.enter " +
                 "c.completed root.next_state(c) c.exit");
    assert_false (root.active);
}

void test_signals () {
    var world = new SimpleAction ("world", null);
    var a = new Counter ();
    var root = build (new Machine () { context = world }, a);
    a.entered.connect (() => say ("entered"));
    a.exited.connect (() => say ("exited"));
    a.completed.connect (() => say ("completed"));
    a.notify["score"].connect (() => say ("notify::score"));
    a.scored.connect (score => say (@"scored($score)"));
    a.send_on_signal (world, "notify::enabled", "mine");
    root.on_complete ("a", "b");

    root.start ();
    var cancellable = a.get_cancellable ();
    root.tick (0.5);
    world.set_enabled (false);
    assert_said ("a.enter entered a.run(0.5) notify::score scored(10) a.mine(false)");
    assert_true (a.active && a.ticks == 1 && a.elapsed == 0.5 && a.parent == root);
    assert_true (a.find_context (typeof (SimpleAction)) == world);
    assert_true (root.observe_children ().get_item (0) == a);

    a.complete ();
    root.stop ();
    assert_said ("a.completed completed a.exit exited b.enter b.exit");
    assert_true (a.is_complete && cancellable.is_cancelled ());
}

void test_callback_state () {
    var state = new CallbackState ();
    state.set_enter_func (() => say ("enter"));
    state.set_run_func ((self, delta) => say (@"run($delta)"));
    state.set_event_func ((self, event, data) => (int) data == 7);
    state.set_draw_func (() => say ("draw"));
    state.set_exit_func (() => say ("exit"));

    state.start ();
    state.tick (0.5);
    assert_true (state.send ("number", 7));
    state.draw (null);
    state.stop ();
    assert_said ("enter run(0.5) draw exit");
}

class Poster : Engine {
    public Thread<void> thread;

    public override void enter () {
        thread = new Thread<void> (null, () => post ("mine", 7));
    }

    public override bool handle_event (string event, Variant? data) {
        say (@"$event($((int) data))");
        stop ();
        return true;
    }
}

void test_engine () {
    var engine = new Poster () { time_scale = 0 };

    engine.play ();
    engine.thread.join ();
    assert_said ("mine(7)");
}

/* All the local references, and the closures' variables, go out of scope here. */
unowned Machine start_and_drop (int goal) {
    var root = build (new Machine (), new Counter () { step = 21 });
    root.on_condition ("a", "b", a => ((Counter) a).score == goal)
        .set_action (a => ((Probe) a).note (@"won($goal)"));
    root.start ();
    return (Machine) root.current.parent;
}

void test_ownership () {
    unowned var root = start_and_drop (42);
    var weak_root = WeakRef (root);
    var weak_child = WeakRef (root.find ("a"));

    root.tick (0.5);
    root.tick (0.5);
    root.stop ();
    assert_said ("a.enter a.run(0.5) a.run(0.5) a.exit a.won(42) b.enter b.exit");

    assert_true (weak_root.get () == null && weak_child.get () == null);
}

void add_hook_tests () {
    add_test ("/hooks/every-hook-is-called-and-chains-up", test_hooks);
    add_test ("/hooks/signals-and-properties", test_signals);
    add_test ("/hooks/callback-state", test_callback_state);
    add_test ("/hooks/engine-plays-until-a-thread-posts", test_engine);
    add_test ("/hooks/the-tree-alone-keeps-its-states-until-it-stops", test_ownership);
}
