// Saving and restoring, from JavaScript.

import GameFlow from 'gi://GameFlow?version=1';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import GObject from 'gi://GObject';

import {assertError, collect, equal, fill, logged, run, say, seven} from './harness.js';

const {FlowError} = GameFlow;

const Enemy = GObject.registerClass(class Enemy extends GameFlow.State {
    vfunc_save_data() {
        return this.health ? new GLib.Variant('i', this.health) : null;
    }

    vfunc_restore_data(data) {
        this.health = data?.unpack();
        say(`${this.name}.restore(${this.health})`);
    }
});

function build() {
    const root = fill(new GameFlow.Group(), 'score');
    root.find('score').set_save_data_func(seven);
    root.find('score').set_restore_data_func((_score, data) => say(`score.restore(${data.unpack()})`));
    return root;
}

function saveFight() {
    const root = build();
    root.start();
    root.add('orc', new Enemy()).health = 3;
    root.add('ghost', new Enemy());
    root.find('score').send_later(1, 'bonus', seven());
    root.tick(0.5);

    const saved = root.save();
    root.stop();
    logged();
    collect();
    return saved;
}

function refusal(root, saved, recreate) {
    try {
        root.restore(saved, recreate);
    } catch (error) {
        equal(root.active, false);
        return error;
    }
    return null;
}

run({
    'a-fresh-tree-goes-on-from-a-save'() {
        const saved = saveFight();
        const root = build();

        root.restore(saved.toArray(), (parent, name, data) => {
            say(`recreate(${parent === root},${name},${data?.unpack()})`);
            return new Enemy();
        });
        equal(logged(), 'recreate(true,orc,3) recreate(true,ghost,undefined) ' +
            'score.restore(7) orc.restore(3) ghost.restore(undefined)');
        collect();
        equal(root.save().equal(saved), true);

        root.tick(0.5);
        equal(logged(), 'score.bonus(7)');
        root.stop();
    },

    'a-save-that-does-not-fit-is-thrown-out'() {
        const saved = saveFight();

        assertError(refusal(build(), saved, null), FlowError, FlowError.MISMATCH);
        assertError(refusal(build(), saved, () => null), FlowError, FlowError.MISMATCH);
        assertError(refusal(build(), saved.toArray().slice(0, -1), null), FlowError, FlowError.DAMAGED);
        equal(logged(), '');
    },

    'plain-data-comes-back-plain'() {
        const [purse, twin] = [new GameFlow.CallbackState(), new GameFlow.CallbackState()];
        purse.set_save_data_func(() => ({coins: 900, keys: ['red']}));
        twin.set_restore_data_func((_twin, data) => say(JSON.stringify(data)));

        purse.start();
        twin.restore(purse.save());
        equal(logged(), '{"coins":900,"keys":["red"]}');
    },

    'a-save-from-settled-keeps-a-property-across-a-renaming'() {
        const [old, updated] = ['cave', 'grotto'].map(name => {
            const root = fill(new GameFlow.Machine(), 'town', name);
            root.torch = new Gio.SimpleAction({name: 'torch'});
            root.find(name).keep_property(root.torch, 'enabled');
            return root;
        });
        let saved;
        old.connect('settled', root => (saved = root.save()));
        updated.find('grotto').add_former_path('cave');

        old.start();
        old.torch.enabled = false;
        old.go_to('cave');
        updated.restore(saved);
        equal([updated.current.name, updated.torch.enabled].join(), 'grotto,false');
    },
});
