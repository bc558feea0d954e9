/* Saving and restoring, from Vala. */

using GameFlow;

class Enemy : State {
    public int health;

    public override Variant? save_data () {
        if (health == 0)
            return null;
        return health;
    }

    public override void restore_data (Variant? data) {
        health = data == null ? 0 : (int) data;
        say (@"$name.restore($health)");
    }
}

Group build_fight () {
    var root = new Group ();
    var score = new CallbackState ();
    score.set_save_data_func (() => 7);
    score.set_restore_data_func ((self, data) => say (@"score.restore($((int) data))"));
    root.add ("score", score);
    root.add ("judge", new Talker ());
    return root;
}

Bytes save_fight () {
    var root = build_fight ();
    root.start ();
    root.add ("orc", new Enemy () { health = 3 });
    root.add ("ghost", new Enemy ());
    root.find ("judge").send_later (1, "bonus", 7);
    root.tick (0.5);

    var saved = root.save ();
    root.stop ();
    assert_said ("+judge");
    return saved;
}

void test_round_trip () {
    var saved = save_fight ();
    var root = build_fight ();

    root.restore (saved, (parent, name, data) => {
        say (@"recreate($(parent == root),$name,$(show (data)))");
        return new Enemy ();
    });
    assert_said ("recreate(true,orc,3) recreate(true,ghost,) " +
                 "score.restore(7) orc.restore(3) ghost.restore(0)");
    assert_true (root.save ().compare (saved) == 0);

    root.tick (0.5);
    assert_said ("judge.bonus(7)");

    var watched = WeakRef (root.find ("orc"));
    root.stop ();
    root = null;
    assert_true (watched.get () == null);
}

void test_misfits () {
    var saved = save_fight ();
    var root = build_fight ();

    foreach (var bytes in new Bytes[] { saved, saved[0:saved.length - 1] }) {
        try {
            root.restore (bytes);
        } catch (FlowError.MISMATCH error) {
            say ("mismatch");
        } catch (FlowError.DAMAGED error) {
            say ("damaged");
        }
    }
    assert_said ("mismatch damaged");
    assert_false (root.active);
}

void test_update () {
    var old = talkers ("town cave");
    var updated = talkers ("town grotto");
    var old_panel = new Panel () { page = 3 };
    var panel = new Panel ();
    Bytes? saved = null;
    old.keep_property (old_panel, "page");
    old.settled.connect (root => saved = root.save ());
    updated.keep_property (panel, "page");
    updated.find ("grotto").add_former_path ("cave");

    old.start ();
    old.go_to ("cave");
    updated.restore (saved);
    assert_true (updated.current.name == "grotto" && panel.page == 3);
}

void add_save_tests () {
    add_test ("/save/a-save-from-settled-keeps-a-property-across-a-renaming", test_update);
    add_test ("/save/a-fresh-tree-goes-on-from-a-save", test_round_trip);
    add_test ("/save/a-save-that-does-not-fit-is-thrown-out", test_misfits);
}
