// Exceptions from every kind of callback, and callbacks that are refused, from JavaScript.

import GameFlow from 'gi://GameFlow?version=1';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';

import {
    assertError, assertThrows, assertWarns, collect, equal, failure, fill, logged, run, subclass, thrownBy
} from './harness.js';

const {AsyncState, CallbackState, Engine, Machine, State} = GameFlow;

const problem = new RangeError('on purpose');
function boom() {
    throw problem;
}

function build(a = new CallbackState()) {
    const root = new Machine();
    root.add('a', a);
    return fill(root, 'b', 'sorry');
}

function withFunc(hook) {
    const state = new CallbackState();
    state[`set_${hook}_func`](boom);
    return build(state);
}

function prepared(prepare) {
    const root = build();
    prepare(root, root.find('a'));
    return root;
}

const withHook = (name, parent = State) => build(new (subclass(parent, {[name]: boom}))());
const withHandler = (signal, how = 'connect') => prepared((_root, a) => a[how](signal, boom));
const withOptions = options => prepared(root => root.on_event('a', 'b', 'next', options));

// Each callback comes with what sets it off.
const after = act => root => {
    root.start();
    act(root);
};
const entering = root => root.start();
const ticking = after(root => root.tick(1));
const sending = after(root => root.send('next'));
const leaving = after(root => root.go_to('b'));
const completing = after(root => root.current.complete());
const drawing = after(root => root.draw());
const pushing = after(root => root.push('b'));
const popping = after(root => {
    root.push('b');
    root.pop();
});
const saving = after(root => root.save());
const restoring = after(root => root.restore(root.save()));

const HOOKS = {enter: entering, run: ticking, exit: leaving, resume: popping, draw: drawing, draw_after: drawing};
const forEachHook = hooks => Object.entries(hooks).flatMap(([hook, act]) => [
    [`vfunc_${hook}`, () => withHook(`vfunc_${hook}`), act],
    [`${hook}-func`, () => withFunc(hook), act],
]);

const RAISES = [
    ...forEachHook(HOOKS),
    ['vfunc_handle_event', () => withHook('vfunc_handle_event'), sending],
    ['event-func', () => withFunc('event'), sending],
    ['vfunc_start_task', () => withHook('vfunc_start_task', AsyncState), entering],
    ['guard', () => withOptions({guard: boom}), sending],
    ['action', () => withOptions({action: boom}), sending],
    ['condition', () => prepared(root => root.on_condition('a', 'b', boom)), ticking],
    ['when', () => prepared(root => root.when('a', 'b', {guard: boom})), entering],
    ['entered', () => withHandler('entered'), entering],
    ['entered-after', () => withHandler('entered', 'connect_after'), entering],
    ['on_entered', () => withHook('on_entered'), entering],
    ['exited', () => withHandler('exited'), leaving],
    ['vfunc_next_state', () => {
        const inner = new (subclass(Machine, {vfunc_next_state: boom}))();
        return build(fill(inner, 'first'));
    }, after(root => root.current.current.complete())],
];

// Here no state is left to fail, or none is running.
const OTHERS = [
    ...forEachHook({completed: completing, suspend: pushing, save_data: saving, restore_data: restoring}),
    ['completed', () => withHandler('completed'), completing],
    ['notify', () => withHandler('notify::active'), entering],
    ['settled', () => prepared(root => root.connect('settled', boom)), entering],
    ['deferred', build, after(root => root.defer(boom))],
    ['guard-under-can_send', () => withOptions({guard: boom}), after(root => root.can_send('next'))],
    ['exit-during-stop', () => withFunc('exit'), after(root => root.stop())],
    ['exit-during-remove', () => withFunc('exit'), after(root => root.remove(root.current))],
    ['recreate', build, root => {
        const twin = fill(build(), 'extra');
        twin.start();
        twin.go_to('extra');
        root.restore(twin.save(), boom);
    }],
    ['filter', () => {
        const root = build(fill(new GameFlow.Retry(), 'try'));
        root.find('a').set_filter(boom);
        failure(root.supervise());
        return root;
    }, after(root => root.current.current.fail(new Error('first')))],
    ['tracer', () => prepared(root => {
        root.tracer = GameFlow.Tracer.new(root);
        const id = root.tracer.connect('step', tracer => {
            tracer.disconnect(id);
            boom();
        });
    }), entering],
    ['frame', () => {
        const engine = fill(new Engine({manual: true, interval: 1}), 'a');
        engine.connect('frame', boom);
        return engine;
    }, after(engine => engine.advance(1))],
    ['setting-a-property', () => {
        const game = new GameFlow.Run();
        game.find('paused').connect('entered', boom);
        return game;
    }, after(game => (game.paused = true))],
];

const tests = {};

