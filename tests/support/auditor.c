#include "auditor.h"

#include <string.h>

typedef enum
{
  INACTIVE,
  RUNNING,
  SUSPENDED,
} Status;

typedef struct
{
  Auditor *auditor;
  GameState *state;
  Status status;
  guint n_children[3]; /* by status; the inactive ones are not counted */
  guint64 last_tick;
  guint64 n_runs;
  GCancellable *cancellable;
  gboolean in_callback; /* on a root, for its whole tree */
} Account;

static GQuark account_quark;

static Account *
account_of (GameState *state)
{
  return state != NULL ? g_object_get_qdata (G_OBJECT (state), account_quark) : NULL;
}

static void
account_free (gpointer data)
{
  Account *account = data;

  g_assert_cmpint (account->status, ==, INACTIVE);
  g_ptr_array_remove (account->auditor->states, account->state);
  g_free (account);
}

static void
move (Account *account, Status status)
{
  GameState *parent = game_state_get_parent (account->state);
  Account *above = account_of (parent);

  g_assert_cmpuint (account->n_children[RUNNING], ==, 0);
  if (above != NULL)
    {
      g_assert_cmpint (above->status, !=, INACTIVE);
      g_assert_true (status != RUNNING || above->status == RUNNING);
      above->n_children[account->status]--;
      above->n_children[status]++;
      g_assert_true (GAME_IS_GROUP (parent) || above->n_children[RUNNING] <= 1);
    }
  account->status = status;
}

static void
check_hook (Account *account, Hook hook)
{
  GameState *state = account->state;

  switch (hook)
    {
    case HOOK_ENTER:
      g_assert_cmpint (account->status, ==, INACTIVE);
      g_assert_false (game_state_get_is_complete (state));
      move (account, RUNNING);
      account->n_runs = 0;
      account->cancellable = g_object_ref (game_state_get_cancellable (state));
      break;

    case HOOK_EXIT:
      g_assert_cmpint (account->status, !=, INACTIVE);
      g_assert_cmpuint (account->n_children[SUSPENDED], ==, 0);
      g_assert_true (g_cancellable_is_cancelled (account->cancellable));
      g_clear_object (&account->cancellable);
      move (account, INACTIVE);
      break;

    case HOOK_SUSPEND:
      g_assert_cmpint (account->status, ==, RUNNING);
      move (account, SUSPENDED);
      break;

    case HOOK_RESUME:
      g_assert_cmpint (account->status, ==, SUSPENDED);
      move (account, RUNNING);
      break;

    case HOOK_RUN:
      g_assert_cmpint (account->status, ==, RUNNING);
      g_assert_cmpuint (account->last_tick, <, account->auditor->tick);
      g_assert_true (game_state_get_enabled (state));
      g_assert_false (game_state_get_is_complete (state));
      account->last_tick = account->auditor->tick;
      account->n_runs++;
      break;

    case HOOK_DRAW:
    case HOOK_DRAW_AFTER:
      g_assert_cmpint (account->status, !=, INACTIVE);
      break;

    default:
      g_assert_cmpint (account->status, ==, RUNNING);
    }

  g_assert_true (game_state_get_active (state));
  g_assert_cmpuint (game_state_get_ticks (state), ==, account->n_runs);
  g_assert_false (g_cancellable_is_cancelled (account->cancellable));
}

static GameState *
call_back (Auditor *self, GameState *state, Hook hook, const char *event)
{
  GameState *root = game_state_find (state, "/");
  GameState *answer;

  g_assert_false (account_of (root)->in_callback);
  account_of (root)->in_callback = TRUE;
  answer = self->func (state, hook, event, self->data);
  account_of (root)->in_callback = FALSE;

  return answer;
}

static GameState *
on_hook (GameState *state, Hook hook, const char *event, gpointer data)
{
  Auditor *self = data;

  self->calls[hook]++;
  check_hook (account_of (state), hook);

  return call_back (self, state, hook, event);
}

