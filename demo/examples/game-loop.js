#!/usr/bin/env -S gjs -m
// A whole game loop: an engine runs a set-up state and then a Run, in which a ball rolls between
// two walls. Halfway through, the game pauses for a moment.

import GameFlow from 'gi://GameFlow?version=1';
import GObject from 'gi://GObject';

const WALL = 20;

// The engine's context, which every state inside it can reach.
const Ball = GObject.registerClass(class Ball extends GObject.Object {});

const SetUp = GObject.registerClass(class SetUp extends GameFlow.State {
    vfunc_enter() {
        Object.assign(this.context, {position: 0, speed: 1});
        print(`set-up: the ball is at ${this.context.position}`);
        this.complete();
    }
});

// A real game reads its keys here. A state's clock stands still while the game is paused.
const Keys = GObject.registerClass(class Keys extends GameFlow.State {
    vfunc_run() {
        if (this.ticks === 31) {
            print('input: pause');
            this.find('/run').paused = true;
        } else if (this.ticks === 61) {
            print('input: quit');
            this.find('/run').complete();
        }
    }
});

const Move = GObject.registerClass(class Move extends GameFlow.State {
    vfunc_run() {
        this.context.position += this.context.speed;
    }
});

const Bounce = GObject.registerClass(class Bounce extends GameFlow.State {
    vfunc_run() {
        const ball = this.context;

        if (ball.position === 0 || ball.position === WALL) {
            ball.speed = -ball.speed;
            print(`collision: bounce at ${ball.position}`);
        }
    }
});

const Show = GObject.registerClass(class Show extends GameFlow.State {
    vfunc_run() {
        const {position} = this.context;

        if (this.ticks % 5 === 0)
            print(`render: |${' '.repeat(position)}o${' '.repeat(WALL - position)}|`);
    }
});

const engine = new GameFlow.Engine({context: new Ball()});
engine.add('set-up', new SetUp());
const run = engine.add('run', new GameFlow.Run());

run.get_phase(GameFlow.Phase.INPUT).add('keys', new Keys());
run.get_phase(GameFlow.Phase.UPDATE).add('ball', new Move());
run.get_phase(GameFlow.Phase.COLLISION).add('walls', new Bounce());
run.get_phase(GameFlow.Phase.RENDER).add('screen', new Show());

// When all its states have completed, the paused phase ends and the game goes on.
const wait = run.get_phase(GameFlow.Phase.PAUSED).add('wait', new GameFlow.Delay({duration: 0.5}));
wait.connect('completed', () => print('paused: resume'));

engine.play();
print(`engine: stopped after ${engine.ticks} ticks`);
