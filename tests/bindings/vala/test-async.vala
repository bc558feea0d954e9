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

void add_async_tests () {
    add_test ("/async/an-error-takes-its-transition-and-is-held", test_failure);
    add_test ("/async/steps-succeed-in-turn", test_success);
    add_test ("/async/a-step-fails-by-its-call-by-throwing-or-by-returning-false", test_failed_steps);
    add_test ("/async/abandoned-work-keeps-its-state-until-it-replies", test_abandoned_lifetime);
}
