#include "model.h"

#include "dice.h"

/* clang-format off */
typedef enum { PLAIN, DELAY, MACHINE, SEQUENCE, GROUP, N_SORTS } Sort;
typedef enum { ON, AFTER, EVERY, WHEN, POLL, DONE, CATCH, N_TRIGGERS } Trigger;
typedef enum { NO_GUARD, YES, NO, JAMMED, N_GUARDS } Guard;
/* clang-format on */

typedef struct _State State;

typedef struct
{
  Trigger trigger;
  GameTransitionKind kind;
  Guard guard;
  guint number; /* chooses the event, or the time */
  State *target;
  gboolean has_action;
} Transition;

struct _State
{
  char name[16];
  Sort sort;
  State *parent;
  GPtrArray *children;
  GArray *transitions;
  gboolean has_hooks;
  gboolean is_terminal;
  GameHistory history;
  guint n_ticks; /* of a delay */

  /* Before the last edit */
  char *old_path;
  Sort old_sort;
  State *old_parent;
  gboolean needs_former_path;

  GameState *built;
};

struct _Model
{
  GPtrArray *states; /* the root first. Those that have been removed stay, with no parent */
  guint n_names;
};

static const char *const sort_words[] = { "", "Delay ", "Machine ", "Sequence ", "Group " };
static const char *const guard_words[] = { "", " if yes", " if no", " if jammed or battery < 50" };
static const char *const events[] = { "a", "b", "key.c", "key.*" };
static const char *const effects[] = {
  "", "reenter ", "push ", "pop", "complete", "fail", "cancel", "postpone", "refuse",
};

static State *
get_root (Model *self)
{
  return self->states->pdata[0];
}

static gboolean
holds (const State *self, const State *other)
{
  while (other && other != self)
    other = other->parent;

  return other != NULL;
}

static gboolean
is_machine (const State *self)
{
  return self && (self->sort == MACHINE || self->sort == SEQUENCE);
}

static State *
pick (Model *self)
{
  State *state;

  do
    state = self->states->pdata[roll (self->states->len)];
  while (!holds (get_root (self), state));

  return state;
}

static char *
dup_path (const State *self)
{
  g_autofree char *above = self->parent && self->parent->parent ? dup_path (self->parent) : NULL;

  return g_strconcat (above ? above : "", "/", self->parent ? self->name : "", NULL);
}

static void
give_name (Model *self, State *state)
{
  g_snprintf (state->name, sizeof state->name, "s%u", self->n_names++);
}

static void
place (State *state, State *parent)
{
  if (state->parent)
    g_ptr_array_remove (state->parent->children, state);

  state->parent = parent;
  if (parent)
    g_ptr_array_insert (parent->children, (int) roll (parent->children->len + 1), state);
}

static State *
pick_parent (Model *self)
{
  State *parent = pick (self);

  return parent->sort >= MACHINE ? parent : parent->parent;
}

static State *
add_state (Model *self, State *parent, Sort sort)
{
  State *state = g_new0 (State, 1);

  give_name (self, state);
  state->sort = sort;
  state->children = g_ptr_array_new ();
  state->transitions = g_array_new (FALSE, FALSE, sizeof (Transition));
  state->has_hooks = one_in (2);
  state->is_terminal = one_in (12);
  state->history = one_in (3) ? roll (3) : GAME_HISTORY_NONE;
  state->n_ticks = 1 + roll (4);
  place (state, parent);
  g_ptr_array_add (self->states, state);

  return state;
}

static void
add_transition (Model *self)
{
  GArray *list = pick (self)->transitions;
  Transition t = { one_in (2) ? ON : roll (N_TRIGGERS),
                   GAME_TRANSITION_KIND_GO,
                   roll (N_GUARDS),
                   roll (4),
                   NULL,
                   one_in (2) };

  if (one_in (2))
    t.kind = roll (t.trigger == ON ? G_N_ELEMENTS (effects) : GAME_TRANSITION_KIND_FAIL + 1);
  if (t.trigger == WHEN || t.trigger >= DONE)
    t.kind = GAME_TRANSITION_KIND_GO;
  if (t.kind <= GAME_TRANSITION_KIND_PUSH && t.trigger != WHEN && !one_in (6))
    t.target = pick (self);
  if (t.kind <= GAME_TRANSITION_KIND_PUSH && !t.target)
    t.kind = GAME_TRANSITION_KIND_GO, t.has_action = TRUE;

  g_array_insert_val (list, roll (list->len + 1), t);
}

