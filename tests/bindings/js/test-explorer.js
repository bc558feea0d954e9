// The explorer, from JavaScript.

import GameFlow from 'gi://GameFlow?version=1';
import Gio from 'gi://Gio';
import GObject from 'gi://GObject';

import {assertError, assertThrows, equal, run, subclass, thrownBy} from './harness.js';

const {Explorer, ExplorerError} = GameFlow;

const Gate = subclass(GObject.Object, {turn() {}}, {
    Flow: `gate {
      shut { on open if paid -> opening; }
      opening { work => turn; done -> open; catch -> shut; }
      open { on close -> shut; }
    }`,
    Properties: {paid: GObject.ParamSpec.boolean('paid', '', '', GObject.ParamFlags.READWRITE, false)},
});

function explore() {
    const explorer = Explorer.new(() => new Gate());
    explorer.add_move('pay', gate => {
        gate.paid = true;
    });
    return explorer;
}

run({
    'a-fault-is-thrown-with-moves-that-replay'() {
        const explorer = explore();
        explorer.add_invariant('shut', gate => gate.flow.current.name !== 'open');

        assertError(thrownBy(() => explorer.search()), ExplorerError, ExplorerError.INVARIANT);
        const moves = explorer.dup_moves();
        equal(moves.join(), 'pay,send open,reply /opening');
        assertError(thrownBy(() => explorer.replay(moves)), ExplorerError, ExplorerError.INVARIANT);
    },

    'a-sound-program-passes'() {
        const explorer = explore();
        const codes = new Set();
        explorer.add_event('open', {by: 'hand'});
        explorer.add_error(new Gio.IOErrorEnum({code: Gio.IOErrorEnum.BUSY, message: 'jammed'}));
        explorer.add_goal('shut', gate => gate.flow.current.name === 'shut');
        explorer.connect('work-returned', (_explorer, _gate, _state, error) => codes.add(error?.code));

        equal(explorer.search() && explorer.wander(1, 50), true);
        equal(explorer.list_untaken().length, 0);
        equal(codes.has(Gio.IOErrorEnum.BUSY) && codes.has(undefined), true);
    },

    'the-search-throws-an-exception-from-each-of-its-callbacks'() {
        const problem = new Error('on purpose');
        let calls;
        const boom = () => {
            if (calls++ === 0)
                throw problem;
            return true;
        };

        for (const method of ['add_move', 'add_invariant', 'add_goal', 'connect']) {
            const explorer = explore();
            calls = 0;
            explorer[method]('work-started', boom);
            equal(thrownBy(() => explorer.search()), problem);
        }

        calls = 0;
        equal(thrownBy(() => Explorer.new(boom).search()), problem);
        assertThrows(() => Explorer.new(() => ({})).search(), /must return an object/);
    },

    'an-exception-in-the-program-is-a-fault'() {
        const Broken = subclass(GameFlow.Machine, {parse: () => JSON.parse('')},
            {Flow: 'm { a { on go => parse; } }'});

        assertThrows(() => Explorer.new(() => new Broken()).search(), /send go[^]*SyntaxError/);
    },
});
