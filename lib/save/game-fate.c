/* Writing and putting what errors and cancellations have made of a state, and the events that it has
 * postponed. */

#include "game-save-private.h"

#include "step/game-failure-private.h"

/* The low bits of a fate's note are a GameFate, and its taker is a GameTaker. */
G_STATIC_ASSERT (GAME_FATE_ENDING == GAME_SAVED_ENDING && GAME_FATE_SPENT == 2 &&
                 GAME_FATE_CANCELLED == 4 && GAME_FATE_STOPPED == 8 && GAME_FATE_PROTECTED == 16 &&
                 GAME_FATE_USED == 32);
G_STATIC_ASSERT (GAME_TAKER_BOUNDARY == 0 && GAME_TAKER_RETRY == 1 && GAME_TAKER_TRANSITION == 2);

/* The error waits further out. It is saved here too, since the state may be restored elsewhere. */
#define TAKER_OUTSIDE 3

typedef struct
{
  gsize offset; /* of its age, in the save */
  guint32 age;
} Postponed;

/* Among its source's transitions that have its trigger and its target. */
static guint
get_rank (const GameTransition *transition)
{
  guint rank = 0;

  GAME_FOR_EACH_TRANSITION (t, transition->source)
    if (t == transition)
      break;
    else
      rank += t->trigger == transition->trigger && t->target == transition->target;

  return rank;
}

static char *
dup_way (GameNode *from, GameNode *to)
{
  GString *way = g_string_new (NULL);

  if (to && game_node_get_root (to) == game_node_get_root (from))
    game_append_way (way, from, to);

  return g_string_free (way, FALSE);
}

static void
write_waiting_error (GameWriter *self, GameNode *node)
{
  GameNode *holder = node;
  const GameWaitingError *waiting;
  const GameTransition *transition;
  g_autofree char *origin = NULL;
  g_autofree char *source = NULL;
  g_autofree char *target = NULL;

  while (!holder->extras->waiting_error)
    holder = holder->parent;

  waiting = holder->extras->waiting_error;
  transition = holder == node && waiting->transition && waiting->transition->source
                   ? waiting->transition
                   : NULL;
  origin = dup_way (node, waiting->origin);
  source = dup_way (node, transition ? transition->source : NULL);
  target = transition ? dup_way (transition->source, transition->target) : g_strdup ("");

  game_output_put_note (&self->output, GAME_NOTE_WAITING_ERROR,
                        g_quark_to_string (waiting->error->domain), waiting->error->code,
                        waiting->error->message, holder == node ? waiting->taker : TAKER_OUTSIDE,
                        origin, source, target,
                        transition && transition->trigger == GAME_TRIGGER_EVENT,
                        transition ? get_rank (transition) : 0);
}

static void
write_postponed (GameWriter *self, const GameRequest *request)
{
  Postponed postponed = { self->output.bytes->len + GAME_NOTE_HEADER_SIZE, request->activation };

  if (!self->postponed)
    self->postponed = g_array_new (FALSE, FALSE, sizeof (Postponed));

  g_array_append_val (self->postponed, postponed);
  game_output_put_note (&self->output, GAME_NOTE_POSTPONED, 0, request->event, request->data);
}

static gboolean
is_in_cancelled (const GameNode *node)
{
  return node && (game_node_has_fate (node, GAME_FATE_CANCELLED) || is_in_cancelled (node->parent));
}

/* For a state that has extras. */
void
game_writer_put_fate (GameWriter *self, GameNode *node)
{
  GameExtras *extras = node->extras;
  gboolean has_ended = game_node_is (node, GAME_NODE_ENDED);
  guint fate = extras->fate | (has_ended ? GAME_SAVED_ENDED : 0);

  /* The next cancellation forgets what the last one has used. */
  if (fate & GAME_FATE_USED && !is_in_cancelled (node))
    fate &= ~GAME_FATE_USED;
  if (!game_node_is (node, GAME_NODE_ACTIVE))
    fate &= GAME_FATE_USED;
  if (fate != 0)
    game_output_put_note (&self->output, GAME_NOTE_FATE, fate, has_ended ? extras->rank : 0);
  if (extras->waiting_error || fate & GAME_FATE_ENDING)
    write_waiting_error (self, node);
  if (extras->attempt > 0 && (!self->is_outline || game_node_is (node, GAME_NODE_ACTIVE)))
    game_output_put_note (&self->output, GAME_NOTE_ATTEMPT, extras->attempt);
  for (GList *l = extras->postponed.head; l; l = l->next)
    write_postponed (self, l->data);
}

static int
compare_ages (gconstpointer a, gconstpointer b)
{
  return (int) (((const Postponed *) a)->age - ((const Postponed *) b)->age);
}

/* Once all the states are written. The ages become ranks, which no earlier play has a part in. */
void
game_writer_rank_postponed (GameWriter *self)
{
  g_autoptr (GArray) all = g_steal_pointer (&self->postponed);
  guint32 rank = 0;

  if (!all)
    return;

  g_array_sort (all, compare_ages);
  for (guint i = 0; i < all->len; i++)
    {
      const Postponed *postponed = &g_array_index (all, Postponed, i);

      rank += i > 0 && postponed->age != postponed[-1].age;
      game_output_patch (&self->output, postponed->offset, rank);
    }
}

