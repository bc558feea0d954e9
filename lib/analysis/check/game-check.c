/* Turning what the searches find into words. */

#include "game-check-private.h"

#define MAX_NAMES_LISTED 8

/* clang-format off */
G_DEFINE_ENUM_TYPE (GameProblemKind, game_problem_kind,
                    G_DEFINE_ENUM_VALUE (GAME_PROBLEM_KIND_UNREACHABLE, "unreachable"),
                    G_DEFINE_ENUM_VALUE (GAME_PROBLEM_KIND_DEAD_END, "dead-end"),
                    G_DEFINE_ENUM_VALUE (GAME_PROBLEM_KIND_TRAP, "trap"),
                    G_DEFINE_ENUM_VALUE (GAME_PROBLEM_KIND_SHADOWED, "shadowed"),
                    G_DEFINE_ENUM_VALUE (GAME_PROBLEM_KIND_EMPTY, "empty"),
                    G_DEFINE_ENUM_VALUE (GAME_PROBLEM_KIND_NO_EFFECT, "no-effect"),
                    G_DEFINE_ENUM_VALUE (GAME_PROBLEM_KIND_ERROR_CYCLE, "error-cycle"),
                    G_DEFINE_ENUM_VALUE (GAME_PROBLEM_KIND_UNCAUGHT_ERROR, "uncaught-error"))
/* clang-format on */

/* The message is @state's path, a colon, and the rest. @t is the transition at fault, if any. */
G_GNUC_PRINTF (5, 6)
static void
report (GArray *findings, GameProblemKind kind, const GameStateInfo *state,
        const GameTransitionInfo *t, const char *format, ...)
{
  g_autofree char *path = game_state_info_dup_path (state);
  g_autoptr (GString) message = g_string_new (path);
  GameFinding finding = { kind, state, t ? t->span : state->span };
  va_list args;

  g_string_append (message, ": ");
  va_start (args, format);
  g_string_append_vprintf (message, format, args);
  va_end (args);

  finding.message = game_dup_printable (message->str, FALSE);
  g_array_append_val (findings, finding);
}

/* A remedy is given in the terms in which the state was written. */
static const char *
advise (const GameStateInfo *state, const char *for_file, const char *for_calls)
{
  return state->span.line > 0 ? for_file : for_calls;
}

static void
report_unreachable (GArray *findings, const GameStateInfo *state)
{
  report (findings, GAME_PROBLEM_KIND_UNREACHABLE, state, NULL,
          "nothing leads to this state%s. Add a transition to it%s",
          state->first_child ? ", or to those inside it" : "",
          advise (state, "",
                  " or, if go_to, push or next_state leads here, say so with "
                  "game_machine_declare"));
}

static void
report_dead_end (GArray *findings, const GameStateInfo *state)
{
  report (findings, GAME_PROBLEM_KIND_DEAD_END, state, NULL,
          "this state has no way out. Add a transition from it, %s",
          advise (state, "or \"terminal: true\" if staying is intended",
                  "set \"terminal\" if staying is intended or, if code leaves it or completes it, "
                  "say so with game_machine_declare"));
}

static void
report_one_chance (GArray *findings, const GameStateInfo *state, const GameTransitionInfo *timeout)
{
  g_autofree char *summary = game_transition_info_dup_summary (timeout);

  report (findings, GAME_PROBLEM_KIND_DEAD_END, state, timeout,
          "this state's only way out is the timeout \"%s\", which does not come again if its guard "
          "refuses. Add another way out, or a timeout that restarts the state, or use %s",
          summary,
          advise (state, "\"when\" or \"poll\"", "game_machine_when or game_machine_on_condition"));
}

static void
report_trap (GArray *findings, const GameStateInfo *first, const GameTrap *trap)
{
  const GPtrArray *loop = trap->states;
  g_autofree char *why =
      trap->missed ? g_strdup_printf ("can never reach \"%s\", as the states before it can",
                                      trap->missed->name)
                   : g_strdup ("is entered from another loop");
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < MIN (loop->len, MAX_NAMES_LISTED); i++)
    g_string_append_printf (names, "%s%s", i ? ", " : "",
                            ((const GameStateInfo *) loop->pdata[i])->name);
  if (loop->len > MAX_NAMES_LISTED)
    g_string_append_printf (names, " and %u more", loop->len - MAX_NAMES_LISTED);

  report (findings, GAME_PROBLEM_KIND_TRAP, first, NULL,
          "the loop of %s %s, and has no way out. Add a transition that leaves it, %s", names->str,
          why,
          advise (first, "or \"terminal: true\" to one of its states if staying is intended",
                  "set \"terminal\" on one of its states if staying is intended or, if code leaves "
                  "it, say so with game_machine_declare"));
}

static void
report_shadowed (GArray *findings, const GameTransitionInfo *loser,
                 const GameTransitionInfo *winner)
{
  g_autofree char *lost = game_transition_info_dup_summary (loser);
  g_autofree char *won = game_transition_info_dup_summary (winner);

  report (findings, GAME_PROBLEM_KIND_SHADOWED, loser->source, loser,
          "the transition \"%s\" can never fire, because \"%s\" always comes first. Give that one "
          "a guard, or remove one of the two",
          lost, won);
}

