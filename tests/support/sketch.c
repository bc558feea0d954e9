#include "sketch.h"

static gboolean
refuse (GameState *source, gpointer user_data)
{
  return FALSE;
}

/* What follows the first word that begins with @prefix, or NULL. */
static const char *
find_word (GStrv words, const char *prefix)
{
  for (; *words; words++)
    if (g_str_has_prefix (*words, prefix))
      return *words + strlen (prefix);

  return NULL;
}

static GameTransition *
add_with_trigger (GameMachine *machine, const char *from, const char *to, GStrv words)
{
  const char *event = find_word (words, "on=");
  const char *seconds = find_word (words, "after=");

  if (seconds)
    return game_machine_on_timeout (machine, from, to, g_ascii_strtod (seconds, NULL));
  if (find_word (words, "when"))
    return game_machine_on_condition (machine, from, to, refuse, NULL, NULL);
  if (find_word (words, "done"))
    return game_machine_on_complete (machine, from, to);
  if (find_word (words, "error"))
    return game_machine_on_error (machine, from, to);
  if (find_word (words, "code"))
    return game_machine_declare (machine, from, to);

  return game_machine_on_event (machine, from, to, event ? event : "e");
}

static void
add_transition (GameMachine *machine, const char *arrow, GStrv words)
{
  g_auto (GStrv) ends = g_strsplit (arrow, ">", 2);
  GameTransition *t = add_with_trigger (machine, g_str_equal (ends[0], "*") ? NULL : ends[0],
                                        g_str_equal (ends[1], "-") ? NULL : ends[1], words);

  for (int kind = GAME_TRANSITION_KIND_REENTER; kind <= GAME_TRANSITION_KIND_FAIL; kind++)
    if (find_word (words, sketch_get_nick (GAME_TYPE_TRANSITION_KIND, kind)))
      game_transition_set_kind (t, kind);

  if (find_word (words, "guarded"))
    game_transition_set_guard (t, refuse, NULL, NULL);
  game_transition_set_label (t, find_word (words, "label="));
}

static void
apply_setting (const char *setting, GameState *state)
{
  if (g_str_equal (setting, "initial"))
    g_object_set (game_state_get_parent (state), "initial", game_state_get_name (state), NULL);
  else if (g_str_equal (setting, "history"))
    g_object_set (state, "history", GAME_HISTORY_SHALLOW, NULL);
  else if (g_str_equal (setting, "deep"))
    g_object_set (state, "history", GAME_HISTORY_DEEP, NULL);
  else
    g_object_set (state, setting, TRUE, NULL);
}

static void
add_child (GameState *parent, const char *name, GameState *child)
{
  if (GAME_IS_GROUP (parent))
    game_group_add (GAME_GROUP (parent), name, child);
  else
    game_machine_add (GAME_MACHINE (parent), name, child);
}

static void
keep_task (GameAsyncState *state, GCancellable *cancellable, GAsyncReadyCallback callback,
           gpointer data, gpointer user_data)
{
  g_object_set_data (G_OBJECT (state), "task", g_task_new (state, cancellable, callback, data));
}

void
sketch_reply (GameState *state, const char *message)
{
  g_autoptr (GTask) task = g_object_steal_data (G_OBJECT (state), "task");

  if (message)
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_FAILED, "%s", message);
  else
    g_task_return_boolean (task, TRUE);

  while (!g_task_get_completed (task))
    g_main_context_iteration (NULL, TRUE);
}

void
sketch_apply (Fixture *f, const char *statements)
{
  g_auto (GStrv) all = g_strsplit (statements, ";", -1);

  for (char **statement = all; *statement; statement++)
    {
      g_auto (GStrv) words = g_strsplit (g_strstrip (*statement), " ", -1);

      if (g_str_has_suffix (words[0], ":"))
        add_transition (machine_of (f, g_strdelimit (words[0], ":", '\0')), words[1], words + 2);
      else if (strchr (words[0], '>'))
        add_transition (f->machine, words[0], words + 1);
      else if (g_str_equal (words[0], "delay"))
        add_child (state_of (f, words[1]), words[2],
                   game_delay_new (g_ascii_strtod (words[3], NULL)));
      else if (g_str_equal (words[0], "async"))
        add_child (state_of (f, words[1]), words[2],
                   game_async_state_new_with_funcs (keep_task, NULL, NULL));
      else
        apply_setting (words[0], state_of (f, words[1]));
    }
}

