// Subclasses: their hooks, and the handlers of their signals.

/* exported HOOKS, install */

const {GameFlow, GLib, GObject} = imports.gi;
const {protect} = imports.gameflow.callbacks;

// Each hook's kind of callback.
var HOOKS = {
    enter: 'plain',
    run: 'plain',
    exit: 'plain',
    completed: 'plain',
    suspend: 'plain',
    resume: 'plain',
    handle_event: 'test',
    draw: 'plain',
    draw_after: 'plain',
    save_data: 'save_data',
    restore_data: 'restore_data',
    next_state: 'next_state',
    start_task: 'start_task',
    work_finish: 'work_finish',
    work_discard: 'plain',
};

const STATE_SIGNALS = ['entered', 'exited', 'completed'];

const methodsOf = new WeakMap();

const hasOwn = (object, key) => Object.prototype.hasOwnProperty.call(object, key);

// Whether a script has given the class this method, itself or by inheritance.
function isWritten(klass, key) {
    return methodsOf.get(klass)?.includes(key) ?? false;
}

function warnOfMisnamedHooks(klass) {
    for (const hook of Object.keys(HOOKS)) {
        if (hasOwn(klass.prototype, hook) && !isWritten(klass, `vfunc_${hook}`)) {
            logError(new Error(`${klass.name}.${hook} is no hook, so the tree will not call it. ` +
                `Name it vfunc_${hook}`));
        }
    }
}

function protectMethod(kind, klass, key, method) {
    const call = protect(kind, `${klass.name}.${key}`, method,
        (state, ...args) => method.apply(state, args));
    return function (...args) {
        return call(this, ...args);
    };
}

// What GJS is to take for the class's hooks, and for its default handlers of signals.
function listCallbacks(klass) {
    const {prototype} = klass;
    const kinds = [
        ...Object.entries(HOOKS).map(([hook, kind]) => [`vfunc_${hook}`, kind]),
        ...STATE_SIGNALS.map(signal => [`on_${signal}`, 'plain']),
    ];
    const callbacks = Object.fromEntries(kinds.filter(([key]) => hasOwn(prototype, key))
        .map(([key, kind]) => [key, protectMethod(kind, klass, key, prototype[key])]));

    if (prototype instanceof GameFlow.AsyncState && hasOwn(prototype, 'work') &&
        !isWritten(klass, 'vfunc_start_task'))
        callbacks.vfunc_start_task = protectMethod('work', klass, 'work', prototype.work);
    return callbacks;
}

function classInit(klass) {
    // What a mixin function returns has no type yet, and the same one may be applied again.
    const parent = Object.getPrototypeOf(klass);
    if (!hasOwn(parent, '$gtype')) {
        GObject.registerClass({
            GTypeName: `Gjs_mixin_${GLib.uuid_string_random()}`,
            GTypeFlags: GObject.TypeFlags.ABSTRACT,
        }, parent);
    }

    const {prototype} = klass;
    const written = Object.getOwnPropertyDescriptors(prototype);
    methodsOf.set(klass, [...methodsOf.get(parent) ?? [], ...Object.keys(written)]);

    // The wrappers stand there only while GJS looks, so that `super` reaches the plain methods.
    const callbacks = listCallbacks(klass);
    for (const [key, value] of Object.entries(callbacks))
        Object.defineProperty(prototype, key, {value, configurable: true, writable: true});

    GObject.Object._classInit(klass);

    for (const key of Object.keys(callbacks)) {
        if (written[key])
            Object.defineProperty(prototype, key, written[key]);
        else
            delete prototype[key];
    }

    warnOfMisnamedHooks(klass);
    return klass;
}

function protectHandlers(klass) {
    for (const name of ['connect', 'connect_after']) {
        const connect = GObject.Object.prototype[name];
        klass.prototype[name] = function (signal, handler) {
            const isOwn = this instanceof GameFlow.State && STATE_SIGNALS.includes(signal);
            return connect.call(this, signal,
                protect(isOwn ? 'plain' : 'bystander', `the handler of ${signal}`, handler));
        };
    }
}

function install() {
    GameFlow.State._classInit = classInit;
    for (const name of ['Chart', 'Explorer', 'State', 'Tracer', 'Transition'])
        protectHandlers(GameFlow[name]);
}
