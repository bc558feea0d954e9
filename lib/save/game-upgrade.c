/* Turning the body of a save of format 1, a GVariant, into one of format 2. Whether what it says
 * makes sense is left to the reader of that. */

#include "game-format-private.h"

#define BODY_TYPE "(a(uu)aya(tdd)a(uyv))"
#define ALL_FLAGS ((1 << 12) - 1)
#define SIGNS_OF_RUNNING                                                                           \
  (GAME_SAVED_ACTIVE | GAME_SAVED_COMPLETE | GAME_SAVED_FAILED | GAME_SAVED_PREVIOUS |             \
   GAME_SAVED_HAS_CLOCK)

typedef struct
{
  guint32 flags;
  guint32 n_children;
} State;

typedef struct
{
  guint64 ticks;
  double elapsed;
  double elapsed_error;
} Clock;

static const char *const note_types[] = {
  [GAME_NOTE_DATA] = "*",
  [GAME_NOTE_LEVEL] = "u",
  [GAME_NOTE_RATE] = "d",
  [GAME_NOTE_ERROR] = "(ayiay)",
  [GAME_NOTE_TIMER] = "(yuuddddsmv)",
  [GAME_NOTE_TRANSITION] = "(su)",
  [GAME_NOTE_WAITING] = "(yumsmvm(ayiay))",
  [GAME_NOTE_SUFFIX] = "(st)",
  [GAME_NOTE_STRETCH] = "a(xxdd)",
  [GAME_NOTE_LAST_TICK] = "x",
  [GAME_NOTE_AGENTS] = "*",
};

static void
upgrade_timer (GameOutput *output, GVariant *value)
{
  g_autoptr (GVariant) data = NULL;
  double deadline, start, period, n_periods;
  guint32 id, n_older;
  const char *event;
  guint8 kind;

  g_variant_get (value, "(yuudddd&smv)", &kind, &id, &n_older, &deadline, &start, &period,
                 &n_periods, &event, &data);
  game_output_put_note (output, GAME_NOTE_TIMER, kind, id, n_older, deadline, start, period,
                        n_periods, event, data);
}

static void
upgrade_request (GameOutput *output, GVariant *value)
{
  g_autoptr (GVariant) data = NULL;
  g_autoptr (GVariant) error = NULL;
  const char *event, *domain = "", *message = "";
  guint32 number;
  guint8 verb;
  int code = 0;

  g_variant_get (value, "(yum&smvm@(ayiay))", &verb, &number, &event, &data, &error);
  if (error)
    g_variant_get (error, "(^&ayi^&ay)", &domain, &code, &message);
  game_output_put_note (output, GAME_NOTE_WAITING, verb, number, event ? event : "", data, domain,
                        code, message);
}

static void
upgrade_stretches (GameOutput *output, GVariant *value)
{
  GameStretch stretch;
  GVariantIter iter;

  g_variant_iter_init (&iter, value);
  while (g_variant_iter_next (&iter, "(xxdd)", &stretch.since, &stretch.until, &stretch.elapsed,
                              &stretch.pace))
    game_output_put_note (output, GAME_NOTE_STRETCH, stretch.since, stretch.until, stretch.elapsed,
                          stretch.pace);
}

static void
upgrade_note (GameOutput *output, GameNoteKind kind, GVariant *value)
{
  const char *text, *message;
  guint64 suffix;
  guint32 rank;
  int code;

  switch (kind)
    {
    case GAME_NOTE_LEVEL:
      game_output_put_note (output, kind, g_variant_get_uint32 (value));
      break;
    case GAME_NOTE_RATE:
      game_output_put_note (output, kind, g_variant_get_double (value));
      break;
    case GAME_NOTE_ERROR:
      g_variant_get (value, "(^&ayi^&ay)", &text, &code, &message);
      game_output_put_note (output, kind, text, code, message);
      break;
    case GAME_NOTE_TIMER:
      upgrade_timer (output, value);
      break;
    case GAME_NOTE_TRANSITION:
      g_variant_get (value, "(&su)", &text, &rank);
      game_output_put_note (output, kind, GAME_SAVED_RANKED_TIMEOUT, text, (double) rank,
                            (double) rank, 1.0);
      break;
    case GAME_NOTE_WAITING:
      upgrade_request (output, value);
      break;
    case GAME_NOTE_SUFFIX:
      g_variant_get (value, "(&st)", &text, &suffix);
      game_output_put_note (output, kind, text, suffix);
      break;
    case GAME_NOTE_STRETCH:
      upgrade_stretches (output, value);
      break;
    case GAME_NOTE_LAST_TICK:
      game_output_put_note (output, kind, g_variant_get_int64 (value));
      break;
    default:
      game_output_put_note (output, kind, value);
    }
}

