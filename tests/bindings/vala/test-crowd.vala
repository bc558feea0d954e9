/* Crowds, from Vala. */

using GameFlow;

class Mood : State {
    public override void enter () {
        unowned var agents = get_agents ();
        assert_true (dup_agents_bytes ().compare (new Bytes ((uint8[]) agents)) == 0);

        var numbers = "";
        for (uint agent = 0; agent < 4; agent++) {
            if (agent in agents)
                numbers += @"$agent";
        }
        say (@"+$name($numbers)");
    }
}

Machine build_chart () {
    var chart = new Machine ();
    chart.add ("idle", new Mood ());
    chart.add ("alert", new Mood ());
    chart.on_event ("idle", "alert", "noise").set_guard (idle => show (idle.get_event_data ()) != "0");
    chart.on_timeout ("alert", "idle", 1);
    return chart;
}

void start_crowd (Crowd crowd) {
    for (uint agent = 0; agent < 4; agent++)
        assert_true (crowd.add () == agent);
    crowd.start ();
    crowd.tick (0.5);
    assert_said ("+idle(0123)");
}

void test_crowd_events () {
    var crowd = new Crowd (build_chart ());
    uint[] odd = { 1, 3 };
    start_crowd (crowd);

    assert_false (crowd.send (0, "noise", 0));
    assert_true (crowd.send (0, "noise"));
    crowd.send_many ({ 1, 2 }, "noise");
    crowd.tick (1);
    crowd.send_bytes (new Bytes ((uint8[]) odd), "noise");
    ((State) crowd).send ("noise");
    assert_said ("+alert(0) +alert(12) +idle(012) +alert(13) +alert(02)");
    crowd.stop ();
}

class Horde : Crowd {
    public bool hurt[4];

    static bool is_hurt (State state) {
        return ((Horde) state.get_crowd ()).hurt[state.get_agents ()[0]];
    }

    public Horde () {
        var chart = build_chart ();
        chart.on_condition ("idle", "alert", is_hurt);
        Object (chart: chart);
    }
}

void test_crowd_subclass () {
    var horde = new Horde ();
    start_crowd (horde);

    horde.hurt[3] = true;
    horde.tick (0.5);
    assert_said ("+alert(3)");

    var watched = WeakRef (horde.chart);
    horde.stop ();
    horde = null;
    assert_true (watched.get () == null);
}

void add_crowd_tests () {
    add_test ("/crowd/events-reach-the-agents-that-they-name", test_crowd_events);
    add_test ("/crowd/a-subclass-gives-its-fields-to-the-chart", test_crowd_subclass);
}