static GameNode *
follow_way (GameSave *save, GameNode *from, const char *way)
{
  return from && *way ? game_save_find_target (save, from, way) : NULL;
}

static GameTransition *
find_transition (GameNode *source, GameNode *target, GameTrigger trigger, guint rank)
{
  GAME_FOR_EACH_TRANSITION (t, source)
    if (t->trigger == trigger && t->target == target && rank-- == 0)
      return g_object_ref (t);

  return NULL;
}

static gboolean
can_take (GameNode *node, guint taker)
{
  if (taker == GAME_TAKER_RETRY)
    return node->parent && node->parent->sort == GAME_SORT_RETRY;

  return taker == GAME_TAKER_BOUNDARY && !game_node_is_in_machine (node);
}

/* If what was to take the error is gone, it waits for a transition that there is not, and is then
 * offered anew. */
static void
put_waiting_error (GameInput *fields, GameNode *node, GameSave *save)
{
  g_autoptr (GError) error = game_input_take_error (fields);
  const char *origin_way, *source_way, *target_way;
  GameNode *origin, *source, *target;
  GameWaitingError *waiting;
  guint taker, is_on_event, rank;

  game_input_take (fields, "ysssyu", &taker, &origin_way, &source_way, &target_way, &is_on_event,
                   &rank);
  if (node->extras->waiting_error || (taker == TAKER_OUTSIDE && node->parent &&
                                      game_node_has_fate (node->parent, GAME_FATE_ENDING)))
    return;

  origin = follow_way (save, node, origin_way);
  source = follow_way (save, node, source_way);
  target = follow_way (save, source, target_way);

  waiting = node->extras->waiting_error = g_new0 (GameWaitingError, 1);
  waiting->error = g_steal_pointer (&error);
  waiting->taker = can_take (node, taker) ? taker : GAME_TAKER_TRANSITION;
  waiting->origin = origin ? game_node_ref (origin) : NULL;
  if (source && (target || !*target_way))
    waiting->transition = find_transition (
        source, target, is_on_event ? GAME_TRIGGER_EVENT : GAME_TRIGGER_ERROR, rank);
}

static void
put_postponed (GameRecord *record, GameSave *save)
{
  GameTree *tree = game_node_get_tree (record->node);

  GAME_FOR_EACH_NOTE (note, record, GAME_NOTE_POSTPONED)
  {
    GameRequest request = { &game_deliver_verb, record->node };
    guint32 rank;

    game_input_take (&note.fields, game_note_formats[GAME_NOTE_POSTPONED], &rank, &request.event,
                     &request.data);
    request.activation = save->last_age + 1 + rank;
    if (rank >= tree->last_age - save->last_age)
      tree->last_age = request.activation;

    game_postponed_add (record->node, &request);
    game_saved_request_clear (&request);
  }
}

/* Only a child of a group can stay on after a failure that nothing took. */
static void
put_end (GameNode *node, guint rank)
{
  node->extras->rank = rank;

  if (node->parent && game_node_is_group (node->parent))
    game_set_over (node, GAME_NODE_ENDED);
  else
    game_queue_keep (
        &(GameRequest){ &game_fail_verb, node, .error = game_node_get_own_error (node) });
}

/* Those around the state must have had theirs. */
void
game_record_put_fate (GameRecord *self, GameSave *save)
{
  GameNode *node = self->node;
  guint fate = 0;
  guint rank = 0;

  GAME_FOR_EACH_NOTE (note, self, GAME_NOTE_FATE)
  game_input_take (&note.fields, game_note_formats[GAME_NOTE_FATE], &fate, &rank);
  if (!game_record_is (self, GAME_SAVED_ACTIVE) || game_record_is_marked (self, GAME_RECORD_FRESH))
    fate &= GAME_FATE_USED;
  if (!children_of (node))
    fate &= ~GAME_FATE_ENDING;
  if (!node->extras && fate == 0 && !game_record_has (self, GAME_NOTE_WAITING_ERROR) &&
      !game_record_has (self, GAME_NOTE_POSTPONED))
    return;

  game_node_ensure_extras (node)->fate = fate & ~GAME_SAVED_ENDED;
  GAME_FOR_EACH_NOTE (note, self, GAME_NOTE_WAITING_ERROR)
  put_waiting_error (&note.fields, node, save);
  if (fate & GAME_SAVED_ENDED)
    put_end (node, rank);
  if (fate & ~(GAME_FATE_USED | GAME_FATE_SPENT) || node->extras->waiting_error)
    game_node_be_wary (node);

  if (node->sort == GAME_SORT_RETRY)
    {
      node->extras->attempt = game_record_is (self, GAME_SAVED_ACTIVE);
      game_record_get (self, GAME_NOTE_ATTEMPT, &node->extras->attempt);
    }

  put_postponed (self, save);
}
