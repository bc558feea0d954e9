// The one wrapper that stands between the library and each of a script's callbacks.

/* exported protect */

const {GameFlow, GLib, GObject} = imports.gi;
const {passOut, raise, remember} = imports.gameflow.errors;
const {describe, packSaved, unpackSaved} = imports.gameflow.values;
const System = imports.system;

function truth(value, name) {
    if (typeof value?.then === 'function')
        throw new TypeError(`${name} returned a promise, but the tree needs its answer at once`);
    return Boolean(value);
}

function instanceOrNull(value, name, type, noun) {
    if (value && !(value instanceof type))
        throw new TypeError(`${name} must return ${noun} or null, and not a ${describe(value)}`);
    return value || null;
}

function seconds(value, name) {
    if (typeof value !== 'number')
        throw new TypeError(`${name} must return a number of seconds, and not a ${describe(value)}`);
    return value;
}

function saved(value, name) {
    try {
        return packSaved(value);
    } catch (error) {
        error.message = `${name}: ${error.message}`;
        throw error;
    }
}

// Only the collector can tell whether a task is still to be answered, and other work waits for it.
function abandon(state, thrown) {
    raise(state, thrown);
    GLib.idle_add(GLib.PRIORITY_DEFAULT, () => System.gc());
}

function rethrow(state, thrown) {
    throw remember(state, thrown);
}

const stateOrNull = (value, name) => instanceOrNull(value, name, GameFlow.State, 'a state');
const objectOrNull = (value, name) => instanceOrNull(value, name, GObject.Object, 'an object');

// How callbacks differ from a plain hook. `adapt` changes how one is called, `answer` checks what
// it returns, `fallback` stands for that after an exception, and `blame` takes the exception.
const KINDS = {
    plain: {},
    test: {answer: truth, fallback: false},
    time: {answer: seconds, fallback: 0},
    next_state: {answer: stateOrNull, fallback: null},
    save_data: {answer: saved, fallback: null, blame: passOut},
    restore_data: {adapt: func => (state, data) => func(state, unpackSaved(data))},
    recreate: {
        adapt: func => (parent, name, data) => func(parent, name, unpackSaved(data)),
        answer: stateOrNull,
        fallback: null,
        blame: passOut,
    },
    start_task: {
        mayBeAsync: true,
        adapt: func => (state, task) => func(state, task)?.catch?.(thrown => {
            if (task.get_cancellable().is_cancelled())
                passOut(state, thrown);
            else
                abandon(state, thrown);
        }),
        blame: abandon,
    },
    work: {
        mayBeAsync: true,
        adapt: func => async (state, task) => {
            try {
                await func(state, task.get_cancellable());
                task.return_boolean(true);
            } catch (thrown) {
                task.return_error(remember(state, thrown));
            }
        },
    },
    work_finish: {answer: truth, blame: rethrow},

    // These belong to no activation, so there is no state to fail.
    bystander: {mayBeAsync: true, answer: value => value, blame: passOut},
    question: {answer: truth, fallback: false, blame: passOut},
    move: {answer: (value, name) => truth(value ?? true, name), fallback: false, blame: passOut},
    builder: {answer: objectOrNull, fallback: null, blame: passOut},
};

const wrappers = new WeakSet();

function check(func, name, mayBeAsync) {
    if (typeof func !== 'function')
        throw new TypeError(`${name} must be a function, and not a ${describe(func)}`);

    const sort = func[Symbol.toStringTag];
    if (sort?.endsWith('GeneratorFunction'))
        throw new TypeError(`${name} is a generator, so its body would never run`);
    if (sort === 'AsyncFunction' && !mayBeAsync) {
        throw new TypeError(`${name} is async, but the tree would not wait for it. ` +
            'Await in the work() of a GameFlow.AsyncState');
    }
}

/**
 * @param {string} kind a key of KINDS
 * @param {string} name what messages call the callback
 * @param {Function} func the callback
 * @param {Function} call calls it with what the library passes, of which the first is its state
 * @returns {Function} a function to give to the library
 */
function protect(kind, name, func, call = func) {
    if (wrappers.has(func))
        return func;

    const {adapt, answer, fallback, blame = raise, mayBeAsync} = KINDS[kind];
    check(func, name, mayBeAsync);
    const run = adapt ? adapt(call) : call;

    const wrapper = (...args) => {
        try {
            const result = run(...args);
            return answer?.(result, name);
        } catch (thrown) {
            blame(args[0], thrown);
            return fallback;
        }
    };
    wrappers.add(wrapper);
    return wrapper;
}
