// Failure, async states and supervision, from JavaScript.

import GameFlow from 'gi://GameFlow?version=1';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import GObject from 'gi://GObject';

import {assertError, collect, equal, fill, isFreed, logged, run, say, watch} from './harness.js';

Gio._promisify(GameFlow.State.prototype, 'supervise_async');
Gio._promisify(Gio.InputStream.prototype, 'read_bytes_async');

const {IOErrorEnum} = Gio;

// The manual's recipe.
const Step = GObject.registerClass(class Step extends GameFlow.AsyncState {
    async vfunc_start_task(task) {
        try {
            await this.work(task.get_cancellable());
            task.return_boolean(true);
        } catch (error) {
            task.return_error(error instanceof GLib.Error
                ? error : new IOErrorEnum({code: IOErrorEnum.FAILED, message: `${error}`}));
        }
    }
});

// A sequence of steps, each of which awaits one of the functions.
function start(...works) {
    const root = new GameFlow.Sequence();
    for (const work of works)
        root.add(null, new Step()).work = work;
    root.start();
    return root;
}

const failure = promise => promise.then(() => null, error => error);
const turn = () => new Promise(resolve => GLib.idle_add(GLib.PRIORITY_LOW, () => resolve()));
const hello = () => Gio.MemoryInputStream.new_from_bytes(new GLib.Bytes([104, 105]));

run({
    'an-error-takes-its-transition-and-is-held'() {
        const root = fill(new GameFlow.Machine(), 'a', 'b', 'c');
        root.on_error('a', 'b').set_guard(a => a.get_error().matches(IOErrorEnum, IOErrorEnum.BUSY));
        root.on_error(null, 'c');
        root.on_timeout('a', null, 1).kind = GameFlow.TransitionKind.FAIL;
        root.start();
        equal(root.get_error(), null);

        root.current.fail(new IOErrorEnum({code: IOErrorEnum.BUSY, message: 'busy'}));
        const error = root.current.get_error();
        root.go_to('a');
        collect();
        equal(error.message, 'busy');

        root.current.fail_literal(GameFlow.flow_error_quark(), GameFlow.FlowError.TOO_NEW, 'new');
        assertError(root.current.get_error(), GameFlow.FlowError, GameFlow.FlowError.TOO_NEW);
        root.go_to('a');
        root.tick(1);
        assertError(root.current.get_error(), IOErrorEnum, IOErrorEnum.TIMED_OUT);
        equal(logged(), '+a +b +a +c +a +c');
        root.stop();
    },

    async 'steps-succeed-in-turn'() {
        const stream = hello();
        const read = async cancellable => {
            say('read');
            say((await stream.read_bytes_async(1, 0, cancellable)).toArray()[0]);
        };

        equal(await start(read, read).supervise_async(null), true);
        equal(logged(), 'read 104 read 105');
    },

    async 'a-step-fails-with-the-error-of-its-call'() {
        const stream = hello();
        stream.close(null);
        const root = start(cancellable => stream.read_bytes_async(1, 0, cancellable), () => say('no'));

        assertError(await failure(root.supervise_async(null)), IOErrorEnum, IOErrorEnum.CLOSED);
        equal(logged(), '');
    },

    async 'a-step-that-throws-fails'() {
        const root = start(async () => {
            await turn();
            throw new RangeError('on purpose');
        });

        equal((await failure(root.supervise_async(null))).message, 'RangeError: on purpose');
    },

    async 'work-finish-takes-the-result-and-may-throw'() {
        const Asker = GObject.registerClass(class Asker extends GameFlow.AsyncState {
            vfunc_start_task(task) {
                task.return_int(7);
            }

            vfunc_work_finish(result) {
                throw new RangeError(`${result.propagate_int()} is too many`);
            }
        });
        const asker = new Asker();
        const outcome = failure(asker.supervise_async(null));

        asker.start();
        equal((await outcome).message, '7 is too many');
    },

    'a-task-that-an-exception-dropped-fails-once-it-is-collected'() {
        const Careless = GObject.registerClass(class Careless extends GameFlow.AsyncState {
            vfunc_start_task() {
                GLib.test_expect_message('Gjs', GLib.LogLevelFlags.LEVEL_CRITICAL, '*on purpose*');
                throw new Error('on purpose');
            }
        });
        const root = new GameFlow.Machine();
        root.add('a', new Careless());
        fill(root, 'b').on_error('a', 'b');

        root.start();
        collect();
        collect();
        equal(logged(), '+b');
        assertError(root.current.get_error(), IOErrorEnum, IOErrorEnum.FAILED);
        GLib.test_assert_expected_messages_internal('Gjs', 'test-async.js', 0, 'dropped');
        root.stop();
    },

    'abandoned-work-keeps-its-state-until-it-replies'() {
        let reply;
        const watched = (() => {
            const root = start(() => new Promise(resolve => (reply = resolve)));
            const step = watch(root.current, 'active');
            root.stop();
            return step;
        })();

        equal(isFreed(watched), false);
        reply();
        reply = null;
        equal(isFreed(watched), true);
    },

    'a-promise-is-kept-while-an-engine-plays'() {
        const engine = new GameFlow.Engine({tickless: true});
        engine.add('step', new Step()).work = () => turn().then(() => say('kept'));

        engine.play();
        equal(logged(), 'kept');
    },

    async 'nothing-waits-for-an-async-hook-and-an-async-guard-passes'() {
        const Eager = GObject.registerClass(class Eager extends GameFlow.State {
            async vfunc_enter() {
                say('before');
                await null;
                say(`after(${this.active})`);
            }
        });
        const root = new GameFlow.Machine();
        root.add('a', new Eager());
        fill(root, 'b').on_event('a', 'b', 'next').set_guard(async () => false);

        root.start();
        root.send('next', null);
        await turn();
        equal(logged(), 'before +b after(false)');
        root.stop();
    },
});
