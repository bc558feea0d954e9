/* A whole game loop: an engine runs a set-up state and then a Run, in which a ball rolls between
 * two walls. Halfway through, the game pauses for a moment.
 *
 * valac --pkg gameflow-1 game-loop.vala */

const int WALL = 20;

/* The engine's context, which every state inside it can reach. */
class Ball : Object {
    public int position;
    public int speed;
}

abstract class BallState : GameFlow.State {
    protected Ball ball {
        get { return (Ball) context; }
    }
}

class SetUp : BallState {
    public override void enter () {
        ball.position = 0;
        ball.speed = 1;
        print ("set-up: the ball is at %d\n", ball.position);
        complete ();
    }
}

/* A real game reads its keys here. A state's clock stands still while the game is paused. */
class Keys : GameFlow.State {
    public override void run (double delta) {
        if (ticks == 31) {
            print ("input: pause\n");
            ((GameFlow.Run) find ("/run")).paused = true;
        } else if (ticks == 61) {
            print ("input: quit\n");
            find ("/run").complete ();
        }
    }
}

class Move : BallState {
    public override void run (double delta) {
        ball.position += ball.speed;
    }
}

class Bounce : BallState {
    public override void run (double delta) {
        if (ball.position == 0 || ball.position == WALL) {
            ball.speed = -ball.speed;
            print ("collision: bounce at %d\n", ball.position);
        }
    }
}

class Show : BallState {
    public override void run (double delta) {
        if (ticks % 5 == 0)
            print ("render: |%*s%*s|\n", ball.position + 1, "o", WALL - ball.position, "");
    }
}

void main () {
    var engine = new GameFlow.Engine () { context = new Ball () };
    var run = new GameFlow.Run ();

    engine.add ("set-up", new SetUp ());
    engine.add ("run", run);

    run.get_phase (INPUT).add ("keys", new Keys ());
    run.get_phase (UPDATE).add ("ball", new Move ());
    run.get_phase (COLLISION).add ("walls", new Bounce ());
    run.get_phase (RENDER).add ("screen", new Show ());

    /* When all its states have completed, the paused phase ends and the game goes on. */
    var wait = run.get_phase (PAUSED).add ("wait", new GameFlow.Delay (0.5));
    wait.completed.connect (() => print ("paused: resume\n"));

    engine.play ();
    print (@"engine: stopped after $(engine.ticks) ticks\n");
}