/* Those of the state @index. It stops at a note that is not in order, which is then left over. */
static void
upgrade_notes (GameOutput *output, GVariant *notes, gsize *position, guint32 index)
{
  for (; *position < g_variant_n_children (notes); ++*position)
    {
      g_autoptr (GVariant) value = NULL;
      guint32 owner;
      guint8 kind;

      g_variant_get_child (notes, *position, "(uyv)", &owner, &kind, &value);
      if (owner != index || kind >= G_N_ELEMENTS (note_types) ||
          !g_variant_is_of_type (value, G_VARIANT_TYPE (note_types[kind])))
        break;

      upgrade_note (output, kind, value);
    }

  game_output_put (output, "y", GAME_NOTE_END);
}

/* The memory is the body's. */
static gconstpointer
get_array (GVariant *body, gsize index, gsize item_size, gsize *n_items)
{
  g_autoptr (GVariant) array = g_variant_get_child_value (body, index);

  return g_variant_get_fixed_array (array, n_items, item_size);
}

static gboolean
upgrade_states (GameOutput *output, GVariant *body)
{
  gsize n_states, names_size, n_clocks, n_notes = 0;
  const State *states = get_array (body, 0, sizeof (State), &n_states);
  const guint8 *all_names = get_array (body, 1, 1, &names_size);
  const Clock *clock = get_array (body, 2, sizeof (Clock), &n_clocks);
  g_autoptr (GVariant) notes = g_variant_get_child_value (body, 3);
  GameInput names = { all_names, all_names ? all_names + names_size : NULL };

  /* GVariant would put a default in place of whatever is malformed. */
  if (!g_variant_is_normal_form (notes))
    return FALSE;

  game_output_put (output, "u", (guint32) n_states);
  for (guint32 i = 0; i < n_states; i++)
    {
      gboolean has_clock = (states[i].flags & GAME_SAVED_HAS_CLOCK) != 0;
      const char *name;

      game_input_take (&names, "s", &name);
      if (names.is_broken || states[i].flags & ~ALL_FLAGS || (has_clock && n_clocks == 0))
        return FALSE;

      game_output_put (output, "uus",
                       states[i].flags |
                           (states[i].flags & SIGNS_OF_RUNNING ? GAME_SAVED_HAS_RUN : 0),
                       states[i].n_children, name);
      if (has_clock)
        {
          game_output_put (output, "tdd", clock->ticks, clock->elapsed, clock->elapsed_error);
          clock++;
          n_clocks--;
        }
      upgrade_notes (output, notes, &n_notes, i);
    }

  return names.at == names.end && n_clocks == 0 && n_notes == g_variant_n_children (notes);
}

/* NULL if it is malformed. */
GBytes *
game_upgrade_body (GBytes *body)
{
  g_autoptr (GVariant) stored =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (BODY_TYPE), body, FALSE));
  g_autoptr (GVariant) value = game_swap_unless_little_endian (stored);
  GameOutput output = { g_string_sized_new (g_bytes_get_size (body)) };
  gboolean is_sound = upgrade_states (&output, value) && !output.is_too_large;
  g_autoptr (GBytes) upgraded = g_string_free_to_bytes (output.bytes);

  return is_sound ? g_steal_pointer (&upgraded) : NULL;
}