Fixture *
sketch_new (const char *tree, const char *statements)
{
  Fixture *f = fixture_new (tree);

  sketch_apply (f, statements);
  return f;
}

static gboolean
toss (GameState *source, gpointer rand)
{
  return g_rand_boolean (rand);
}

static const char *
pick_end (GRand *rand, const GPtrArray *paths)
{
  guint i = g_rand_int_range (rand, 0, (int) paths->len + 1);

  return i < paths->len ? paths->pdata[i] : NULL;
}

static GameTransition *
add_random_transition (GRand *rand, GameMachine *machine, const GPtrArray *paths)
{
  static const char *const triggers[] = { "on=e0",   "on=e0",   "on=e1", "on=e2", "done",
                                          "after=1", "after=2", "code",  "error" };
  const char *words[] = { triggers[g_rand_int_range (rand, 0, G_N_ELEMENTS (triggers))], NULL };
  const char *from = pick_end (rand, paths);
  GameTransition *t = add_with_trigger (machine, from, pick_end (rand, paths), (GStrv) words);
  GameTransitionKind kind = g_rand_int_range (rand, 0, GAME_TRANSITION_KIND_FAIL + 1);

  /* With a failure on completion, completing on an error would never end. */
  if (g_rand_boolean (rand) &&
      (kind != GAME_TRANSITION_KIND_COMPLETE || !g_str_equal (words[0], "error")))
    game_transition_set_kind (t, kind);
  if (g_rand_int_range (rand, 0, 4) == 0)
    game_transition_set_guard (t, toss, rand, NULL);

  return t;
}

/* Fills @paths with those of the states inside. */
static GameState *
grow (GRand *rand, guint level, GPtrArray *paths, GPtrArray *transitions)
{
  const GType types[] = { GAME_TYPE_MACHINE, GAME_TYPE_SEQUENCE, GAME_TYPE_GROUP,
                          GAME_TYPE_CALLBACK_STATE, GAME_TYPE_CALLBACK_STATE };
  GType type = types[level == 0 ? 0 : g_rand_int_range (rand, level < 3 ? 0 : 3, 5)];
  GameState *state = g_object_new (type, "terminal", g_rand_int_range (rand, 0, 8) == 0, NULL);
  int n_children = GAME_IS_CALLBACK_STATE (state) ? 0 : g_rand_int_range (rand, 1, 5);

  for (int i = 0; i < n_children; i++)
    {
      g_autoptr (GPtrArray) inner = g_ptr_array_new_with_free_func (g_free);
      GameState *child = grow (rand, level + 1, inner, transitions);
      const char name[] = { (char) ('a' + i), '\0' };

      add_child (state, name, child);
      g_ptr_array_add (paths, g_strdup (name));
      for (guint j = 0; j < inner->len; j++)
        g_ptr_array_add (paths, g_strjoin ("/", name, inner->pdata[j], NULL));
    }

  if (!GAME_IS_MACHINE (state))
    return state;

  g_object_set (state, "history", g_rand_int_range (rand, 0, GAME_HISTORY_DEEP + 1), NULL);
  for (int n = g_rand_int_range (rand, 0, 10); n > 0; n--)
    {
      g_autofree char *label = g_strdup_printf ("t%u.", transitions->len);
      GameTransition *t = add_random_transition (rand, GAME_MACHINE (state), paths);

      game_transition_set_label (t, label);
      g_ptr_array_add (transitions, t);
    }

  return state;
}

GameState *
sketch_random (GRand *rand, GPtrArray *transitions)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  return grow (rand, 0, paths, transitions);
}

char *
sketch_list_problems (GameState *state)
{
  g_autoptr (GListModel) problems = game_state_check (state);
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < g_list_model_get_n_items (problems); i++)
    {
      g_autoptr (GameProblem) problem = g_list_model_get_item (problems, i);
      g_autofree char *path = game_state_dup_path (game_problem_get_state (problem));

      g_string_append_printf (
          list, "%s%s %s", i ? ", " : "",
          sketch_get_nick (GAME_TYPE_PROBLEM_KIND, game_problem_get_kind (problem)), path);
    }

  return g_string_free (list, FALSE);
}

const char *
sketch_get_nick (GType type, int value)
{
  g_autoptr (GEnumClass) values = g_type_class_ref (type);

  return g_enum_get_value (values, value)->value_nick;
}
