// Chart files: an owner's methods are their functions, and `Flow:` gives one to each instance.

/* exported BINDINGS, install */

const {GameFlow, Gio, GLib, GObject} = imports.gi;
const {protect} = imports.gameflow.callbacks;

// The kind of callback that each of a chart's bind_…() methods takes.
var BINDINGS = {action: 'plain', draw: 'plain', guard: 'test', run: 'plain', time: 'time', work: 'work'};

const FLOW = Symbol('the chart of a class');
const PREPARED = Symbol('finding names in owners');

function spellings(name) {
    return [name, name.replaceAll('-', '_'), name.replace(/[-_](.)/g, (_match, c) => c.toUpperCase())];
}

// What an owner has from a library does not count, and would not expect a state.
function hasMethod(owner, key) {
    for (let holder = owner; holder; holder = Object.getPrototypeOf(holder)) {
        if (holder !== owner && !String(holder.constructor).startsWith('class'))
            break;

        const member = Object.getOwnPropertyDescriptor(holder, key);
        if (member)
            return typeof member.value === 'function';
    }
    return false;
}

function resolve(chart, owner, name, role) {
    if (role === GameFlow.ChartRole.TYPE) {
        const type = GObject.type_from_name(`Gjs_${name}`);
        if (type)
            chart.bind_type(name, type);
        return;
    }

    const key = spellings(name).find(each => hasMethod(owner, each));
    if (!key)
        return;

    const word = Object.keys(BINDINGS).find(each => GameFlow.ChartRole[each.toUpperCase()] === role);
    const func = protect(BINDINGS[word], `${owner.constructor.name}.${key}`, owner[key], forward(key));
    chart[`bind_${word}`](name, func);
}

// This must not hold an owner. Once that has been collected, its tree is about to go too.
function forward(key) {
    return (state, ...args) => {
        const owner = state.get_owner();
        return owner ? owner[key](state, ...args) : 0;
    };
}

function findObject(_chart, object, name) {
    return spellings(name).map(key => object[key]).find(value => value instanceof GObject.Object) ?? null;
}

function load(flow, callerFile) {
    if (flow instanceof GameFlow.Chart)
        return flow;
    if (typeof flow !== 'string')
        return GameFlow.Chart.new_from_file(flow);
    if (flow.includes('{'))
        return GameFlow.Chart.new_from_string(flow);

    const folder = Gio.File.new_for_commandline_arg(callerFile).get_parent();
    const file = GLib.uri_peek_scheme(flow) ? Gio.File.new_for_uri(flow) : folder.resolve_relative_path(flow);
    return GameFlow.Chart.new_from_file(file);
}

function attach(klass, chart) {
    const {_init: init} = klass.prototype;
    klass[FLOW] = chart;

    klass.prototype._init = function (...args) {
        const self = init.apply(this, args) ?? this;

        // A subclass may have a chart of its own.
        if (self.constructor[FLOW] !== chart)
            return self;

        if (self instanceof GameFlow.State)
            chart.apply(self);
        else
            self.flow = chart.build(self);
        return self;
    };
}

// GJS may name a type after the file that registers it, and would take that to be this one.
function nameAfterFile(klass, file) {
    const place = file.replace(/\.js$/, '').split('/').slice(-2).join('_');
    if (!Object.prototype.hasOwnProperty.call(klass, GObject.GTypeName))
        klass[GObject.GTypeName] = `Gjs_${place}_${klass.name}`.replace(/[^\w+-]/g, '_');
}

function install() {
    const {prototype} = GameFlow.Chart;

    for (const name of ['apply', 'build']) {
        const method = prototype[name];
        prototype[name] = function (...args) {
            if (!this[PREPARED]) {
                this[PREPARED] = true;
                this.collected_owners = true;
                this.connect('resolve', resolve);
                this.connect('find-object', findObject);
            }
            return method.apply(this, args);
        };
    }

    const {registerClass} = GObject;
    GObject.registerClass = function (...args) {
        const [meta, klass] = args.length === 2 ? args : [{}, ...args];
        const [, callerFile = ''] = new Error().stack.match(/\n.*?@(.*):\d+:\d+/) ?? [];

        if (GObject.gtypeNameBasedOnJSPath)
            nameAfterFile(klass, callerFile);
        if (meta.Flow)
            attach(klass, load(meta.Flow, callerFile));
        return registerClass(...args);
    };
}
