// Functions and values that are handed to the library, from JavaScript.

import GameFlow from 'gi://GameFlow?version=1';
import Gio from 'gi://Gio';

import {assertThrows, collect, equal, fill, isFreed, logged, run, say, watch} from './harness.js';

const build = () => fill(new GameFlow.Machine(), 'a', 'b');

run({
    'a-callback-state-has-a-function-for-each-hook'() {
        const root = build();
        const a = root.find('a');
        a.set_suspend_func(() => say('suspend'));
        a.set_resume_func(() => say('resume'));
        a.set_draw_after_func((_a, canvas) => say(`draw_after(${canvas})`));
        a.set_completed_func(() => say('completed'));

        root.start();
        root.push('b');
        root.pop();
        root.draw(null);
        a.complete();
        equal(logged(), '+a suspend +b resume draw_after(null) completed');
        root.stop();
    },

    'destroy-breaks-a-cycle-through-the-tree'() {
        const play = ending => {
            const root = build();
            root.on_event('a', 'b', 'next').set_guard(() => root.active);
            root.start();
            root[ending]();
            return watch(root, 'active');
        };

        equal(isFreed(play('stop')), false);
        equal(isFreed(play('destroy')), true);
    },

    'setters-take-plain-values'() {
        const root = build();
        const address = Gio.InetSocketAddress.new_from_string('127.0.0.1', 0);
        const client = new Gio.SocketClient({localAddress: address});
        const engine = new GameFlow.Engine({name: 'old', maxCatchUp: 2});
        const b = root.find('b');
        b.add_setter(client, 'tls', true);
        b.add_setter(client, 'family', Gio.SocketFamily.IPV6);
        b.add_setter(client, 'local-address', null);
        b.add_setter(engine, 'name', 'new');
        b.add_setter(engine, 'max-catch-up', 9);
        b.add_setter(engine, 'time-scale', 3);
        b.add_setter(engine, 'clock-rate', 0.5);
        b.add_setter(engine, 'context', new Gio.SimpleAction({name: 'world'}));
        const values = () => [client.tls, client.family, client.localAddress === address, engine.name,
            engine.maxCatchUp, engine.timeScale, engine.clockRate, engine.context?.name].join();

        root.start();
        collect();
        root.go_to('b');
        equal(values(), `true,${Gio.SocketFamily.IPV6},false,new,9,3,0.5,world`);
        collect();
        root.stop();
        equal(values(), 'false,0,true,old,2,1,1,');
    },

    'a-setter-holds-its-object-weakly'() {
        const root = build();
        const watched = (() => {
            const action = new Gio.SimpleAction({name: 'doomed'});
            root.find('a').add_setter(action, 'enabled', false);
            root.start();
            return watch(action, 'enabled');
        })();

        equal(isFreed(watched), true);
        root.stop();
    },

    'plain-values-are-sent-and-read-back'() {
        const root = build();
        root.on_event('a', null, 'look', {action: a => say(JSON.stringify(a.payload))});
        root.find('a').set_event_func(null);
        root.start();
        logged();

        for (const value of [false, 0, 2.5, '', 'é', [], [1, null, ['x']], {a: {b: true}}, Uint8Array.of(0, 1)]) {
            root.send('look', value);
            equal(logged(), JSON.stringify(value));
        }

        equal(root.can_send('look'), true);
        root.send('look');
        root.send_later(1, 'look', 1);
        root.send_every(1, 'look', 2);
        root.tick(1);
        root.send_buffered(1, 'look', 3);
        equal(logged(), 'null 1 2 3');
        root.stop();
    },

    'a-value-that-would-not-come-back-is-refused'() {
        const root = build();
        const knot = [];
        knot.push(knot);

        assertThrows(() => root.send('look', new Date()), /cannot hold a Date/);
        assertThrows(() => root.send('look', {root}), /cannot hold a .*Machine/);
        assertThrows(() => root.send('look', 'a\0b'), /NUL/);
        assertThrows(() => root.send('look', knot), /itself/);
        assertThrows(() => root.send(), /send: an argument is missing/);
    },

    'a-field-may-be-named-payload'() {
        const state = new GameFlow.CallbackState();
        state.payload = 'bomb';
        equal(state.payload, 'bomb');
    },

    'a-transition-takes-options'() {
        const root = build();
        const {PUSH} = GameFlow.TransitionKind;
        const options = {guard: a => a.payload > 1, action: () => say('action'), kind: PUSH, label: 'loud'};
        equal(root.on_event('a', 'b', 'noise', options).label, 'loud');
        assertThrows(() => root.on_event('a', 'b', 'noise', {gaurd: () => false}), /no option named "gaurd"/);
        assertThrows(() => root.on_event('a', 'b', 'noise', () => false), /options are an object/);

        root.start();
        root.send('noise', 1);
        root.send('noise', 2);
        equal(logged(), '+a a.noise(1) a.noise(2) action +b');
        equal(root.depth, 2);
        root.stop();
    },

    'when-watches-a-property'() {
        const root = build();
        const power = new Gio.SimpleAction({name: 'power'});
        root.when('a', 'b', {guard: () => !power.enabled, watch: [[power, 'enabled']]});

        root.start();
        power.enabled = false;
        equal(logged(), '+a +b');
        root.stop();
    },
});
