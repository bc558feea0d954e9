// Hooks, transitions, signals and ownership, from JavaScript.

import GameFlow from 'gi://GameFlow?version=1';
import Gio from 'gi://Gio';
import GObject from 'gi://GObject';

import {assertWarns, collect, equal, isFreed, logged, run, say, seven, subclass, thrownBy, watch} from './harness.js';

// Overrides every hook, and chains up from each.
const Probe = GObject.registerClass(class Probe extends GameFlow.State {
    note(text) {
        say(`${this.name}.${text}`);
    }

    vfunc_enter() {
        this.note('enter');
        super.vfunc_enter();
    }

    vfunc_run(delta) {
        this.note(`run(${delta})`);
        super.vfunc_run(delta);
    }

    vfunc_exit() {
        this.note('exit');
        super.vfunc_exit();
    }

    vfunc_completed() {
        this.note('completed');
        super.vfunc_completed();
    }

    vfunc_suspend() {
        this.note('suspend');
        super.vfunc_suspend();
    }

    vfunc_resume() {
        this.note('resume');
        super.vfunc_resume();
    }

    vfunc_handle_event(event, data) {
        this.note(`${event}(${data ? data.unpack() : ''})`);
        return super.vfunc_handle_event(event, data) || event === 'mine';
    }

    vfunc_draw(canvas) {
        this.note(`draw(${canvas ? canvas.name : ''})`);
        super.vfunc_draw(canvas);
    }

    vfunc_draw_after(canvas) {
        this.note(`draw_after(${canvas ? canvas.name : ''})`);
        super.vfunc_draw_after(canvas);
    }
});

const Chooser = GObject.registerClass(class Chooser extends GameFlow.Machine {
    vfunc_enter() {
        say('root.enter');
        super.vfunc_enter();
    }

    vfunc_next_state(completed) {
        say(`root.next_state(${completed.name})`);
        return completed.name === 'a' ? this.find('c') : super.vfunc_next_state(completed);
    }
});

const Counter = GObject.registerClass({
    Properties: {
        score: GObject.ParamSpec.int('score', '', '', GObject.ParamFlags.READWRITE, 0, 100, 0),
    },
    Signals: {scored: {param_types: [GObject.TYPE_INT]}},
}, class Counter extends Probe {
    constructor(properties) {
        super(properties);
        this.step = 10;
    }

    vfunc_run(delta) {
        super.vfunc_run(delta);
        this.score += this.step;
        this.emit('scored', this.score);
    }
});

function build(root = new GameFlow.Machine(), a = new Probe()) {
    root.add('a', a);
    root.add('b', new Probe());
    root.add('c', new Probe());
    return root;
}

