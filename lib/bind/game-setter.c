/* A change of the tree only notes which setters it touches. When the tree settles they take their
 * new ranks, and then their targets are written. So no value shows that held only in mid-change, not
 * even through another tree that settles meanwhile. */

#include "game-bind.h"

#include "tree/game-diagnostics-private.h"
#include "step/game-gate-private.h"
#include "game-bind-private.h"
#include "game-target-private.h"

#include <gobject/gvaluecollector.h>

/* What one tree has to see to when it next settles. */
typedef struct
{
  gsize rank;        /* among trees */
  GQueue changed;    /* setters */
  GQueue stale;      /* targets, each with a reference */
  GHashTable *links; /* of stale, by target */
} Agenda;

typedef struct
{
  GameValue *value; /* first, so that a target's ranking holds the setters themselves */
  GameNode *node;
  GameTarget *target;
  GQueue *siblings; /* all of the node's, oldest first */
  GList sibling_link;

  gboolean is_running;
  Agenda *agenda;      /* while it has changed or is ranked */
  GList changed_link;  /* its data is NULL unless it has changed */
  GSequenceIter *rank; /* or NULL */
} Setter;

/* On a state: the queue of its setters, which its listener owns. */
#define SETTERS_KEY "gameflow-setters"

/* Of two running setters, the winner is the later in the order in which the tree is written down.
 * That order holds while both are active. */
static int
compare_setters (gconstpointer first, gconstpointer second, gpointer unused)
{
  const Setter *a = first, *b = second;

  if (a->agenda != b->agenda)
    return a->agenda->rank < b->agenda->rank ? -1 : 1;
  if (game_node_holds (a->node, b->node))
    return -1;
  if (game_node_holds (b->node, a->node))
    return 1;

  return game_node_compare_places (a->node, b->node);
}

/* It goes to the back, so that a state's properties are written in the order of its setters. */
static void
mark_stale (Agenda *self, GameTarget *target)
{
  GList *link = g_hash_table_lookup (self->links, target);

  if (link)
    g_queue_delete_link (&self->stale, link);
  g_queue_push_tail (&self->stale, link ? target : game_target_ref (target));
  g_hash_table_insert (self->links, target, self->stale.tail);
}

static void
unrank (Setter *setter)
{
  if (setter->rank)
    mark_stale (setter->agenda, setter->target);
  g_clear_pointer (&setter->rank, g_sequence_remove);
}

static void
forget_change (Setter *setter)
{
  if (g_steal_pointer (&setter->changed_link.data))
    g_queue_unlink (&setter->agenda->changed, &setter->changed_link);
}

static void
leave_agenda (Setter *setter)
{
  if (!setter->agenda)
    return;

  unrank (setter);
  forget_change (setter);
  setter->agenda = NULL;
}

static void
rank_changed (Agenda *self)
{
  Setter *setter;

  /* All go first, since a state that has left the tree can no longer be compared. */
  for (GList *l = self->changed.head; l; l = l->next)
    unrank (l->data);

  while ((setter = g_queue_peek_head (&self->changed)))
    {
      if (!setter->is_running)
        {
          leave_agenda (setter);
          continue;
        }

      forget_change (setter);
      setter->rank =
          g_sequence_insert_sorted (setter->target->running, setter, compare_setters, NULL);
      mark_stale (self, setter->target);
    }
}

/* A handler that changes the tree adds a round, which takes what is left. The tree counts those. */
static void
settle (gpointer data)
{
  Agenda *self = data;

  rank_changed (self);

  for (guint n = self->stale.length; n > 0; n--)
    {
      GameTarget *target = g_queue_pop_head (&self->stale);

      g_hash_table_remove (self->links, target);
      game_target_update (target);
      game_target_unref (target);
      rank_changed (self);
    }
}

static void
agenda_free (gpointer data)
{
  Agenda *self = data;

  while (self->changed.head)
    leave_agenda (self->changed.head->data);
  g_queue_clear_full (&self->stale, (GDestroyNotify) game_target_unref);
  g_hash_table_unref (self->links);
  g_free (self);
}

static Agenda *
ensure_agenda (GameTree *tree)
{
  static gsize n_agendas;
  GHook *settler = g_hook_find_func (&tree->stages[GAME_STAGE_SETTERS], TRUE, settle);
  Agenda *self;

  if (settler)
    return settler->data;

  self = g_new0 (Agenda, 1);
  self->rank = (gsize) g_atomic_pointer_add (&n_agendas, 1);
  self->links = g_hash_table_new (NULL, NULL);
  game_tree_add_settler (tree, GAME_STAGE_SETTERS, settle, self, agenda_free);

  return self;
}