static gboolean
is_allowed (Model *self, const State *source, const Transition *t)
{
  const State *parent = t->target ? t->target->parent : NULL;

  if (!t->target)
    return TRUE;
  if (!parent || !holds (get_root (self), parent))
    return FALSE;
  if (t->kind == GAME_TRANSITION_KIND_PUSH)
    return is_machine (parent);

  return parent->sort != GROUP || !holds (parent, source) || holds (t->target, source);
}

static void
drop_what_is_not_allowed (Model *self)
{
  for (guint i = 0; i < self->states->len; i++)
    {
      State *state = self->states->pdata[i];

      for (guint j = state->transitions->len; j-- > 0;)
        if (!is_allowed (self, state, &g_array_index (state->transitions, Transition, j)))
          g_array_remove_index (state->transitions, j);
    }
}

static void
state_free (gpointer data)
{
  State *self = data;

  g_ptr_array_unref (self->children);
  g_array_unref (self->transitions);
  g_free (self->old_path);
  g_free (self);
}

Model *
model_new (void)
{
  Model *self = g_new0 (Model, 1);

  self->states = g_ptr_array_new_with_free_func (state_free);
  add_state (self, NULL, MACHINE);

  for (guint n = 2 + roll (12); n > 0; n--)
    add_state (self, pick_parent (self), one_in (2) ? PLAIN : roll (N_SORTS));
  for (guint n = 3 * self->states->len; n > 0; n--)
    add_transition (self);

  drop_what_is_not_allowed (self);
  return self;
}

void
model_free (Model *self)
{
  g_ptr_array_unref (self->states);
  g_free (self);
}

/* Printing */

static void
print_transition (const Transition *t, GString *text)
{
  static const char *const triggers[] = {
    "on", "after", "every", "when jammed for", "poll not jammed", "done", "catch failed",
  };
  g_autofree char *target = t->target ? dup_path (t->target) : NULL;

  g_string_append_printf (text, " %s", triggers[t->trigger]);
  if (t->trigger == ON)
    g_string_append_printf (text, " %s", events[t->number]);
  else if (t->trigger <= WHEN)
    g_string_append_printf (text, " %ums", 25 * (t->number + 1));

  g_string_append (text, t->trigger == WHEN ? "" : guard_words[t->guard]);
  if (target || t->kind != GAME_TRANSITION_KIND_GO)
    g_string_append_printf (text, " -> %s%s", effects[t->kind], target ? target : "");
  g_string_append (text, t->has_action ? " => act;" : ";");
}

static void
print_state (const State *self, GString *text)
{
  static const char *const histories[] = { "", " history: shallow;", " history: deep;" };

  g_string_append_printf (text, "%s%s {%s%s%s", sort_words[self->sort], self->name,
                          self->has_hooks ? " enter => in; exit => out;" : "",
                          self->is_terminal ? " terminal: true;" : "",
                          is_machine (self) ? histories[self->history] : "");
  if (self->sort == DELAY)
    g_string_append_printf (text, " duration: %ums;", 25 * self->n_ticks);
  if (self->needs_former_path && self->old_path)
    g_string_append_printf (text, " former-path: %s;", self->old_path);

  for (guint i = 0; i < self->transitions->len; i++)
    print_transition (&g_array_index (self->transitions, Transition, i), text);

  g_string_append_c (text, '\n');
  for (guint i = 0; i < self->children->len; i++)
    print_state (self->children->pdata[i], text);
  g_string_append (text, "}\n");
}

