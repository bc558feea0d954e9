#include "game-diagram-private.h"

#include "tree/game-children-private.h"
#include "crowd/game-crowd-private.h"
#include "analysis/game-graph-private.h"
#include "async/game-async-state.h"
#include "states/game-delay.h"

#define MAX_NAMES_LISTED 3

/* In characters. Graphviz refuses a string of 16 KiB. */
#define MAX_TEXT_LENGTH 1000

typedef struct
{
  GameDiagram *diagram;
  const GameGraph *graph;
  gboolean has_run;
  GameBox **boxes;    /* by state */
  GHashTable *words;  /* by their place and text */
  GHashTable *arrows; /* by their ends, their look and their rank among twins */
  GHashTable *twins;  /* counts transitions that look alike and join the same two states */
} Builder;

/* Of the delays that share a box. Copies often wait for different times, to keep out of step. */
typedef struct
{
  double shortest;
  double longest;
} Durations;

static void
box_free (gpointer data)
{
  GameBox *box = data;

  g_free (box->title);
  g_ptr_array_unref (box->children);
  g_ptr_array_unref (box->arrows);
  g_free (box);
}

static void
arrow_free (gpointer data)
{
  GameArrow *arrow = data;

  g_free (arrow->caption);
  g_free (arrow);
}

static char *
dup_text (const char *text)
{
  GString *shown = g_string_new (NULL);
  g_autofree char *printable = game_dup_printable (text, TRUE);
  glong length = g_utf8_strlen (printable, -1);

  g_string_append_len (shown, printable,
                       g_utf8_offset_to_pointer (printable, MIN (length, MAX_TEXT_LENGTH)) -
                           printable);
  if (length > MAX_TEXT_LENGTH)
    g_string_append (shown, "…");

  return g_string_free (shown, FALSE);
}

static GameBox *
add_box (GameDiagram *diagram, GameBox *parent, GameBoxKind kind, const char *title)
{
  GameBox *box = g_new0 (GameBox, 1);

  box->id = diagram->boxes->len;
  box->kind = kind;
  box->title = dup_text (title);
  box->parent = parent;
  box->children = g_ptr_array_new ();
  box->arrows = g_ptr_array_new ();

  g_ptr_array_add (diagram->boxes, box);
  if (parent)
    g_ptr_array_add (parent->children, box);

  return box;
}

static GameArrow *
add_arrow (GameDiagram *diagram, GameArrow arrow, const char *caption)
{
  GameArrow *added = g_memdup2 (&arrow, sizeof arrow);
  GameBox *home =
      arrow.from->parent == arrow.to->parent ? arrow.from->parent : diagram->boxes->pdata[0];

  added->caption = dup_text (caption);
  g_ptr_array_add (diagram->arrows, added);
  g_ptr_array_add (home->arrows, added);

  return added;
}

static GameBox *
box_of (Builder *self, GameNode *node)
{
  return self->boxes[game_graph_get_number (self->graph, node)];
}

static char *
dup_shared_stem (const GPtrArray *copies)
{
  g_autofree char *stem = game_node_dup_stem (copies->pdata[0]);

  for (guint i = 1; i < copies->len; i++)
    {
      g_autofree char *other = game_node_dup_stem (copies->pdata[i]);

      if (!g_str_equal (stem, other))
        return NULL;
    }

  return *stem ? g_steal_pointer (&stem) : NULL;
}

/* @copies is NULL for a state that has none. */
static char *
dup_title (GameNode *node, const GPtrArray *copies, Durations durations)
{
  g_autofree char *stem = copies ? dup_shared_stem (copies) : NULL;
  GString *title = g_string_new (stem ? stem : game_node_get_name (node));

  for (guint i = 1; copies && !stem && i < MIN (copies->len, MAX_NAMES_LISTED + 1); i++)
    g_string_append_printf (title, ", %s",
                            i < MAX_NAMES_LISTED ? game_node_get_name (copies->pdata[i]) : "…");
  if (copies)
    g_string_append_printf (title, " ×%u", copies->len);

  if (game_node_is_machine (node) && machine_of (node)->history != GAME_HISTORY_NONE)
    g_string_append (title, machine_of (node)->history == GAME_HISTORY_DEEP ? " (deep history)"
                                                                            : " (history)");

  if (game_node_is_crowd (node))
    g_string_append (title, " (crowd)");
  else if (GAME_IS_ASYNC_STATE (state_of (node)))
    g_string_append (title, " (async)");
  else if (GAME_IS_DELAY (state_of (node)) && durations.shortest == durations.longest)
    g_string_append_printf (title, " (waits %s s)", game_number_format (durations.shortest).text);
  else if (GAME_IS_DELAY (state_of (node)))
    g_string_append_printf (title, " (waits %s to %s s)",
                            game_number_format (durations.shortest).text,
                            game_number_format (durations.longest).text);

  return g_string_free (title, FALSE);
}

