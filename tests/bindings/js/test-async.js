// Async steps, and awaiting a tree, from JavaScript.

import GameFlow from 'gi://GameFlow?version=1';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';

import {
    assertError, collect, equal, failure, fill, isFreed, logged, run, say, subclass, turn, watch
} from './harness.js';

Gio._promisify(Gio.InputStream.prototype, 'read_bytes_async');

const {AsyncState, FlowError} = GameFlow;
const {IOErrorEnum} = Gio;

const step = (work, properties = {}) => new (subclass(AsyncState, {work}))(properties);
const untilCancelled = cancellable => new Promise(resolve => cancellable.connect(() => resolve()));
const hello = () => Gio.MemoryInputStream.new_from_bytes(new GLib.Bytes([104, 105]));

function start(...steps) {
    const root = new GameFlow.Sequence();
    steps.forEach((each, i) => root.add(`step${i}`, each));
    root.start();
    return root;
}

run({
    'an-error-that-was-read-outlives-its-state'() {
        const root = fill(new GameFlow.Machine(), 'a', 'b');
        root.on_error('a', 'b');
        root.start();

        root.current.fail(new IOErrorEnum({code: IOErrorEnum.BUSY, message: 'busy'}));
        const error = root.current.get_error();
        root.stop();
        collect();
        assertError(error, IOErrorEnum, IOErrorEnum.BUSY);
    },

    async 'steps-succeed-in-turn'() {
        const stream = hello();
        async function read(cancellable) {
            say(this.name);
            say((await stream.read_bytes_async(1, 0, cancellable)).toArray()[0]);
        }

        equal(await start(step(read), step(read)).supervise(), true);
        equal(logged(), 'step0 104 step1 105');
    },

    async 'a-step-fails-with-the-error-of-its-call'() {
        const stream = hello();
        stream.close(null);
        const root = start(step(work => stream.read_bytes_async(1, 0, work)), step(() => say('no')));

        assertError(await failure(root.supervise()), IOErrorEnum, IOErrorEnum.CLOSED);
        equal(logged(), '');
    },

    async 'an-exception-from-work-or-its-hooks-reaches-the-supervisor'() {
        const problem = new RangeError('on purpose');
        const boom = () => {
            throw problem;
        };

        for (const methods of [
            {work: boom},
            {work: () => turn().then(boom)},
            {vfunc_start_task: () => turn().then(boom)},
            {vfunc_start_task: task => task.return_int(7), vfunc_work_finish: boom},
        ])
            equal(await failure(start(new (subclass(AsyncState, methods))()).supervise()), problem);
    },

    async 'a-class-that-answers-its-own-task-keeps-its-work'() {
        Gio._promisify(GameFlow.State.prototype, 'supervise_async');
        const Base = subclass(AsyncState, {
            async vfunc_start_task(task) {
                await this.work('own');
                task.return_boolean(true);
            },
        });

        equal(await start(new (subclass(Base, {work: say}))()).supervise_async(null), true);
        equal(logged(), 'own');
    },

    'abandoned-work-keeps-its-state-until-it-replies'() {
        let reply;
        const watched = (() => {
            const root = start(step(() => new Promise(resolve => (reply = resolve))));
            const first = watch(root.current, 'active');
            root.stop();
            return first;
        })();

        equal(isFreed(watched), false);
        reply();
        reply = null;
        equal(isFreed(watched), true);
    },

    async 'a-cancelled-flow-cleans-up-and-discards-the-late-reply'() {
        const Slow = subclass(AsyncState, {work: untilCancelled, vfunc_work_discard: () => say('discard')});
        const close = () => step(() => say('close'), {cleanUp: GameFlow.CleanUp.ALWAYS});

        for (const cancel of [root => root.cancel(), (_root, cancellable) => cancellable.cancel()]) {
            const cancellable = new Gio.Cancellable();
            const root = start(new Slow(), step(() => say('no')), close());
            const outcome = failure(root.supervise(cancellable));

            cancel(root, cancellable);
            assertError(await outcome, IOErrorEnum, IOErrorEnum.CANCELLED);
            equal(logged(), 'discard close');
        }
    },

    async 'a-retry-asks-its-filter'() {
        const retry = GameFlow.Retry.new(5, 0);
        retry.set_filter(state => state.get_error().message === 'Error: again');
        retry.add('try', step(() => {
            throw new Error(retry.attempt < 3 ? 'again' : `attempt ${retry.attempt}`);
        }));
        equal((await failure(start(retry).supervise())).message, 'attempt 3');
    },

    async 'a-call-is-answered'() {
        const door = fill(new GameFlow.Machine(), 'shut', 'open');
        door.add('opening', step(function () {
            say(`code(${this.payload})`);
        }));
        door.on_event('shut', 'opening', 'open');
        door.on_complete('opening', 'open');
        door.on_event('open', null, 'lock', {kind: GameFlow.TransitionKind.REFUSE, error: new Error('ajar')});
        door.start();

        equal(await door.call('open', 1234), true);
        equal(logged(), '+shut shut.open(1234) code(1234) +open');
        assertError(await failure(door.call('open')), FlowError, FlowError.REFUSED);
        equal((await failure(door.call('lock'))).message, 'Error: ajar');
        door.stop();
    },

    'a-promise-is-kept-while-an-engine-plays'() {
        const engine = new GameFlow.Engine();
        engine.add('step', step(() => turn().then(() => say('kept'))));

        engine.play();
        equal(logged(), 'kept');
    },
});