static void
check_children (Account *account)
{
  g_autoptr (GListModel) children = game_state_observe_children (account->state);
  guint n_children = g_list_model_get_n_items (children);
  guint n_running = account->n_children[RUNNING];
  GameMachine *machine;

  if (!GAME_IS_MACHINE (account->state))
    {
      g_assert_cmpuint (n_running, ==, account->status == RUNNING ? n_children : 0);
      return;
    }

  machine = GAME_MACHINE (account->state);
  g_assert_cmpuint (n_running, ==, account->status == RUNNING && n_children > 0 ? 1 : 0);
  g_assert_cmpuint (game_machine_get_depth (machine), ==,
                    n_running + account->n_children[SUSPENDED]);
  for (guint level = 0; level < account->n_children[SUSPENDED]; level++)
    g_assert_cmpint (account_of (game_machine_get_stacked (machine, level))->status, ==, SUSPENDED);
  if (n_running > 0)
    {
      GameState *current = game_machine_get_current (machine);

      g_assert_true (game_state_get_parent (current) == account->state);
      g_assert_cmpint (account_of (current)->status, ==, RUNNING);
    }
}

void
auditor_init (Auditor *self, ProbeFunc func, gpointer data)
{
  account_quark = g_quark_from_static_string ("account");
  *self = (Auditor){ .states = g_ptr_array_new (), .func = func, .data = data };
}

void
auditor_clear (Auditor *self)
{
  g_assert_cmpuint (self->states->len, ==, 0);
  g_assert_cmpuint (self->calls[HOOK_ENTER], ==, self->calls[HOOK_EXIT]);
  g_ptr_array_unref (self->states);
}

GameState *
auditor_new_state (Auditor *self, GType parent_type)
{
  Account *account = g_new0 (Account, 1);

  account->auditor = self;
  account->state = probe_new (parent_type, on_hook, self);
  g_object_set_qdata_full (G_OBJECT (account->state), account_quark, account, account_free);
  g_ptr_array_add (self->states, account->state);

  return account->state;
}

GameState *
auditor_call_back (Auditor *self, GameState *state)
{
  return call_back (self, state, N_HOOKS, NULL);
}

gboolean
auditor_can_send (GameState *state, const char *event, GVariant *data)
{
  g_autoptr (GameState) root = g_object_ref (game_state_get_root (state));
  gboolean in_callback = account_of (root)->in_callback;
  gboolean can;

  account_of (root)->in_callback = FALSE;
  can = game_state_can_send (state, event, data);
  account_of (root)->in_callback = in_callback;

  return can;
}

void
auditor_read (GameState *state)
{
  g_autoptr (GListModel) children = game_state_observe_children (state);
  g_autoptr (GListModel) transitions = game_state_list_transitions (state);
  g_autofree char *text = game_state_to_text (state);
  GameState *child = game_state_get_first_child (state);

  g_assert_true (game_state_get_root (state) == game_state_find (state, "/"));
  g_assert_true (!game_state_get_active (state) || strstr (text, game_state_get_name (state)));

  for (guint i = 0; i < g_list_model_get_n_items (children); i++)
    {
      g_autoptr (GameState) listed = g_list_model_get_item (children, i);

      g_assert_true (child == listed);
      g_assert_true (game_state_get_parent (child) == state);
      child = game_state_get_next_sibling (child);
    }
  g_assert_null (child);

  for (guint i = 0; i < g_list_model_get_n_items (transitions); i++)
    {
      g_autoptr (GameTransition) transition = g_list_model_get_item (transitions, i);

      g_assert_true (game_transition_get_source (transition) == state);
      g_assert_nonnull (game_transition_get_machine (transition));
    }
}

void
auditor_check_at_rest (Auditor *self)
{
  for (guint i = 0; i < self->states->len; i++)
    {
      GameState *state = self->states->pdata[i];
      Account *account = account_of (state);

      g_assert_cmpint (game_state_get_active (state), ==, account->status != INACTIVE);
      g_assert_cmpint (game_state_get_suspended (state), ==, account->status == SUSPENDED);
      g_assert_null (game_state_get_event (state));
      if (account->status != INACTIVE)
        check_children (account);
    }
}
