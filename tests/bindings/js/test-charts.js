// Chart files and their owners, from JavaScript.

import GameFlow from 'gi://GameFlow?version=1';
import Gio from 'gi://Gio';
import GObject from 'gi://GObject';

import {assertThrows, equal, isFreed, logged, run, say, subclass, thrownBy, turn, watch} from './harness.js';

const {Chart, Machine} = GameFlow;

GObject.registerClass(class OpenDoor extends GameFlow.State {
    vfunc_enter() {
        say('open');
    }
});

const LOCK = {
    isRight: shut => shut.payload === 1234,
    buzz: state => say(`buzz(${state.name})`),
    grace: () => 2,
    blink: (_flat, delta) => say(`blink(${delta})`),
    paint: (_flat, canvas) => say(`paint(${canvas})`),

    async turn_bolt(opening, cancellable) {
        await turn();
        say(`${opening.name}(${this.battery},${cancellable.is_cancelled()})`);
    },
};

const lockClass = parent => subclass(parent, {
    ...LOCK,

    _init() {
        parent.prototype._init.call(this);
        this.alarm = new Gio.SimpleAction({name: 'alarm'});
    },
}, {
    Flow: '../lock.flow',
    Properties: {battery: GObject.ParamSpec.int('battery', '', '', GObject.ParamFlags.READWRITE, 0, 100, 100)},
});

const Owner = lockClass(GObject.Object);
const Root = lockClass(Machine);

async function operate(lock, root) {
    root.start();
    root.send('code', 1);
    await root.call('code', 1234);
    root.tick(2);
    lock.alarm.enabled = false;
    lock.battery = 1;
    root.tick(1);
    root.draw();
    root.stop();
    equal(logged(), 'buzz(shut) opening(100,false) open open blink(1) paint(null) buzz(flat)');
}

run({
    async 'a-state-is-the-owner-of-its-chart'() {
        const lock = new Root();
        await operate(lock, lock);
    },

    async 'any-other-object-gets-a-tree'() {
        const lock = new Owner();
        await operate(lock, lock.flow);
    },

    'a-running-tree-goes-with-its-owner'() {
        const watched = [Owner, Root].flatMap(Lock => {
            const lock = new Lock();
            const root = lock.flow ?? lock;
            root.start();
            lock.battery = 1;
            if (root === lock)
                root.stop();
            return [watch(root, 'active'), watch(root.current ?? root.find('open'), 'active')];
        });

        equal(watched.every(isFreed), true);
    },

    'a-subclass-inherits-or-replaces-the-chart'() {
        equal(new (subclass(Root, {}))().get_first_child().name, 'shut');
        equal(new (subclass(Root, {}, {Flow: 'other { only; }'}))().get_first_child().name, 'only');
    },

    'functions-may-be-bound-with-no-owner'() {
        const chart = Chart.new_from_string('bell { idle { on ring if is_loud => chime; } }');
        chart.bind_guard('is_loud', idle => idle.payload > 1);
        chart.bind_action('chime', () => say('chime'));
        const bell = chart.build();

        bell.start();
        equal([bell.send('ring', 1), bell.send('ring', 2), logged()].join(), 'false,true,chime');
    },

    'a-reload-finds-new-methods'() {
        const chart = Chart.new_from_string('bell { idle; }');
        const bell = new (subclass(Machine, {chime: () => say('chime')}, {Flow: chart}))();

        bell.start();
        chart.reload('bell { idle { on ring => chime; } }');
        bell.send('ring');
        equal(logged(), 'chime');
    },

    'an-exception-from-each-function-is-a-raise'() {
        const problem = new Error('on purpose');
        const boom = () => {
            throw problem;
        };

        for (const line of ['enter => boom', 'run => boom', 'draw => boom', 'poll boom -> b', 'after boom -> b']) {
            const root = new (subclass(Machine, {boom}, {Flow: `m { a { ${line}; } b; }`}))();
            equal(thrownBy(() => {
                root.start();
                root.tick(1);
                root.draw();
            }), problem);
        }
    },

    'a-chart-that-does-not-fit-is-refused-by-name'() {
        const make = (Flow, methods = {}) => () => new (subclass(Machine, methods, {Flow}))();

        assertThrows(make('m { a { on go -> c; } }'), /1:\d+: no state named "c"/);
        assertThrows(make('missing.flow'), /js\/missing.flow/);
        assertThrows(make('m { a { enter => stop; } }'), /"stop"/);
        assertThrows(make('m { a { enter => save; } }', {async save() {}}), /Sample.save is async/);
    },
});
