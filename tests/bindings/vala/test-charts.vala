/* Chart files and their owners, from Vala. */

using GameFlow;

class Bell : Object {
    public int charge { get; set; default = 10; }
}

unowned string bell_text () {
    return """
    bell {
      idle { on ring if is_loud => chime; when charge < 5 -> charging; }
      charging { work => charge_up; done -> resting; }
      resting { class: Rest; after pause -> idle; }
    }""";
}

Chart load_bell () throws Error {
    var chart = new Chart.from_string (bell_text ());
    chart.bind_guard ("is_loud", idle => (int) idle.get_event_data () > 1);
    chart.bind_action ("chime", idle => say (@"chime($(((Bell) idle.get_owner ()).charge))"));
    chart.bind_time ("pause", resting => 2);
    chart.bind_type ("Rest", typeof (Talker));
    chart.bind_work ("charge_up", (charging, task) => {
        ((Bell) charging.get_owner ()).charge = 20;
        task.return_boolean (true);
    });
    return chart;
}

void test_owner () {
    var bell = new Bell ();
    var root = load_bell ().build (bell);

    root.start ();
    root.send ("ring", 1);
    root.send ("ring", 2);
    bell.charge = 1;
    drain ();
    root.tick (2);
    root.send ("ring", 2);
    assert_said ("chime(10) +resting chime(20)");

    var watched = WeakRef (root);
    root = null;
    assert_true (watched.get () != null);
    bell = null;
    assert_true (watched.get () == null);
}

void test_wrong_chart () {
    try {
        new Chart.from_string (bell_text ()).build ();
    } catch (ChartError.MISMATCH error) {
        say ("mismatch");
    }
    assert_said ("mismatch");
}

void add_chart_tests () {
    add_test ("/charts/functions-find-the-owner-with-which-the-tree-goes", test_owner);
    add_test ("/charts/a-chart-that-does-not-fit-throws", test_wrong_chart);
}