/* A table from each state that has copies beside it to an array of them all. */
static GHashTable *
list_copies (const GameGraph *graph, const guint *drawn)
{
  GHashTable *table = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < graph->nodes->len; i++)
    {
      GameNode *node = graph->nodes->pdata[i];
      GameNode *first = graph->nodes->pdata[drawn[i]];
      GPtrArray *copies = g_hash_table_lookup (table, first);

      if (node == first || node->parent != first->parent)
        continue;

      if (!copies)
        {
          copies = g_ptr_array_new ();
          g_ptr_array_add (copies, first);
          g_hash_table_insert (table, first, copies);
        }
      g_ptr_array_add (copies, node);
    }

  return table;
}

/* By state, for the delays that are drawn. */
static Durations *
list_durations (const GameGraph *graph, const guint *drawn)
{
  Durations *all = g_new0 (Durations, graph->nodes->len);

  for (guint i = 0; i < graph->nodes->len; i++)
    if (GAME_IS_DELAY (state_of (graph->nodes->pdata[i])))
      {
        double duration = game_delay_get_duration (state_of (graph->nodes->pdata[i]));
        Durations *shared = &all[drawn[i]];

        shared->shortest = drawn[i] == i ? duration : MIN (shared->shortest, duration);
        shared->longest = MAX (shared->longest, duration);
      }

  return all;
}

static GameBox *
add_state (Builder *self, GameNode *node, GameBox *parent, const GPtrArray *copies,
           Durations durations)
{
  g_autofree char *title = dup_title (node, copies, durations);
  GameBox *box = add_box (self->diagram, parent, GAME_BOX_STATE, title);

  if (children_of (node) || game_node_is_crowd (node))
    box->kind = game_node_is_group (node) ? GAME_BOX_GROUP : GAME_BOX_MACHINE;
  box->terminal = game_node_is (node, GAME_NODE_TERMINAL);
  if (parent->parent && game_node_get_initial (node->parent) == node)
    parent->initial = box;

  return box;
}

/* A state of a crowd's chart is as active as the crowd, while it has agents. */
static GameActivity
get_activity (GameNode *node)
{
  if (game_node_is_in_chart (node) && game_node_count_agents (node) > 0)
    node = game_node_get_crowd (node);

  if (game_node_is_running (node))
    return GAME_ACTIVITY_RUNNING;

  return game_node_is (node, GAME_NODE_ACTIVE) ? GAME_ACTIVITY_SUSPENDED : GAME_ACTIVITY_NONE;
}

static void
add_states (Builder *self, GameBox *page)
{
  g_autofree guint *drawn = game_graph_find_copies (self->graph);
  g_autoptr (GHashTable) copies = list_copies (self->graph, drawn);
  g_autofree Durations *durations = list_durations (self->graph, drawn);

  for (guint i = 0; i < self->graph->nodes->len; i++)
    {
      GameNode *node = self->graph->nodes->pdata[i];
      GameBox *box = self->boxes[drawn[i]];

      /* A crowd and its chart are one box. */
      if (i > 0 && game_node_is_crowd (node->parent))
        box = box_of (self, node->parent);
      else if (!box)
        box = add_state (self, node, i ? box_of (self, node->parent) : page,
                         g_hash_table_lookup (copies, node), durations[i]);
      self->boxes[i] = box;
      box->activity = MAX (box->activity, get_activity (node));
    }
}

/* A word with an @owner stands beside that box, and only its arrows lead there. That keeps them
 * short. */
static GameBox *
ensure_word (Builder *self, GameBox *parent, GameBox *owner, GameBoxKind kind, const char *text)
{
  g_autofree char *key = g_strdup_printf ("%u %u %s", parent->id, owner ? owner->id : 0, text);
  GameBox *word = g_hash_table_lookup (self->words, key);

  if (!word)
    {
      word = add_box (self->diagram, parent, kind, text);
      g_hash_table_insert (self->words, g_steal_pointer (&key), word);
    }

  return word;
}

static GameBox *
find_end (Builder *self, GameNode *node)
{
  g_autofree char *path = NULL;

  if (game_graph_has (self->graph, node))
    return box_of (self, node);

  path = game_path_dup (node);
  return ensure_word (self, self->diagram->boxes->pdata[0], NULL, GAME_BOX_WORD, path);
}

static gboolean
stays (const GameTransition *t)
{
  return !t->target && t->trigger != GAME_TRIGGER_DECLARED && t->kind != GAME_TRANSITION_KIND_POP &&
         t->kind != GAME_TRANSITION_KIND_COMPLETE && t->kind != GAME_TRANSITION_KIND_FAIL;
}

static GameBox *
find_tail (Builder *self, const GameTransition *t)
{
  GameNode *goal = game_transition_get_goal (t);
  GameBox *box = find_end (self, t->source);
  gboolean inward = goal && game_node_holds (t->source, goal->parent);

  if (box->children->len > 0 && (game_transition_is_from_any (t) || inward || stays (t)))
    return ensure_word (self, box, NULL, GAME_BOX_ANY, "any");

  return box;
}