static void
note_change (Setter *setter, Agenda *agenda, gboolean is_running)
{
  /* Its state may have come from a tree that has yet to settle. */
  if (setter->agenda != agenda)
    leave_agenda (setter);

  forget_change (setter);
  setter->is_running = is_running;
  setter->agenda = agenda;
  setter->changed_link.data = setter;
  g_queue_push_tail_link (&agenda->changed, &setter->changed_link);
}

static void
follow_state (GameTree *tree, GameNode *node, GameNotice notice, gpointer data)
{
  GQueue *setters = data;
  Agenda *agenda = ensure_agenda (tree);

  if (notice == GAME_NOTICE_WATCHED)
    return;

  for (GList *l = setters->head; l; l = l->next)
    note_change (l->data, agenda, game_node_is_running (node));
}

static void
setter_free (gpointer data)
{
  Setter *setter = data;
  GameNode *node = setter->node;
  GameValue *value = setter->value;

  leave_agenda (setter);
  g_queue_unlink (setter->siblings, &setter->sibling_link);
  g_free (setter);

  /* Either may free the state. */
  game_node_let_go_of_root (node);
  game_value_unref (value);
}

static void
drop_setters (gpointer setters)
{
  Setter *setter;

  while ((setter = g_queue_peek_head (setters)))
    {
      g_autoptr (GameTarget) target = game_target_ref (setter->target);

      g_hash_table_remove (target->setters, setter->node);
    }

  g_queue_free (setters);
}

/* Not for a destroyed state, whose queue has been freed. */
static GQueue *
ensure_setters (GameNode *node)
{
  GQueue *setters = g_object_get_data (state_of (node), SETTERS_KEY);

  if (!setters)
    {
      setters = g_queue_new ();
      g_object_set_data (state_of (node), SETTERS_KEY, setters);
      game_node_add_listener (node, follow_state, setters, drop_setters);
    }

  return setters;
}

/* Swaps *@value for that of the setter that it replaces, or for NULL. */
static void
add (GameGate *gate, GObject *object, GParamSpec *pspec, GameValue **value)
{
  GameNode *node = gate->node;
  GameTarget *target;
  Setter *setter;
  GameValue *old;

  target = game_target_ensure (object, pspec, setter_free);
  setter = g_hash_table_lookup (target->setters, node);
  old = setter ? setter->value : NULL;

  if (!setter)
    {
      setter = g_new (Setter, 1);
      *setter = (Setter){ NULL, node, target, ensure_setters (node), { setter } };
      g_queue_push_tail_link (setter->siblings, &setter->sibling_link);
      g_hash_table_insert (target->setters, node, setter);
      game_node_hold_root (node);
    }

  setter->value = *value;
  *value = old;

  if (game_node_is_running (node))
    {
      note_change (setter, ensure_agenda (game_node_get_tree (node)), TRUE);
      game_gate_mark (gate, GAME_DIRTY_OWN, NULL);
    }
}

void
game_setters_remove (gpointer state, gpointer object, const char *property)
{
  GameTarget *target = game_target_find (object, property);

  if (target)
    g_hash_table_remove (target->setters, node_of (state));
}

static void
report_unknown_property (GameNode *node, const char *verb, GObject *object, const char *property)
{
  guint n_pspecs;
  g_autofree GParamSpec **pspecs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (object), &n_pspecs);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < n_pspecs; i++)
    if (pspecs[i]->flags & G_PARAM_WRITABLE)
      g_string_append_printf (names, "%s%s", names->len ? ", " : "", pspecs[i]->name);

  game_report (node, verb, "%s has no property \"%s\". Its writable ones are: %s",
               G_OBJECT_TYPE_NAME (object), property, names->len ? names->str : "none");
}

/* Reports a mistake, and gives NULL, unless @node can have a setter for the property. */
static GParamSpec *
find_property (GameNode *node, const char *verb, GObject *object, const char *property)
{
  GParamSpec *pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (object), property);

  if (game_node_is (node, GAME_NODE_DESTROYED))
    game_report (node, verb, "the state has been destroyed. Make a new one");
  else if (game_node_is_in_chart (node))
    game_report_in_chart (node, verb);
  else if (!pspec)
    report_unknown_property (node, verb, object, property);
  else if (!(pspec->flags & G_PARAM_WRITABLE) || pspec->flags & G_PARAM_CONSTRUCT_ONLY)
    game_report (node, verb, "%s:%s is %s. Choose a property that can be written at any time",
                 G_OBJECT_TYPE_NAME (object), pspec->name,
                 pspec->flags & G_PARAM_WRITABLE ? "construct-only" : "read-only");
  else if (!(pspec->flags & G_PARAM_READABLE))
    game_report (node, verb,
                 "%s:%s is write-only, so its value could not be given back. Set it in enter and "
                 "exit instead",
                 G_OBJECT_TYPE_NAME (object), pspec->name);
  else
    return pspec;

  return NULL;
}

