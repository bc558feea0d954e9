// Turns JavaScript's own values into GLib.Variant, and back.

/* exported describe, pack, packSaved, unpack, unpackSaved */

const {GLib} = imports.gi;

// Well inside GVariant's own limit. It also ends a value that holds itself.
const MAX_DEPTH = 32;

function describe(value) {
    return value?.constructor?.name || value?.constructor?.$gtype?.name || String(value);
}

function checkText(text) {
    if (text.includes('\0'))
        throw new TypeError('a payload’s strings cannot hold NUL. Use a Uint8Array');
    return text;
}

function packAt(value, depth) {
    if (depth > MAX_DEPTH)
        throw new RangeError(`a payload cannot hold itself, or be more than ${MAX_DEPTH} levels deep`);

    switch (typeof value) {
    case 'boolean':
        return GLib.Variant.new_boolean(value);
    case 'number':
        return GLib.Variant.new_double(value);
    case 'string':
        return GLib.Variant.new_string(checkText(value));
    }

    if (value === null || value === undefined)
        return new GLib.Variant('mv', null);
    if (value instanceof GLib.Variant)
        return value;
    if (value instanceof Uint8Array)
        return new GLib.Variant('ay', value);
    if (Array.isArray(value))
        return new GLib.Variant('av', Array.from(value, item => packAt(item, depth + 1)));
    if ([Object.prototype, null].includes(Object.getPrototypeOf(value))) {
        const entries = Object.entries(value).map(([key, item]) => [checkText(key), packAt(item, depth + 1)]);
        return new GLib.Variant('a{sv}', Object.fromEntries(entries));
    }

    throw new TypeError(`a payload cannot hold a ${describe(value)}. Use a boolean, number, string, ` +
        'Uint8Array or GLib.Variant, or an array or a plain object of them');
}

/** @returns {?GLib.Variant} */
function pack(value) {
    return value === null || value === undefined ? null : packAt(value, 0);
}

/** @param {?GLib.Variant} variant */
function unpack(variant) {
    return variant ? variant.recursiveUnpack() : null;
}

/** Boxes a plain value, by which unpackSaved() tells it from a variant of the state's own. */
function packSaved(value) {
    const variant = pack(value);
    return variant && variant !== value ? GLib.Variant.new_variant(variant) : variant;
}

/** @param {?GLib.Variant} variant */
function unpackSaved(variant) {
    return variant?.get_type_string() === 'v' ? unpack(variant) : variant;
}
