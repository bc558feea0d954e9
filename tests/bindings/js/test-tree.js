// Reading and driving a tree, and its ties to other objects, from JavaScript.

import GameFlow from 'gi://GameFlow?version=1';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';

import {collect, equal, fill, isFreed, logged, run, say, seven, watch} from './harness.js';

const build = () => fill(new GameFlow.Machine(), 'a', 'b');

run({
    'the-version-is-that-of-the-typelib'() {
        equal(GameFlow.get_major_version(), GameFlow.MAJOR_VERSION);
        equal(GameFlow.get_minor_version(), GameFlow.MINOR_VERSION);
        equal(GameFlow.get_micro_version(), GameFlow.MICRO_VERSION);
    },

    'a-tree-is-walked'() {
        const root = build();
        root.start();
        root.push('b');
        collect();

        const b = root.get_first_child().get_next_sibling();
        equal([b.name, root.get_stacked(0).name, root.get_stacked(1).name].join(), 'b,a,b');
        equal(b.get_root(), root);
        equal(b.get_next_sibling(), null);
        equal(b.get_first_child(), null);
        equal(/a.*suspended.*\n.*b/.test(root.to_text()), true);
        root.stop();
    },

    'transitions-are-read-and-removed'() {
        const root = build();
        root.on_event('a', 'b', 'next').set_guard(a => a.get_event_data()?.unpack() === 7);
        root.on_timeout('a', 'b', 2);
        root.start();
        root.tick(0.5);

        const list = root.current.list_transitions();
        collect();
        const [next, late] = [list.get_item(0), list.get_item(1)];
        equal([next.trigger, next.event, next.guarded].join(), `${GameFlow.Trigger.EVENT},next,true`);
        equal([late.get_trigger(), late.duration, late.get_remaining()].join(),
            `${GameFlow.Trigger.TIMEOUT},2,1.5`);
        equal([next.get_event(), late.get_guarded(), late.get_duration()].join(), 'next,false,2');
        equal(late.event, null);
        equal(next.machine, root);
        equal([root.can_send('next', seven()), root.can_send('next', null)].join(), 'true,false');

        root.remove_transition(next);
        collect();
        equal(next.get_machine(), null);
        equal(root.can_send('next', seven()), false);
        root.stop();
    },

    'a-tracer-names-the-transition-that-was-refused'() {
        const root = build();
        root.on_event('a', 'b', 'next').set_guard(() => false);
        root.start();

        const tracer = new GameFlow.Tracer({root});
        const id = tracer.connect('step', (self, kind) => {
            if (kind === GameFlow.StepKind.REFUSED)
                say(`refused(${self.get_transition().event})`);
        });
        root.send('next', null);
        equal(logged(), '+a a.next() refused(next)');
        equal(tracer.root === root && tracer.get_root() === root, true);
        equal(tracer.get_transition(), null);
        tracer.disconnect(id);
        root.stop();
    },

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

    'a-deferred-function-waits-until-the-tree-settles'() {
        const root = build();
        root.on_event('a', 'b', 'next').set_action(a => {
            a.defer(state => say(`deferred(${state.name})`));
            say('action');
        });

        root.start();
        root.send('next', null);
        equal(logged(), '+a a.next() action +b deferred(a)');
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

    'an-action-follows-the-tree-and-sends-its-parameter'() {
        const root = build();
        const actions = new Gio.SimpleActionGroup();
        root.on_event('a', 'b', 'next');
        root.on_event('b', 'a', 'back');
        actions.add_action(root.create_action('next', new GLib.VariantType('i')));
        actions.add_action(root.create_action('back', null));
        const enabled = () => ['next', 'back'].filter(name => actions.get_action_enabled(name)).join();

        root.start();
        collect();
        equal(enabled(), 'next');
        actions.activate_action('next', seven());
        equal(enabled(), 'back');
        equal(logged(), '+a a.next(7) +b');
        root.stop();
        equal(enabled(), '');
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
});
