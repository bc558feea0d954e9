// Makes the library's methods take JavaScript's own values, and throw what their callbacks threw.

/* exported install */

const {GameFlow} = imports.gi;
const {protect} = imports.gameflow.callbacks;
const {BINDINGS} = imports.gameflow.charts;
const {HOOKS} = imports.gameflow.classes;
const {outermost, recall, toError} = imports.gameflow.errors;
const {pack, unpack} = imports.gameflow.values;

// Each of these turns an argument into what the library takes.
function given(value, method) {
    if (value === undefined)
        throw new TypeError(`${method}: an argument is missing`);
    return value;
}
const optional = value => value ?? null;
const numbers = (value, method) => typeof value === 'number' ? [value] : given(value, method);
const error = (value, method) => toError(given(value, method));
const callback = kind => (func, method) => func === null ? null
    : protect(kind, `${func?.name || 'the function'}, given to ${method},`, func);

const PARAMETERS = {
    State: {
        can_send: [given, pack],
        create_action: [given, optional],
        defer: [callback('bystander')],
        draw: [optional],
        fail: [error],
        restore: [given, (func, method) => callback('recreate')(func ?? null, method)],
        send: [given, pack],
        send_buffered: [given, given, pack],
        send_every: [given, given, pack],
        send_later: [given, given, pack],
    },
    CallbackState: Object.fromEntries(Object.entries(HOOKS).map(([hook, kind]) =>
        [`set_${hook.replace('handle_', '')}_func`, [callback(kind)]])),
    AsyncState: {
        set_discard_func: [callback('plain')],
    },
    Machine: {
        on_condition: [given, given, callback('test')],
    },
    Transition: {
        set_action: [callback('plain')],
        set_error: [value => value === null ? null : toError(value)],
        set_guard: [callback('test')],
    },
    Retry: {
        set_filter: [callback('test')],
    },
    Engine: {
        post: [given, pack],
    },
    Crowd: {
        get_n_agents: [optional],
        send: [given, given, pack],
        send_bytes: [given, given, pack],
        send_later: [numbers, numbers],
        send_many: [given, given, pack],
    },
    Chart: {
        ...Object.fromEntries(Object.entries(BINDINGS).map(([word, kind]) =>
            [`bind_${word}`, [given, callback(kind)]])),
        build: [optional],
        reload: [optional],
    },
    Explorer: {
        add_error: [error],
        add_event: [given, pack],
        add_goal: [given, callback('question')],
        add_invariant: [given, callback('question')],
        add_move: [given, callback('move')],
    },
    Delay: {},
    Group: {},
    Run: {},
    Sequence: {},
};

// The methods that add a transition, and how many arguments come before its options.
const ADDERS = {
    declare: 2, on_complete: 2, on_condition: 3, on_error: 2, on_event: 3, on_timeout: 3, when: 2,
};

// These run no callback, or answer through one.
const LEFT_ALONE = /^(constructor|get_|dup_|find|fail_literal)|_(async|finish)$/;

function wrapMethod(name, method, parameters = []) {
    return function (...args) {
        parameters.forEach((convert, i) => (args[i] = convert(args[i], name)));
        return outermost(this, name, method, args);
    };
}

function wrapClass({prototype}, parameters) {
    for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
        if (member.value && (parameters[name] || !LEFT_ALONE.test(name))) {
            prototype[name] = wrapMethod(name, member.value, parameters[name]);
        } else if (member.set) {
            const wrapped = {...member, set: wrapMethod(name, member.set)};
            const camelCase = name.replace(/_(.)/g, (_match, letter) => letter.toUpperCase());
            Object.defineProperties(prototype, {[name]: wrapped, [camelCase]: wrapped});
        }
    }
}

function configure(transition, options) {
    for (const [key, value] of Object.entries(options)) {
        if (key === 'watch')
            value.forEach(([object, property]) => transition.watch(object, property));
        else if (transition[`set_${key}`])
            transition[`set_${key}`](value);
        else
            throw new TypeError(`a transition has no option named "${key}"`);
    }
}

function takeOptions(add, position) {
    return function (...args) {
        const [options = {}] = args.splice(position);
        if (typeof options !== 'object')
            throw new TypeError('a transition’s options are an object, such as {guard, action}');

        const transition = add.apply(this, args);
        try {
            if (transition)
                configure(transition, options);
        } catch (thrown) {
            // Without its guard it would let anything through.
            this.remove_transition(transition);
            throw thrown;
        }
        return transition;
    };
}

function awaitCall(state, name, args) {
    return new Promise((resolve, reject) => {
        outermost(state, name, state[`${name}_async`], [...args, (_state, result) => {
            try {
                resolve(state[`${name}_finish`](result));
            } catch (failure) {
                reject(recall(failure));
            }
        }]);
    });
}

function install() {
    const {Crowd, Explorer, Machine, State} = GameFlow;

    for (const [name, parameters] of Object.entries(PARAMETERS))
        wrapClass(GameFlow[name], parameters);
    for (const [name, position] of Object.entries(ADDERS))
        Machine.prototype[name] = takeOptions(Machine.prototype[name], position);

    Explorer.new = wrapMethod('Explorer.new', Explorer.new, [callback('builder')]);

    // With no agent before them, the arguments are those of a state's method.
    for (const [name, eventPosition] of [['send', 0], ['send_later', 1]]) {
        const toAgents = Crowd.prototype[name];
        Crowd.prototype[name] = function (...args) {
            const method = typeof args[eventPosition] === 'string' ? State.prototype[name] : toAgents;
            return method.apply(this, args);
        };
    }

    State.prototype.supervise = function (cancellable = null) {
        return awaitCall(this, 'supervise', [cancellable]);
    };

    State.prototype.call = function (event, data = null, cancellable = null) {
        return awaitCall(this, 'call', [event, pack(data), cancellable]);
    };

    Object.defineProperty(State.prototype, 'payload', {
        get() {
            return unpack(this.get_event_data());
        },

        // A subclass may want the name for a field.
        set(value) {
            Object.defineProperty(this, 'payload',
                {value, configurable: true, enumerable: true, writable: true});
        },
    });
}