for (const [name, make, act] of RAISES) {
    tests[`on_error-takes-an-exception-from-${name}`] = () => {
        const root = make();
        root.on_error('a', 'sorry');
        act(root);
        equal(root.current.name, 'sorry');
        equal(root.current.get_error().message, 'RangeError: on purpose');
        root.destroy();
    };
}

for (const [name, make, act] of [...RAISES, ...OTHERS]) {
    tests[`the-call-throws-an-exception-from-${name}`] = () => {
        const root = make();
        equal(thrownBy(() => act(root)), problem);
    };
}

run({
    ...tests,

    'a-guard-that-throws-takes-no-fallback'() {
        const root = withOptions({guard: boom});
        root.on_event('a', 'sorry', 'next');

        equal(thrownBy(() => sending(root)), problem);
        equal(logged(), '');
        equal(root.active, false);
    },

    'a-glib-error-keeps-its-code-and-anything-may-be-thrown'() {
        const busy = new Gio.IOErrorEnum({code: Gio.IOErrorEnum.BUSY, message: 'busy'});
        const throwing = thrown => withOptions({
            action() {
                throw thrown;
            },
        });

        for (const thrown of [busy, 'text', 'a\0b', null, undefined, Symbol('odd'), Object.create(null)])
            equal(thrownBy(() => sending(throwing(thrown))), thrown);

        const root = throwing(busy);
        root.on_error('a', 'sorry');
        sending(root);
        assertError(root.current.get_error(), Gio.IOErrorEnum, Gio.IOErrorEnum.BUSY);
    },

    'an-exception-passes-through-the-callback-of-another-tree'() {
        const inner = withFunc('enter');
        const outer = withOptions({action: () => inner.start()});

        equal(thrownBy(() => sending(outer)), problem);
        equal(inner.active || outer.active, false);
    },

    'play-throws-what-its-loop-met'() {
        for (const prepare of [e => e.find('a').set_run_func(boom), e => e.connect('frame', boom)]) {
            const engine = fill(new Engine({interval: 0.001}), 'a');
            prepare(engine);
            equal(thrownBy(() => engine.play()), problem);
            equal(engine.active, false);
        }
    },

    async 'supervise-and-call-reject-with-the-exception'() {
        const root = withOptions({action: boom});
        root.start();
        const outcome = failure(root.supervise());

        equal(await failure(root.call('next')), problem);
        equal(await outcome, problem);
    },

    'one-from-the-main-loop-is-logged-as-uncaught'() {
        const engine = fill(new Engine(), 'a');
        engine.find('a').set_event_func(boom);
        engine.start();
        engine.post('next');

        assertWarns('Gjs', '*Uncaught*RangeError: on purpose*', () => {
            while (engine.active)
                GLib.MainContext.default().iteration(true);
        });
    },

    'a-second-exception-in-one-call-is-logged'() {
        const root = withFunc('enter');
        root.find('a').set_exit_func(() => {
            throw new Error('second');
        });

        assertWarns('Gjs', '*Uncaught*second*', () => equal(thrownBy(() => root.start()), problem));
    },

    'a-failure-that-is-no-exception-stays-a-warning'() {
        const root = withOptions({action: boom});
        thrownBy(() => sending(root));
        root.start();

        assertWarns('GameFlow', '*Error: plain*', () => root.current.fail(new Error('plain')));
    },

    'async-callbacks-are-refused-by-name'() {
        const root = build();
        const transition = root.on_event('a', 'b', 'next');
        const isRight = async () => false;

        assertThrows(() => transition.set_guard(isRight), /isRight.*set_guard.* is async/);
        assertThrows(() => root.on_condition('a', 'b', isRight), /isRight.* is async/);
        assertThrows(() => root.connect('entered', isRight), /handler of entered is async/);
        assertThrows(() => subclass(State, {vfunc_enter: isRight}), /Sample.vfunc_enter is async/);
        assertThrows(() => transition.set_action(function* () {}), /is a generator/);
        assertThrows(() => transition.set_action('save'), /must be a function/);
        assertThrows(() => subclass(AsyncState, {vfunc_work_async() {}}), /work_async/);

        transition.set_guard(() => isRight());
        assertThrows(() => sending(root), /set_guard.* returned a promise/);
        equal(logged(), '');
    },

    'a-wrong-result-is-refused-by-name'() {
        const Lost = subclass(Machine, {vfunc_next_state: () => 'b'});
        const Hoarder = subclass(State, {vfunc_save_data: () => new Map()});

        assertThrows(() => completing(fill(new Lost(), 'a', 'b')), /vfunc_next_state must return a state/);
        assertThrows(() => saving(new Hoarder()), /vfunc_save_data: .* Map/);
        collect();
    },
});