char *
model_print (Model *self)
{
  GString *text = g_string_new (NULL);

  print_state (get_root (self), text);
  return g_string_free (text, FALSE);
}

/* Building by calls */

static GString *said;

static void
say (GameState *state, gpointer word)
{
  g_string_append_printf (said, "%s%s", said->len ? " " : "", (char *) word);
}

static gboolean
say_and_answer (GameState *state, gpointer word)
{
  say (state, word);
  return g_str_equal (word, "yes");
}

static gboolean
is_jammed (GameState *state, gpointer owner)
{
  gboolean jammed;

  g_object_get (owner, "jammed", &jammed, NULL);
  return jammed;
}

static gboolean
is_free (GameState *state, gpointer owner)
{
  return !is_jammed (state, owner);
}

static gboolean
is_jammed_or_low (GameState *state, gpointer owner)
{
  int battery;

  g_object_get (owner, "battery", &battery, NULL);
  return is_jammed (state, owner) || battery < 50;
}

static void
build_state (State *self)
{
  static GameState *(*const makers[]) (void) = {
    game_callback_state_new, NULL, game_machine_new, game_sequence_new, game_group_new,
  };

  self->built =
      self->sort == DELAY ? game_delay_new (25 * self->n_ticks / 1000.0) : makers[self->sort]();
  game_state_set_name (self->built, self->name);
  game_state_set_terminal (self->built, self->is_terminal);
  if (is_machine (self))
    game_machine_set_history (GAME_MACHINE (self->built), self->history);

  if (self->has_hooks)
    {
      g_signal_connect (self->built, "entered", G_CALLBACK (say), (gpointer) "in");
      g_signal_connect (self->built, "exited", G_CALLBACK (say), (gpointer) "out");
    }

  if (is_machine (self->parent))
    game_machine_add (GAME_MACHINE (self->parent->built), NULL, self->built);
  else if (self->parent)
    game_group_add (GAME_GROUP (self->parent->built), NULL, self->built);

  for (guint i = 0; i < self->children->len; i++)
    build_state (self->children->pdata[i]);
}

static GameTransition *
add_trigger (GameMachine *machine, const char *from, const char *to, const Transition *t,
             GObject *owner)
{
  double seconds = 25 * (t->number + 1) / 1000.0;
  GameTransition *added;

  switch (t->trigger)
    {
    case ON:
      return game_machine_on_event (machine, from, to, events[t->number]);
    case POLL:
      return game_machine_on_condition (machine, from, to, is_free, owner, NULL);
    case DONE:
      return game_machine_on_complete (machine, from, to);
    case CATCH:
      return game_machine_on_error (machine, from, to);
    case WHEN:
      added = game_machine_when (machine, from, to);
      game_transition_set_duration (added, seconds);
      game_transition_set_guard (added, is_jammed, owner, NULL);
      game_transition_watch (added, owner, "jammed");
      return added;
    default:
      added = game_machine_on_timeout (machine, from, to, seconds);
      game_transition_set_repeats (added, t->trigger == EVERY);
      return added;
    }
}

typedef struct
{
  GameGuardFunc func;
  gpointer data;
} Question;

static gboolean
has_failed_and (GameState *state, gpointer data)
{
  const Question *rest = data;

  return g_error_matches (game_state_get_error (state), G_IO_ERROR, G_IO_ERROR_FAILED) &&
         (!rest->func || rest->func (state, rest->data));
}

static void
build_transition (const State *machine, const State *source, const Transition *t, GObject *owner)
{
  g_autofree char *from = source == machine ? NULL : dup_path (source);
  g_autofree char *to = t->target ? dup_path (t->target) : NULL;
  GameTransition *added = add_trigger (GAME_MACHINE (machine->built), from, to, t, owner);
  const Question guards[] = {
    { NULL },
    { say_and_answer, (gpointer) "yes" },
    { say_and_answer, (gpointer) "no" },
    { is_jammed_or_low, owner },
  };

  game_transition_set_kind (added, t->kind);
  if (t->has_action)
    game_transition_set_action (added, say, (gpointer) "act", NULL);

  if (t->trigger == CATCH)
    game_transition_set_guard (added, has_failed_and,
                               g_memdup2 (&guards[t->guard], sizeof (Question)), g_free);
  else if (t->trigger != WHEN)
    game_transition_set_guard (added, guards[t->guard].func, guards[t->guard].data, NULL);
}

