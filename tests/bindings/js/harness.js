// What the JavaScript tests share: a log, comparisons, forced collection and a TAP runner.

import GameFlow from 'gi://GameFlow?version=1';
import GLib from 'gi://GLib';
import GObject from 'gi://GObject';
import System from 'system';

const context = GLib.MainContext.default();
const log = [];
const witness = new GameFlow.Group();

// Callbacks write to the log, so this puts a collection in the middle of each.
export function say(text) {
    log.push(text);
    System.gc();
}

export const logged = () => log.splice(0).join(' ');
export const seven = () => new GLib.Variant('i', 7);

export function equal(actual, expected) {
    if (actual !== expected)
        throw new Error(`got ${actual}, expected ${expected}`);
}

export function assertError(error, domain, code) {
    if (!(error instanceof GLib.Error && error.matches(domain, code)))
        throw new Error(`got ${error}, expected the code ${code}`);
}

export function thrownBy(func) {
    try {
        func();
    } catch (error) {
        return error;
    }
    throw new Error(`nothing was thrown by ${func}`);
}

export function assertThrows(func, pattern) {
    const {message} = thrownBy(func);
    if (!pattern.test(message))
        throw new Error(`got "${message}", expected ${pattern}`);
}

export function assertWarns(domain, pattern, func) {
    GLib.test_expect_message(domain, GLib.LogLevelFlags.LEVEL_WARNING, pattern);
    func();
    GLib.test_assert_expected_messages_internal(domain, 'harness.js', 0, pattern);
}

export const failure = promise => promise.then(() => null, error => error);
export const turn = () => new Promise(resolve => GLib.idle_add(GLib.PRIORITY_LOW, () => resolve()));

let nClasses = 0;
export function subclass(parent, methods, meta = {}) {
    class Sample extends parent {}
    Object.assign(Sample.prototype, methods);
    return GObject.registerClass({GTypeName: `Sample${nClasses++}`, ...meta}, Sample);
}

// GJS lets go of collected objects in an idle.
export function collect() {
    System.gc();
    while (context.iteration(false));
}

// GJS has no weak references to a GObject, but a binding ends when its source is freed.
export function watch(object, property) {
    return object.bind_property(property, witness, 'enabled', 0);
}

export function isFreed(watched) {
    for (let i = 0; i < 5; i++)
        collect();
    return watched.dup_source() === null;
}

// Adds a state for each name, which logs its entry and the events that reach it.
export function fill(parent, ...names) {
    for (const name of names) {
        const state = parent.add(name, new GameFlow.CallbackState());
        state.set_enter_func(() => say(`+${name}`));
        state.set_event_func((_state, event, data) => {
            say(`${name}.${event}(${data ? data.unpack() : ''})`);
            return false;
        });
    }
    return parent;
}

function wait(promise) {
    let outcome = null;
    promise.then(() => (outcome = {}), error => (outcome = {error}));
    while (!outcome)
        context.iteration(true);
    if (outcome.error)
        throw outcome.error;
}

// A test may be async.
export function run(tests) {
    let failed = false;
    print(`1..${Object.keys(tests).length}`);
    Object.entries(tests).forEach(([name, test], index) => {
        try {
            logged();
            wait(Promise.resolve(test()));
            collect();
            print(`ok ${index + 1} ${name}`);
        } catch (error) {
            printerr(error, error.stack);
            print(`not ok ${index + 1} ${name}`);
            failed = true;
        }
    });
    System.exit(failed ? 1 : 0);
}