run({
    'every-hook-is-called-and-chains-up'() {
        const root = build(new Chooser());
        root.start();
        root.tick(0.5);
        root.draw(new Gio.SimpleAction({name: 'canvas'}));
        root.draw(null);
        equal(logged(), 'root.enter a.enter a.run(0.5) a.draw(canvas) a.draw_after(canvas) ' +
            'a.draw() a.draw_after()');

        equal(root.send('mine', seven()), true);
        equal(root.send('other', null), false);
        root.push('b');
        root.pop();
        equal(logged(), 'a.mine(7) a.other() a.suspend b.enter b.exit a.resume');

        root.current.complete();
        root.current.complete();
        equal(logged(), 'a.completed root.next_state(a) a.exit c.enter ' +
            'c.completed root.next_state(c) c.exit');
        equal(root.active, false);
    },

    'signals-and-properties'() {
        const world = new Gio.SimpleAction({name: 'world'});
        const a = new Counter();
        const root = build(new GameFlow.Machine({context: world}), a);
        for (const name of ['entered', 'exited', 'completed', 'notify::score'])
            a.connect(name, () => say(name));
        a.connect('scored', (state, score) => say(`scored(${score})`));
        a.send_on_signal(world, 'notify::enabled', 'mine');
        root.on_complete('a', 'b');

        root.start();
        const cancellable = a.get_cancellable();
        root.tick(0.5);
        world.enabled = false;
        equal(logged(), 'a.enter entered a.run(0.5) notify::score scored(10) a.mine(false)');
        equal([a.active, a.ticks, a.elapsed].join(), 'true,1,0.5');
        equal(a.parent, root);
        equal(a.find_context(Gio.SimpleAction), world);
        equal(root.observe_children().get_item(0), a);

        a.complete();
        root.stop();
        equal(logged(), 'a.completed completed a.exit exited b.enter b.exit');
        equal(a.isComplete && cancellable.is_cancelled(), true);
    },

    'callback-state'() {
        const state = new GameFlow.CallbackState();
        state.set_enter_func(() => say('enter'));
        state.set_run_func((self, delta) => say(`run(${delta})`));
        state.set_event_func((self, event, data) => data.unpack() === 7);
        state.set_draw_func(() => say('draw'));
        state.set_exit_func(() => say('exit'));

        state.start();
        state.tick(0.5);
        equal(state.send('number', seven()), true);
        state.draw(null);
        state.stop();
        equal(logged(), 'enter run(0.5) draw exit');
    },

    'engine-plays-until-a-post'() {
        const Game = GObject.registerClass(class Game extends GameFlow.Engine {
            vfunc_enter() {
                this.post('mine', seven());
            }

            vfunc_handle_event(event, data) {
                say(`${event}(${data.unpack()})`);
                this.stop();
                return true;
            }
        });

        new Game({timeScale: 0}).play();
        equal(logged(), 'mine(7)');
    },

    'the-tree-alone-keeps-its-states'() {
        const root = build(undefined, new Counter());
        root.find('a').step = 21;
        root.on_condition('a', 'b', a => a.score === 42).set_action(a => a.note('won'));
        root.start();

        for (let i = 0; i < 2; i++) {
            collect();
            root.tick(0.5);
        }
        root.stop();
        equal(logged(), 'a.enter a.run(0.5) a.run(0.5) a.exit a.won b.enter b.exit');
    },

    'a-stopped-and-dropped-tree-is-freed'() {
        const watched = (() => {
            const root = build(new Chooser(), new Counter());
            root.on_event('a', 'b', 'next').set_guard(() => true);
            root.start();
            root.tick(0.5);
            root.send('next', null);
            root.stop();
            return [root, root.find('a'), root.find('b')].map(state => watch(state, 'active'));
        })();

        equal(watched.every(isFreed), true);
    },

    'hooks-come-from-mixins'() {
        const noisy = (Base, word) => class Noisy extends Base {
            vfunc_enter() {
                say(word);
                super.vfunc_enter();
            }
        };
        const Hybrid = GObject.registerClass(class Hybrid extends noisy(noisy(Probe, 'inner'), 'outer') {});

        new Hybrid({name: 'hybrid'}).start();
        equal(logged(), 'outer inner hybrid.enter');
    },

    'an-exception-passes-through-super'() {
        const Parent = subclass(GameFlow.State, {vfunc_enter: () => JSON.parse('')});
        const Child = GObject.registerClass(class Child extends Parent {
            vfunc_enter() {
                say(thrownBy(() => super.vfunc_enter()).name);
            }
        });

        new Child().start();
        equal(logged(), 'SyntaxError');
    },

    'a-method-named-like-a-hook-gets-a-warning'() {
        assertWarns('Gjs', '*Sample.enter is no hook*vfunc_enter*',
            () => subclass(GameFlow.State, {enter() {}}));
        subclass(Probe, {enter() {}});
    },

    'a-type-may-still-be-named-after-its-file'() {
        GObject.gtypeNameBasedOnJSPath = true;
        const Local = GObject.registerClass(class Local extends GameFlow.State {});
        GObject.gtypeNameBasedOnJSPath = false;

        equal(Local.$gtype.name, 'Gjs_js_test-hooks_Local');
    },
});
