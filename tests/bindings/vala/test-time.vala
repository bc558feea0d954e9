/* Rates, timed events and the tickless engine, from Vala. */

using GameFlow;

void test_rate () {
    var root = talkers ("a");
    root.clock_rate = 4;
    root.start ();
    root.current.clock_rate = 0.5;
    var id = root.current.send_every (1, "beat", 7);
    root.current.send_every (4, "bar");

    root.tick (1);
    root.current.cancel_send (id);
    root.tick (1);
    assert_said ("+a a.beat(7) a.beat(7) a.bar()");
    assert_true (root.clock_rate == 4 && root.current.elapsed == 4);
    root.stop ();
}

void test_buffered () {
    var root = talkers ("a b");
    root.on_event ("a", "b", "jump").set_guard (a => a.ticks == 1);
    root.start ();

    root.send_buffered (1, "jump");
    root.tick (0.25);
    root.tick (0.25);
    assert_said ("+a a.jump() a.jump() +b");
    root.stop ();
}

void test_fake_time () {
    var engine = new Engine () { tickless = true, manual = true };
    var day = new Delay (1) { duration = 86400 };
    engine.add ("hour", new Delay (3600));
    engine.add ("day", day);
    engine.add ("done", new Talker ());
    engine.start ();

    engine.advance (3600);
    assert_true (engine.get_time_to_wake () == day.duration);
    engine.advance (engine.get_time_to_wake ());
    assert_said ("+done");
    assert_true (engine.get_time_to_wake () == -1);
    engine.stop ();
}

void test_wake () {
    var engine = new Engine () { tickless = true };
    engine.add ("nap", new Delay (0.01));
    engine.add ("done", new Talker ()).entered.connect (done => done.complete ());

    engine.play ();
    assert_said ("+done");
    assert_true (engine.tickless && engine.ticks == 0);
}

void add_time_tests () {
    add_test ("/time/a-rate-scales-a-repeating-event", test_rate);
    add_test ("/time/a-buffered-event-is-offered-until-it-is-taken", test_buffered);
    add_test ("/time/a-tickless-engine-runs-on-fake-time", test_fake_time);
    add_test ("/time/a-tickless-engine-wakes-for-its-timer", test_wake);
}
