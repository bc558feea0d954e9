/* What a GIR cannot say: a function that takes two lambdas, one of which is given a third. */

namespace GameFlow {
    [CCode (cheader_filename = "gameflow.h")]
    public delegate void WorkFunc (GameFlow.AsyncState state, GLib.Cancellable? cancellable,
                                   GLib.AsyncReadyCallback done);

    [CCode (cheader_filename = "gameflow.h", error_pos = 2.8, instance_pos = 2.9)]
    public delegate bool FinishFunc (GameFlow.AsyncState state, GLib.AsyncResult result) throws GLib.Error;

    public class AsyncState : GameFlow.State {
        [CCode (cname = "game_async_state_new_full", has_construct_function = false, type = "GameState*")]
        [Version (since = "1.2")]
        public AsyncState.with_funcs (owned GameFlow.WorkFunc work, owned GameFlow.FinishFunc finish);
    }
}
