/* What the Vala tests share. They make one program. */

using GameFlow;

string[] lines;

void say (string text) {
    lines += text;
}

void assert_said (string expected) {
    assert_cmpstr (string.joinv (" ", lines), EQ, expected);
    lines = {};
}

string show (Variant? data) {
    return data == null ? "" : data.print (false);
}

/* Logs its entry, and the events that reach it. */
class Talker : State {
    public override void enter () {
        say (@"+$name");
    }

    public override bool handle_event (string event, Variant? data) {
        say (@"$name.$event($(show (data)))");
        return false;
    }
}

Machine talkers (string names) {
    var root = new Machine ();
    foreach (var name in names.split (" "))
        root.add (name, new Talker ());
    return root;
}

void add_test (string path, owned TestDataFunc func) {
    Test.add_data_func (path, () => {
        lines = {};
        func ();
    });
}

int main (string[] args) {
    Test.init (ref args);
    add_hook_tests ();
    add_value_tests ();
    add_error_tests ();
    add_async_tests ();
    add_save_tests ();
    add_crowd_tests ();
    add_chart_tests ();
    add_explorer_tests ();
    return Test.run ();
}
