// An exception's way through the tree, as a GLib.Error, and back out to the script.

/* exported outermost, passOut, raise, recall, remember, toError */

const {GameFlow, Gio, GLib} = imports.gi;

// Several may be on their way at once, as when clean-up throws. One that has been forgotten comes
// out as its GLib.Error.
const REMEMBERED = 16;
const recent = [];

const LISTENING = Symbol('listening for uncaught errors');

// The innermost call from the script into the library.
let current = null;

/** @returns {GLib.Error} */
function toError(thrown) {
    if (thrown instanceof GLib.Error)
        return thrown;

    // Anything may be thrown, and not all of it can be made a string.
    const isOpaque = typeof thrown === 'object' && !(thrown instanceof Error);
    const message = String(isOpaque ? thrown?.message ?? 'An object was thrown' : thrown);
    return new Gio.IOErrorEnum({code: Gio.IOErrorEnum.FAILED, message: message.replaceAll('\0', ' ')});
}

function find({domain, code, message}) {
    return recent.find(({error}) => error.matches(domain, code) && error.message === message);
}

/** Gives the exception that an error from the tree stands for, or else that error. */
function recall(error) {
    const found = error instanceof GLib.Error && find(error);
    return found ? found.thrown : error;
}

/** Has the call that is driving the tree of `object` throw, or logs the exception if there is none. */
function passOut(object, thrown) {
    const receiver = current?.receiver;
    const isElsewhere = receiver instanceof GameFlow.State && object instanceof GameFlow.State &&
        receiver.get_root() !== object.get_root();

    if (!current || current.failed || isElsewhere) {
        logError(thrown instanceof Error ? thrown : toError(thrown), 'Uncaught in a GameFlow callback');
        return;
    }

    Object.assign(current, {failed: true, thrown});
    if (current.name === 'play')
        receiver.stop();
}

function onUncaught(root, error) {
    const found = find(error);
    if (found)
        passOut(root, found.thrown);
    return Boolean(found);
}

/** @returns {GLib.Error} an error for `state` to fail with, which escapes if nothing takes it */
function remember(state, thrown) {
    const root = state.get_root();
    if (!root[LISTENING])
        root[LISTENING] = root.connect('uncaught', onUncaught);

    const error = toError(thrown);
    recent.unshift({error, thrown});
    recent.splice(REMEMBERED);
    return error;
}

function raise(state, thrown) {
    const {domain, code, message} = remember(state, thrown);
    state.fail_literal(domain, code, message);
}

/** Calls a method of the library, and throws what escapes from the callbacks that it runs. */
function outermost(receiver, name, method, args) {
    const outer = current;
    const call = current = {receiver, name, failed: false, thrown: undefined};
    let result;

    try {
        result = method.apply(receiver, args);
    } catch (error) {
        throw call.failed ? call.thrown : recall(error);
    } finally {
        current = outer;
    }

    if (call.failed)
        throw call.thrown;
    return result;
}