/* By calls, a pop is for one machine. One on each, from the inside out, pops the nearest. */
static void
build_transitions (const State *source, GObject *owner)
{
  for (guint i = 0; i < source->transitions->len; i++)
    {
      Transition t = g_array_index (source->transitions, Transition, i);
      const State *machine = t.target || !source->parent ? source : source->parent;

      for (; machine; machine = machine->parent)
        {
          if (!is_machine (machine) || (t.target && !holds (machine, t.target->parent)) ||
              (t.kind == GAME_TRANSITION_KIND_POP && machine == source))
            continue;

          build_transition (machine, source, &t, owner);
          if (t.kind != GAME_TRANSITION_KIND_POP)
            break;
        }
    }

  for (guint i = 0; i < source->children->len; i++)
    build_transitions (source->children->pdata[i], owner);
}

GameState *
model_build (Model *self, GObject *owner, GString *trace)
{
  said = trace;
  build_state (get_root (self));
  build_transitions (get_root (self), owner);

  return get_root (self)->built;
}

/* Editing */

static void
move (State *state, State *parent)
{
  if (!holds (state, parent))
    {
      place (state, parent);
      state->needs_former_path = TRUE;
    }
}

static void
edit_transition (State *state)
{
  guint index = roll (state->transitions->len);

  if (one_in (2))
    g_array_index (state->transitions, Transition, index).number = roll (4);
  else
    g_array_remove_index (state->transitions, index);
}

static void
edit_once (Model *self)
{
  State *state = pick (self);
  guint choice = roll (state->parent ? 10 : 4);

  if (choice == 0)
    add_state (self, pick_parent (self), roll (N_SORTS));
  else if (choice == 1)
    add_transition (self);
  else if (choice == 2 && state->transitions->len > 0)
    edit_transition (state);
  else if (choice <= 3)
    state->history = roll (3), state->n_ticks = 1 + roll (4), state->is_terminal = one_in (6);
  else if (choice == 4)
    place (state, NULL);
  else if (choice == 5)
    place (state, state->parent);
  else if (choice == 6)
    give_name (self, state), state->needs_former_path = TRUE;
  else if (choice == 7)
    move (state, pick_parent (self));
  else if (choice == 8)
    move (state, add_state (self, state->parent, MACHINE + roll (3)));
  else
    state->sort = state->children->len > 0 ? MACHINE + roll (3) : roll (N_SORTS);
}

void
model_edit (Model *self)
{
  for (guint i = 0; i < self->states->len; i++)
    {
      State *state = self->states->pdata[i];

      g_free (state->old_path);
      state->old_path = holds (get_root (self), state) ? dup_path (state) : NULL;
      state->old_sort = state->sort;
      state->old_parent = state->parent;
      state->needs_former_path = FALSE;
    }

  for (guint n = 1 + roll (4); n > 0; n--)
    edit_once (self);

  drop_what_is_not_allowed (self);
}

static void
list_remaining (const State *self, GHashTable *remaining, GHashTable *undisturbed)
{
  gboolean remains = self->old_path && self->sort == self->old_sort;

  if (remains)
    g_hash_table_insert (remaining, g_strdup (self->old_path), dup_path (self));

  if (!remains || self->parent != self->old_parent)
    undisturbed = NULL;
  if (undisturbed)
    g_hash_table_insert (undisturbed, g_strdup (self->old_path), dup_path (self));

  for (guint i = 0; i < self->children->len; i++)
    list_remaining (self->children->pdata[i], remaining, undisturbed);
}

void
model_list_remaining (Model *self, GHashTable *remaining, GHashTable *undisturbed)
{
  list_remaining (get_root (self), remaining, undisturbed);
}