/**
 * game_state_add_setter:
 * @self: a state
 * @object: (type GObject): the object that has the property
 * @property: the name of a property that can be read and written, and is not construct-only
 * @value: (nullable): its value while @self is running
 *
 * Gives a property a value for as long as the state is running.
 *
 * Where several running states set one property, children outrank their parents. A later sibling, with
 * all inside it, outranks an earlier one. When none is running any more, the property gets back the
 * value that it had when the first applied. [method@State.destroy] gives it back too.
 *
 * It is written as the tree settles, and only if the winning value has changed. So a state that is
 * entered and left within one call never shows, and a value that you write yourself meanwhile lasts
 * until the winning value changes.
 *
 * Being disabled or complete makes no difference. Of two trees, the one in which a setter first ran
 * later outranks the other; they must share a thread with each other and with the object.
 *
 * Whatever else writing the property changed on @object, as a button's label does its icon, is put back
 * too, unless it has been changed again since. Boxed values other than lists of strings cannot be
 * compared, so they are not put back, and those of two setters always differ.
 *
 * A state's properties are written in the order in which their setters were added. A second setter of
 * @self for the same property replaces the first. @object is held weakly, and @value strongly.
 *
 * A number may be of any type, if the property can hold it exactly; only a float may be rounded. An
 * object, string, variant or boxed property accepts %NULL. It is a mistake to give a value of another
 * type, or one that is out of the property's range.
 *
 * Since: 1.1
 */
void
game_state_add_setter (GameState *self, gpointer object, const char *property, const GValue *value)
{
  static const char verb[] = "add_setter";
  g_autoptr (GameValue) held = NULL;
  g_auto (GameGate) gate = { NULL };
  GParamSpec *pspec;
  GameNode *node;

  g_return_if_fail (GAME_IS_STATE (self));
  g_return_if_fail (G_IS_OBJECT (object));
  g_return_if_fail (property != NULL);
  g_return_if_fail (value == NULL || G_IS_VALUE (value));

  node = node_of (self);
  pspec = find_property (node, verb, object, property);
  held = pspec ? game_value_convert (node, verb, pspec, value) : NULL;
  if (held && game_gate_open (&gate, node, verb, GAME_NEEDS_EARNEST))
    add (&gate, object, pspec, &held);
}

typedef struct
{
  GParamSpec *pspec;
  GameValue *value;
} Setting;

static void
setting_clear (gpointer setting)
{
  g_clear_pointer (&((Setting *) setting)->value, game_value_unref);
}

/* NOLINTBEGIN(clang-analyzer-valist.Uninitialized): it sees va_start only in its first file */
static gboolean
collect (GameNode *node, GObject *object, const char *property, va_list *args, Setting *setting)
{
  static const char verb[] = "add_setters";
  g_autofree char *error = NULL;
  GValue given = G_VALUE_INIT;

  setting->pspec = find_property (node, verb, object, property);
  if (!setting->pspec)
    return FALSE;

  /* After an error the value is in no state to be unset. */
  G_VALUE_COLLECT_INIT (&given, setting->pspec->value_type, *args, 0, &error);
  if (error)
    {
      game_report (node, verb, "%s. Give \"%s\" a %s", error, property,
                   g_type_name (setting->pspec->value_type));
      return FALSE;
    }

  setting->value = game_value_convert (node, verb, setting->pspec, &given);
  g_value_unset (&given);

  return setting->value != NULL;
}

/**
 * game_state_add_setters: (skip)
 * @self: a state
 * @object: (type GObject): the object that has the properties
 * @first_property: the name of the first property
 * @...: its value, then more names and values as for g_object_set(), and %NULL
 *
 * Adds setters for several properties of one object.
 *
 * Each is as in [method@State.add_setter]. If one of them is a mistake, none is added.
 *
 * Since: 1.1
 */
void
game_state_add_setters (GameState *self, gpointer object, const char *first_property, ...)
{
  g_autoptr (GArray) settings = NULL;
  g_auto (GameGate) gate = { NULL };
  const char *property;
  Setting setting;
  GameNode *node;
  va_list args;

  g_return_if_fail (GAME_IS_STATE (self));
  g_return_if_fail (G_IS_OBJECT (object));

  node = node_of (self);
  settings = g_array_new (FALSE, FALSE, sizeof (Setting));
  g_array_set_clear_func (settings, setting_clear);

  va_start (args, first_property);
  for (property = first_property; property && collect (node, object, property, &args, &setting);
       property = va_arg (args, const char *))
    g_array_append_val (settings, setting);
  va_end (args);

  if (property || !game_gate_open (&gate, node, "add_setters", GAME_NEEDS_EARNEST))
    return;

  for (guint i = 0; i < settings->len; i++)
    add (&gate, object, g_array_index (settings, Setting, i).pspec,
         &g_array_index (settings, Setting, i).value);
}
/* NOLINTEND(clang-analyzer-valist.Uninitialized) */
