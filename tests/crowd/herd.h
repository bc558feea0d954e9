/* A crowd whose chart writes down every hook it is given, with the agents in ascending order: "+a:0,1".
 *
 * The chart is {a, b, c}, in which "next" leads round the ring. The tree is {crowd, other}. */

#pragma once

#include "fixture.h"

typedef struct _Herd Herd;

/* Returns the answer of a guard, a condition or handle_event. */
typedef gboolean (*HerdFunc) (Herd *h, GameState *state);

struct _Herd
{
  GameState *root;
  GameState *host; /* the crowd, once there is one */
  GameCrowd *crowd;
  GameMachine *chart;

  /*< private >*/
  GString *trace;
  GHashTable *reactions;
  gboolean keeps_order;
  gboolean is_quiet;
};

/* With a chart that can still be edited, and no crowd. */
Herd *herd_new (void);
/* Adds a state that writes its hooks down too. */
gpointer herd_add (Herd *h, gpointer parent, const char *name, GType type);
/* Puts the crowd in the tree, whose root is @root or else a machine. Consumes @root. */
void herd_gather (Herd *h, gpointer root, guint n_agents);
/* Gathers and starts it, and leaves the entries out of the trace. */
void herd_start (Herd *h, guint n_agents);
Herd *herd_new_started (guint n_agents);
void herd_free (Herd *h);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Herd, herd_free)

/* Calls @func, which may be NULL, at every @step: "+a", "b.run", or "b?" for handle_event. */
void herd_on (Herd *h, const char *step, HerdFunc func);

/* Callbacks that are traced as "guard", "action" and "condition". They refuse unless a reaction agrees. */
void herd_set_guard (Herd *h, GameTransition *transition);
void herd_set_action (Herd *h, GameTransition *transition);
GameTransition *herd_on_condition (Herd *h, const char *from, const char *to);

/* A crowd refuses that hook, so this takes it from all probes of the machine's class. */
void probe_drop_next_state (GameState *machine);

void herd_say (Herd *h, const char *word);
void herd_tick (Herd *h, guint n_ticks);
GameState *herd_state (Herd *h, const char *name);

/* The first agent of the present callback. */
guint agent_of (GameState *state);

/* A letter for each of the first agents: its state, or "-". */
char *herd_describe (Herd *h, guint n_agents);

#define send_to(h, event, ...)                                                                     \
  game_crowd_send_many ((h)->crowd, (const guint[]){ __VA_ARGS__ },                                \
                        sizeof ((const guint[]){ __VA_ARGS__ }) / sizeof (guint), event, NULL)

#define assert_steps(h, expected)                                                                  \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_test_assert_expected_messages ();                                                            \
    g_assert_cmpstr ((h)->trace->str, ==, expected);                                               \
    g_string_truncate ((h)->trace, 0);                                                             \
  }                                                                                                \
  G_STMT_END

#define assert_states(h, expected)                                                                 \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *states = herd_describe (h, strlen (expected));                                \
    g_assert_cmpstr (states, ==, expected);                                                        \
  }                                                                                                \
  G_STMT_END
