// Crowds, from JavaScript.

import GameFlow from 'gi://GameFlow?version=1';
import GObject from 'gi://GObject';

import {collect, equal, logged, run, say, seven} from './harness.js';

const Mood = GObject.registerClass(class Mood extends GameFlow.State {
    vfunc_enter() {
        const agents = this.get_agents();
        equal(new Uint32Array(this.dup_agents_bytes().toArray().slice().buffer).join(), agents.join());
        say(`+${this.name}(${agents.sort()})`);
    }
});

function chart() {
    const machine = new GameFlow.Machine();
    machine.add('idle', new Mood());
    machine.add('alert', new Mood());
    machine.on_event('idle', 'alert', 'noise').set_guard(idle => idle.get_event_data().unpack() === 7);
    machine.on_event('idle', 'alert', 'wake');
    machine.on_timeout('alert', 'idle', 1);
    return machine;
}

function start(crowd) {
    equal([crowd.add(), crowd.add(), crowd.add(), crowd.add()].join(), '0,1,2,3');
    collect();
    crowd.start();
    crowd.tick(0.5);
    equal(logged(), '+idle(0,1,2,3)');
    return crowd;
}

run({
    'events-reach-the-agents-that-they-name'() {
        const crowd = start(GameFlow.Crowd.new(chart()));

        equal(crowd.send(0, 'noise', 7), true);
        crowd.send_many([1, 2], 'noise', 7);
        crowd.tick(1);
        crowd.send_many(Uint32Array.of(2), 'noise', seven());
        crowd.send_bytes(new Uint8Array(Uint32Array.of(1, 3).buffer), 'noise', seven());
        crowd.send('noise', 7);
        equal(logged(), '+alert(0) +alert(1,2) +idle(0,1,2) +alert(2) +alert(1,3) +alert(0)');
        crowd.stop();
    },

    'a-subclass-gives-its-fields-to-the-chart'() {
        const Horde = GObject.registerClass(class Horde extends GameFlow.Crowd {
            constructor() {
                const machine = chart();
                machine.on_condition('idle', 'alert',
                    idle => idle.get_crowd().hurt[idle.get_agents()[0]]);
                super({chart: machine});
                this.hurt = [];
            }
        });
        const horde = start(new Horde());

        horde.hurt[3] = true;
        horde.tick(0.5);
        equal(logged(), '+alert(3)');
        horde.stop();
    },

    'send_later-takes-one-number-or-many'() {
        const crowd = start(GameFlow.Crowd.new(chart()));

        crowd.send_later(0, 0.1, 'wake');
        crowd.send_later([1, 2], [0.2, 0.3], 'wake');
        crowd.send_later(0.4, 'wake');
        for (let i = 0; i < 4; i++)
            crowd.tick(0.1);
        equal(logged(), '+alert(0) +alert(1) +alert(2) +alert(3)');
        crowd.stop();
    },
});
