/* Failure, async states and supervision, from Vala. */

using GameFlow;

class Reader : AsyncState {
    public InputStream stream = new MemoryInputStream.from_data ("hi".data);

    public override async bool work_async (Cancellable? cancellable) throws Error {
        say ("read");
        var bytes = yield stream.read_bytes_async (1, Priority.DEFAULT, cancellable);
        say (@"$((char) bytes[0])");
        return true;
    }
}

/* It ends before it has yielded. */
class Quitter : AsyncState {
    public Error? problem;

    public override async bool work_async (Cancellable? cancellable) throws Error {
        if (problem != null)
            throw problem;
        return false;
    }
}

/* It pays no heed to its cancellable. */
class Dawdler : AsyncState {
    public override async bool work_async (Cancellable? cancellable) throws Error {
        Idle.add (work_async.callback, Priority.LOW);
        yield;
        say (@"cancelled($(cancellable.is_cancelled ()))");
        throw new IOError.BUSY ("heard by nobody");
    }
}

class Tasker : AsyncState {
    public override void start_task (Task task) {
        say ("task");
        task.return_boolean (true);
    }
}

GameFlow.Sequence start_steps (State[] steps) {
    var root = new GameFlow.Sequence ();
    foreach (var step in steps)
        root.add (null, step);
    root.start ();
    return root;
}

void drain () {
    while (MainContext.default ().iteration (false));
}

async void say_outcome (State state, Cancellable? cancellable = null) {
    try {
        say (@"$(yield state.supervise_async (cancellable))");
    } catch (FlowError.INTERRUPTED error) {
        say ("interrupted");
    } catch (IOError.CANCELLED error) {
        say ("cancelled");
    } catch (IOError.CLOSED error) {
        say ("closed");
    } catch (IOError.FAILED error) {
        say ("failed");
    } catch (Error error) {
        say (error.message);
    }
}

void await_outcome (State state) {
    var loop = new MainLoop ();
    say_outcome.begin (state, null, () => loop.quit ());
    loop.run ();
}

void test_failure () {
    var root = talkers ("a b c");
    root.on_error ("a", "b").set_guard (a => a.get_error () is IOError.BUSY);
    root.on_error (null, "c");
    root.on_timeout ("a", null, 1).kind = FAIL;
    root.start ();
    assert_true (root.get_error () == null);

    root.current.fail (new IOError.BUSY ("busy"));
    assert_cmpstr (root.current.get_error ().message, EQ, "busy");
    root.go_to ("a");
    root.current.fail_literal (FlowError.quark (), FlowError.TOO_NEW, "new");
    assert_true (root.current.get_error () is FlowError.TOO_NEW);
    root.go_to ("a");
    root.tick (1);
    assert_true (root.current.get_error () is IOError.TIMED_OUT);
    assert_said ("+a +b +a +c +a +c");
    root.stop ();
}

void test_success () {
    var reader = new Reader ();

    await_outcome (start_steps ({ reader, new Tasker (), new Reader () { stream = reader.stream } }));
    assert_said ("read h task read i true");
}

void test_failed_steps () {
    var reader = new Reader ();
    reader.stream.close ();

    await_outcome (start_steps ({ reader, new Reader () }));
    assert_said ("read closed");
    await_outcome (start_steps ({ new Quitter () { problem = new IOError.BUSY ("thrown") } }));
    await_outcome (start_steps ({ new Quitter () }));
    assert_said ("thrown failed");
}

void test_abandoned_lifetime () {
    var root = start_steps ({ new Dawdler () });
    var watched = WeakRef (root.current);
    root.stop ();
    root = null;

    assert_true (watched.get () != null);
    drain ();
    assert_true (watched.get () == null);
}

void test_lambdas () {
    var stream = new MemoryInputStream.from_data ("hi".data);
    var buffer = new uint8[2];
    var read = new AsyncState.with_funcs (
        (state, cancellable, done) => stream.read_async.begin (buffer, Priority.DEFAULT, cancellable, done),
        (state, result) => stream.read_async.end (result) == 2);
    var root = start_steps ({ read });

    await_outcome (root);
    assert_true (buffer[0] == 'h');
    stream.close ();
    root.start ();
    await_outcome (root);
    assert_said ("true closed");
}

/* Its reply comes late, after the cancellation. */
class Hoarder : Dawdler {
    public override void work_discard (AsyncResult result) {
        say ("discard");
    }
}

void test_clean_up () {
    var root = start_steps ({ new Hoarder (), new Reader (), new Tasker () { clean_up = ALWAYS } });
    say_outcome.begin (root);
    root.cancel ();
    drain ();
    assert_said ("cancelled(true) discard task cancelled");
}

void test_retry () {
    var retry = new Retry (5, 0);
    retry.add ("try", new Quitter () { problem = new IOError.BUSY ("busy") });
    retry.set_filter (state => state.get_error () is IOError.BUSY && ((Retry) state).attempt < 3);

    await_outcome (start_steps ({ retry }));
    assert_said ("busy");
    assert_true (retry.attempt == 3);
}

async void knock (State door) {
    try {
        say (@"$(yield door.call_async ("open"))");
        yield door.call_async ("open", 7);
    } catch (Error error) {
        say (@"$(error is IOError.BUSY)");
    }
}

void test_call () {
    var door = talkers ("shut open");
    door.on_event ("shut", "open", "open");
    var refusal = door.on_event ("open", null, "open");
    refusal.kind = REFUSE;
    refusal.error = new IOError.BUSY ("ajar");

    door.start ();
    knock.begin (door);
    drain ();
    assert_said ("+shut shut.open() +open true open.open(7) true");
}

void add_async_tests () {
    add_test ("/async/a-cancelled-flow-cleans-up-and-discards-the-late-reply", test_clean_up);
    add_test ("/async/a-retry-asks-its-filter", test_retry);
    add_test ("/async/a-call-is-answered", test_call);
    add_test ("/async/a-step-is-made-of-two-lambdas", test_lambdas);
    add_test ("/async/an-error-takes-its-transition-and-is-held", test_failure);
    add_test ("/async/steps-succeed-in-turn", test_success);
    add_test ("/async/a-step-fails-by-its-call-by-throwing-or-by-returning-false", test_failed_steps);
    add_test ("/async/abandoned-work-keeps-its-state-until-it-replies", test_abandoned_lifetime);
}