static GameBox *
find_head (Builder *self, const GameTransition *t, GameBox *tail)
{
  GameNode *goal = game_transition_get_goal (t);
  g_autofree char *restart = NULL;

  if (stays (t))
    return tail;
  if (t->kind == GAME_TRANSITION_KIND_POP || t->kind == GAME_TRANSITION_KIND_COMPLETE ||
      t->kind == GAME_TRANSITION_KIND_FAIL)
    return ensure_word (self, tail->parent, tail, GAME_BOX_WORD,
                        game_enum_get_nick (GAME_TYPE_TRANSITION_KIND, t->kind));
  if (!goal)
    return ensure_word (self, tail->parent, tail, GAME_BOX_WORD, "out");

  if (!game_node_holds (goal, t->source) || find_end (self, goal)->children->len == 0)
    return find_end (self, goal);

  restart = g_strconcat ("restart ", game_node_get_name (goal), NULL);
  return ensure_word (self, tail->parent, tail, GAME_BOX_WORD, restart);
}

/* Copies share an arrow, but two transitions of one state never do. */
static GameArrow *
ensure_arrow (Builder *self, const GameTransition *t, GameArrow arrow)
{
  g_autofree char *caption = game_transition_dup_caption (t);
  g_autofree char *look =
      g_strdup_printf ("%u %u %d %d %d %d %s", arrow.from->id, arrow.to->id, t->trigger, arrow.kind,
                       arrow.guarded, stays (t), caption);
  char *twin = g_strdup_printf ("%p %p %s", t->source, game_transition_get_goal (t), look);
  guint rank = GPOINTER_TO_UINT (g_hash_table_lookup (self->twins, twin));
  g_autofree char *key = g_strdup_printf ("%u %s", rank, look);
  GameArrow *shared = g_hash_table_lookup (self->arrows, key);

  g_hash_table_insert (self->twins, twin, GUINT_TO_POINTER (rank + 1));

  if (!shared)
    {
      shared = add_arrow (self->diagram, arrow, caption);
      g_hash_table_insert (self->arrows, g_steal_pointer (&key), shared);
    }

  return shared;
}

static void
add_transition (Builder *self, const GameTransition *t)
{
  GameArrow arrow = { .guarded = game_transition_is_guarded (t), .kind = t->kind };
  GameArrow *shared;

  arrow.from = find_tail (self, t);
  arrow.to = find_head (self, t, arrow.from);

  if (stays (t))
    arrow.effect = "stay";
  else if (game_transition_get_goal (t) && t->kind != GAME_TRANSITION_KIND_GO)
    arrow.effect = game_enum_get_nick (GAME_TYPE_TRANSITION_KIND, t->kind);

  if (t->trigger == GAME_TRIGGER_DECLARED)
    arrow.style = GAME_ARROW_DECLARED;
  else
    arrow.style = self->has_run ? GAME_ARROW_MISSED : GAME_ARROW_PLAIN;

  shared = ensure_arrow (self, t, arrow);
  if (t->count > 0)
    shared->style = GAME_ARROW_PLAIN;
}

static void
add_steps (Builder *self)
{
  guint last_id = 0;

  for (guint i = 0; i < self->graph->nodes->len; i++)
    {
      GameNode *next = game_graph_get_step (self->graph, self->graph->nodes->pdata[i]);
      GameArrow arrow = { .from = self->boxes[i], .style = GAME_ARROW_STEP };

      /* A copy has the box of an earlier state. */
      if (!next || arrow.from->id <= last_id)
        continue;

      last_id = arrow.from->id;
      arrow.to = box_of (self, next);
      if (arrow.to == arrow.from && arrow.to->children->len > 0)
        arrow.to = ensure_word (self, arrow.to->parent, arrow.to, GAME_BOX_WORD, "again");
      add_arrow (self->diagram, arrow, "then");
    }
}

GameDiagram *
game_diagram_new (GameNode *top)
{
  GameDiagram *self = g_new0 (GameDiagram, 1);
  g_autoptr (GameGraph) graph = game_graph_new (top);
  g_autofree GameBox **boxes = g_new0 (GameBox *, graph->nodes->len);
  g_autoptr (GHashTable) words = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) arrows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) twins = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean has_run = game_node_is (game_node_get_root (top), GAME_NODE_WAS_ACTIVE);
  Builder builder = { self, graph, has_run, boxes, words, arrows, twins };

  self->boxes = g_ptr_array_new_with_free_func (box_free);
  self->arrows = g_ptr_array_new_with_free_func (arrow_free);

  add_states (&builder, add_box (self, NULL, GAME_BOX_STATE, ""));
  add_steps (&builder);
  for (guint i = 0; i < graph->transitions->len; i++)
    add_transition (&builder, graph->transitions->pdata[i]);

  return self;
}

void
game_diagram_free (GameDiagram *self)
{
  g_ptr_array_unref (self->boxes);
  g_ptr_array_unref (self->arrows);
  g_free (self);
}
