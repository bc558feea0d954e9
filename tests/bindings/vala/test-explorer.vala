/* The explorer, from Vala. */

using GameFlow;

void test_search () {
    var explorer = new Explorer (() => {
        var door = new Machine ();
        door.add ("shut", new CallbackState ());
        door.add ("open", new CallbackState ());
        door.on_event ("shut", "open", "push");
        return door;
    });
    explorer.add_event ("knock");
    explorer.add_move ("wait", door => false);
    explorer.add_invariant ("shut", door => ((Machine) door).current.name == "shut");

    try {
        explorer.search ();
    } catch (ExplorerError.INVARIANT error) {
        say (string.joinv (",", explorer.dup_moves ()));
    }
    try {
        explorer.replay ({ "send push" });
    } catch (ExplorerError.INVARIANT error) {
        say ("again");
    }
    assert_said ("send push again");
}

void add_explorer_tests () {
    add_test ("/explorer/a-fault-is-thrown-with-moves-that-replay", test_search);
}
