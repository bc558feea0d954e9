#include "game-trace-private.h"

#include <stdio.h>

#include "tree/game-children-private.h"
#include "game-tracer.h"
#include "game-inspect.h"

#define TRACER_KEY "gameflow-debug-tracer"

typedef enum
{
  DEBUG_TRACE = 1 << 0,
  DEBUG_CHECK = 1 << 1,
  DEBUG_HELP = 1 << 2,
  DEBUG_RELOAD = 1 << 3, /* charts see to this themselves */
} DebugFlags;

static const struct
{
  const char *word;
  DebugFlags flags;
  const char *help;
} words[] = {
  { "trace", DEBUG_TRACE, "print each step of each tree, as TICK KIND PATH DETAIL" },
  { "check", DEBUG_CHECK, "print the problems of each tree as it starts" },
  { "all", DEBUG_TRACE | DEBUG_CHECK, "both" },
  { "reload", DEBUG_RELOAD, "reload each chart file when it is saved" },
  { "help", DEBUG_HELP, "print this list" },
};

/* Not g_printerr(), which would turn names in other scripts into question marks in a program that
 * has not set its locale. One write keeps the lines of several threads apart. */
G_GNUC_PRINTF (1, 2)
static void
print_line (const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autofree char *printable = NULL;
  g_autofree char *line = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);

  printable = game_dup_printable (text, FALSE);
  line = g_strconcat (printable, "\n", NULL);
  fputs (line, stderr);
}

static DebugFlags
look_up (const char *word)
{
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (word, words[i].word) == 0)
      return words[i].flags;

  return 0;
}

static void
print_help_once (const char *unknown)
{
  static int printed;

  if (!g_atomic_int_compare_and_exchange (&printed, FALSE, TRUE))
    return;

  if (unknown)
    print_line ("GAMEFLOW_DEBUG: unknown word \"%s\"", unknown);
  print_line ("GAMEFLOW_DEBUG takes these words, separated by commas:");
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    print_line ("  %-6s %s", words[i].word, words[i].help);
}

/* g_parse_debug_string() would pass over a misspelt word in silence. */
static DebugFlags
parse (const char *value)
{
  g_auto (GStrv) given = g_strsplit_set (value, ",:; \t", -1);
  const char *unknown = NULL;
  DebugFlags flags = 0;

  for (char **word = given; *word; word++)
    if (look_up (*word))
      flags |= look_up (*word);
    else if (**word)
      unknown = *word;

  if (unknown || flags & DEBUG_HELP)
    print_help_once (unknown);

  return flags;
}

/* The path of a state that has left the tree begins with the name of what was removed. */
static void
print_step (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail,
            GameState *root)
{
  GameNode *node = node_of (state);
  GameNode *top = game_node_get_root (node);
  gboolean inside = top == node_of (root);
  g_autofree char *path = game_path_dup (node);
  g_autoptr (GString) column = g_string_new (inside ? "" : game_node_get_name (top));

  g_string_append (column, inside || node != top ? path : "");
  g_string_replace (column, " ", "\\x20", 0);

  print_line ("%" G_GUINT64_FORMAT " %s %s%s%s", node_of (root)->ticks,
              game_enum_get_nick (GAME_TYPE_STEP_KIND, kind), column->str, detail ? " " : "",
              detail ? detail : "");
}

static void
print_problems (GameState *root)
{
  g_autoptr (GListModel) problems = game_state_check (root);

  for (guint i = 0; i < g_list_model_get_n_items (problems); i++)
    {
      g_autoptr (GameProblem) problem = g_list_model_get_item (problems, i);

      print_line ("check %s %s",
                  game_enum_get_nick (GAME_TYPE_PROBLEM_KIND, game_problem_get_kind (problem)),
                  game_problem_get_message (problem));
    }
}

void
game_debug_apply (GameState *root)
{
  const char *value = g_getenv ("GAMEFLOW_DEBUG");
  DebugFlags flags = value ? parse (value) : 0;
  GameTracer *tracer = NULL;

  if (flags & DEBUG_CHECK)
    print_problems (root);

  if (flags & DEBUG_TRACE)
    {
      tracer = game_tracer_new (root);
      g_signal_connect (tracer, "step", G_CALLBACK (print_step), root);
    }

  /* This frees the tracer of an earlier start. */
  g_object_set_data_full (G_OBJECT (root), TRACER_KEY, tracer, tracer ? g_object_unref : NULL);
}
