/* The children that a restore takes out, with all that goes with them, in case it fails. The safety
 * save has the rest. */

#include "game-save-private.h"

/* Each of these holds what it points to. */

typedef struct
{
  GameNode *parent;
  GameNode *child;
  gboolean was_initial;
} Removal;

typedef struct
{
  GameTransition *transition;
  GameNode *ends[3]; /* its machine, its source and its target, which the tree or a removal holds */
} Link;

struct _GameUndo
{
  GArray *removals;
  GArray *links;       /* all those of each source that lost one, since their order counts */
  GHashTable *sources; /* a set of those */
};

static void
removal_clear (Removal *self)
{
  game_node_unref (self->parent);
  game_node_unref (self->child);
}

static void
link_clear (Link *self)
{
  g_object_unref (self->transition);
}

GameUndo *
game_undo_new (void)
{
  GameUndo *self = g_new (GameUndo, 1);

  self->removals = g_array_new (FALSE, FALSE, sizeof (Removal));
  self->links = g_array_new (FALSE, FALSE, sizeof (Link));
  self->sources = g_hash_table_new (NULL, NULL);
  g_array_set_clear_func (self->removals, (GDestroyNotify) removal_clear);
  g_array_set_clear_func (self->links, (GDestroyNotify) link_clear);

  return self;
}

void
game_undo_free (GameUndo *self)
{
  g_array_unref (self->links);
  g_array_unref (self->removals);
  g_hash_table_unref (self->sources);
  g_free (self);
}

/* If it goes with @child. */
static void
note_transition (GameUndo *self, GameTransition *transition, GameNode *child)
{
  if (!game_node_holds (game_transition_get_owner (transition), child->parent) ||
      !g_hash_table_add (self->sources, transition->source))
    return;

  GAME_FOR_EACH_TRANSITION (t, transition->source)
    {
      Link link = { g_object_ref (t), { game_transition_get_owner (t), t->source, t->target } };

      g_array_append_val (self->links, link);
    }
}

static void
note_transitions (GameUndo *self, GameNode *node, GameNode *child)
{
  GAME_FOR_EACH_TRANSITION (t, node)
    note_transition (self, t, child);
  for (GameTransition *t = node->incoming; t; t = t->next_incoming)
    note_transition (self, t, child);

  GAME_FOR_EACH_CHILD (inner, node)
    note_transitions (self, inner, child);
}

void
game_undo_take_out (GameUndo *self, GameTree *tree, GameNode *child)
{
  GameNode *parent = child->parent;
  Removal removal = { game_node_ref (parent), game_node_ref (child),
                      game_node_is_machine (parent) &&
                          g_strcmp0 (machine_of (parent)->initial, game_node_get_name (child)) ==
                              0 };

  g_array_append_val (self->removals, removal);
  note_transitions (self, child, child);
  game_take_out (tree, child);
}

/* A handler may have found it another use meanwhile. */
static void
put_back_child (GameTree *tree, const Removal *removal)
{
  g_autofree char *name = g_strdup (game_node_get_name (removal->child));
  GameNode *usurper = game_node_find_child (removal->parent, name);

  if (game_find_fault_in_child (removal->parent, removal->child))
    return;

  if (usurper)
    game_take_out (tree, usurper);
  if (game_node_find_child (removal->parent, name))
    return;

  game_put_in (removal->parent, game_node_ref (removal->child), name);
  if (removal->was_initial)
    game_machine_set_initial (state_of (removal->parent), name);
}

static void
put_back_transition (GameTree *tree, const Link *link, GPtrArray *relinked)
{
  GameTransition *transition = link->transition;
  g_autoptr (GPtrArray) cut = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (link->ends); i++)
    if (link->ends[i] && game_node_get_root (link->ends[i]) != tree->root)
      return;

  if (!transition->source)
    g_ptr_array_add (relinked, transition);
  else
    game_cut_transition (tree, transition, &cut);

  game_transition_attach (g_object_ref (transition), link->ends[0], link->ends[1], link->ends[2]);
  game_timers_note_timeout (transition);
  game_tree_tell_edit (tree, GAME_EDIT_ADD_TRANSITION, transition->source, transition);
}

/* They come back inactive, and behind their siblings. */
void
game_undo_put_back (GameUndo *self, GameTree *tree)
{
  g_autoptr (GPtrArray) relinked = g_ptr_array_new ();

  for (guint i = self->removals->len; i > 0; i--)
    put_back_child (tree, &g_array_index (self->removals, Removal, i - 1));
  for (guint i = 0; i < self->links->len; i++)
    put_back_transition (tree, &g_array_index (self->links, Link, i), relinked);

  game_notify_cut_transitions (relinked);
}