static void
report_unmatched_pop (GArray *findings, const GameTransitionInfo *pop)
{
  g_autofree char *summary = game_transition_info_dup_summary (pop);
  const GameStateInfo *child = game_state_info_get_child_toward (pop->machine, pop->source);

  report (findings, GAME_PROBLEM_KIND_NO_EFFECT, pop->source, pop,
          "the transition \"%s\" can never fire, because nothing pushes %s\"%s\". %s", summary,
          child ? "" : "a child of ", (child ? child : pop->machine)->name,
          advise (pop->source, "Lead there with \"-> push\"",
                  "Give a transition that leads there the kind push or, if code pushes, say so "
                  "with game_machine_declare"));
}

static void
report_fail_on_error (GArray *findings, const GameTransitionInfo *t)
{
  g_autofree char *summary = game_transition_info_dup_summary (t);

  report (findings, GAME_PROBLEM_KIND_NO_EFFECT, t->source, t,
          "the transition \"%s\" can never fire, because the kind fail does not apply to an error. "
          "Remove it: an error that nothing takes goes on to the parent",
          summary);
}

static void
report_error_cycle (GArray *findings, const GameStateInfo *failing, const GameTransitionInfo *t)
{
  g_autofree char *summary = game_transition_info_dup_summary (t);

  report (findings, GAME_PROBLEM_KIND_ERROR_CYCLE, failing, t,
          "if this state fails, \"%s\" leads back to it, and nothing ends that cycle. Give that "
          "transition a guard or this state its own %s, or use a clean-up step or a retry%s",
          summary, advise (failing, "\"catch\"", "on_error"),
          advise (failing, "",
                  ". If a state on the way waits for your code, say so with game_machine_declare"));
}

static void
report_uncaught (GArray *findings, const GameStateInfo *state)
{
  report (findings, GAME_PROBLEM_KIND_UNCAUGHT_ERROR, state, NULL,
          "nothing takes an error of this state's work, so the first would stop a tree that never "
          "completes. Add %s to it, or to a state around it",
          advise (state, "\"catch\"", "an on_error"));
}

static void
report_empty (GArray *findings, const GameStateInfo *state)
{
  report (findings, GAME_PROBLEM_KIND_EMPTY, state, NULL,
          "this machine has no children. Add some%s, or use a plain state or a group",
          advise (state, "", " with game_machine_add"));
}

static void
report_stray_clean_up (GArray *findings, const GameStateInfo *state)
{
  report (findings, GAME_PROBLEM_KIND_NO_EFFECT, state, NULL,
          "\"clean-up\" has no effect, because this state is not a step of a sequence. Put it in "
          "one, after the steps that it cleans up for");
}

static void
finding_clear (gpointer data)
{
  g_free (((GameFinding *) data)->message);
}

GArray *
game_description_check (const GameDescription *self)
{
  GArray *findings = g_array_new (FALSE, FALSE, sizeof (GameFinding));
  g_autofree gboolean *reachable = game_description_find_reachable (self);
  g_autofree gboolean *uncaught = game_description_find_uncaught (self);
  g_autoptr (GameWaysOut) ways = game_ways_out_new (self);
  g_autoptr (GHashTable) traps = game_ways_out_find_traps (ways, reachable);
  g_autoptr (GHashTable) shadowed = game_description_find_shadowed (self);
  g_autoptr (GHashTable) pops = game_description_find_unmatched_pops (self);

  g_array_set_clear_func (findings, finding_clear);

  for (guint i = 0; i < self->n_inside; i++)
    {
      const GameStateInfo *state = game_description_get_state (self, i);
      const GameTransitionInfo *chance = game_ways_out_get_only_chance (ways, state);
      const GameTransitionInfo *cycle = NULL;
      const GameStateInfo *failing = game_description_find_error_cycle (self, state, &cycle);
      const GameTrap *trap = g_hash_table_lookup (traps, state);

      if (!reachable[i] && reachable[state->parent->number])
        report_unreachable (findings, state);
      if (game_ways_out_is_dead_end (ways, state))
        report_dead_end (findings, state);
      if (chance)
        report_one_chance (findings, state, chance);
      if (trap)
        report_trap (findings, state, trap);
      if (reachable[i] && failing)
        report_error_cycle (findings, failing, cycle);
      if (reachable[i] && uncaught[i])
        report_uncaught (findings, state);
      if (i > 0 && state->clean_up != GAME_CLEAN_UP_NONE && !game_state_info_is_step (state))
        report_stray_clean_up (findings, state);

      GAME_FOR_EACH_TRANSITION_INFO (t, state)
        if (game_transition_info_fails_on_error (t))
          report_fail_on_error (findings, t);
        else if (g_hash_table_contains (shadowed, t))
          report_shadowed (findings, t, g_hash_table_lookup (shadowed, t));
        else if (reachable[i] && g_hash_table_contains (pops, t))
          report_unmatched_pop (findings, t);

      if (game_sort_is_machine (state->sort) && !state->first_child &&
          !game_state_info_is_opaque (state))
        report_empty (findings, state);
    }

  return findings;
}
