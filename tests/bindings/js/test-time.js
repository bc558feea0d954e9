// Rates, timed events and the tickless engine, from JavaScript.

import GameFlow from 'gi://GameFlow?version=1';

import {collect, equal, fill, logged, run, seven} from './harness.js';

run({
    'a-rate-scales-a-repeating-event'() {
        const root = fill(new GameFlow.Machine({clockRate: 4}), 'a');
        root.start();
        root.current.set_clock_rate(0.5);
        const id = root.current.send_every(1, 'beat', seven());
        collect();

        root.tick(1);
        root.current.cancel_send(id);
        root.tick(1);
        equal(logged(), '+a a.beat(7) a.beat(7)');
        equal([root.get_clock_rate(), root.current.clockRate, root.current.elapsed].join(), '4,0.5,4');
        root.stop();
    },

    'a-buffered-event-is-offered-until-it-is-taken'() {
        const root = fill(new GameFlow.Machine(), 'a', 'b');
        root.on_event('a', 'b', 'jump').set_guard(a => a.ticks === 1);
        root.start();

        root.send_buffered(1, 'jump', seven());
        root.tick(0.25);
        root.tick(0.25);
        equal(logged(), '+a a.jump(7) a.jump(7) +b');
        root.stop();
    },

    'a-tickless-engine-runs-on-fake-time'() {
        const engine = new GameFlow.Engine({tickless: true, manual: true});
        engine.add('hour', GameFlow.Delay.new(3600));
        engine.add('day', new GameFlow.Delay({duration: 1})).set_duration(86400);
        fill(engine, 'done').start();
        collect();

        equal(engine.get_time_to_wake(), engine.current.duration);
        engine.advance(3600);
        equal(engine.current.get_duration(), 86400);
        engine.advance(engine.get_time_to_wake());
        equal(logged(), '+done');
        equal(engine.get_time_to_wake(), -1);
        engine.stop();
    },

    'a-tickless-engine-wakes-for-its-timer'() {
        const engine = new GameFlow.Engine();
        engine.set_tickless(true);
        engine.add('nap', GameFlow.Delay.new(0.01));
        fill(engine, 'done').find('done').connect('entered', done => done.complete());

        engine.play();
        equal(logged(), '+done');
        equal([engine.tickless, engine.get_tickless(), engine.ticks].join(), 'true,true,0');
    },
});
