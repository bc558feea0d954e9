#include "game-faults-private.h"

#include <string.h>

/* In characters. Of a longer line only the part around the fault is shown. */
#define MAX_WIDTH 160
#define MAX_MESSAGE 500
#define MAX_GUESSED 64

typedef struct
{
  GameSpan span;
  char *message;
} Fault;

static void
fault_clear (gpointer fault)
{
  g_free (((Fault *) fault)->message);
}

void
game_faults_add (GameFaults *self, GameSpan span, const char *format, ...)
{
  Fault fault = { span };
  va_list args;

  if (self->n_faults++ >= GAME_MAX_FAULTS_SHOWN)
    return;

  if (!self->shown)
    {
      self->shown = g_array_new (FALSE, FALSE, sizeof (Fault));
      g_array_set_clear_func (self->shown, fault_clear);
    }

  va_start (args, format);
  fault.message = g_strdup_vprintf (format, args);
  va_end (args);
  g_array_append_val (self->shown, fault);
}

void
game_faults_clear (GameFaults *self)
{
  g_clear_pointer (&self->shown, g_array_unref);
}

static int
compare_faults (gconstpointer first, gconstpointer second)
{
  const GameSpan *a = first, *b = second;

  return a->line != b->line ? (int) (a->line - b->line) : (int) (a->column - b->column);
}

/* Nothing that a file holds may steer the terminal. */
static void
append_printable (GString *out, gunichar c)
{
  g_string_append_unichar (out, c == '\t' || g_unichar_isprint (c) ? c : 0xfffd);
}

static void
append_message (GString *out, const char *message)
{
  for (guint n = 0; *message && n < MAX_MESSAGE; n++, message = g_utf8_next_char (message))
    append_printable (out, g_utf8_get_char (message));

  g_string_append (out, *message ? "…\n" : "\n");
}

/* The marks copy the line's tabs, so they line up however wide those are. */
static void
append_excerpt (GString *out, const char *line, GameSpan span)
{
  g_autoptr (GString) marks = g_string_new ("\n  ");
  guint first = span.column > MAX_WIDTH * 3 / 4 ? span.column - MAX_WIDTH / 2 : 1;
  guint column = 1;

  g_string_append (out, "  ");
  for (; *line && !game_measure_line_break (line) && column < first + MAX_WIDTH;
       column++, line = g_utf8_next_char (line))
    {
      gunichar c = g_utf8_get_char (line);

      if (column < first)
        continue;

      append_printable (out, c);
      if (column < span.column)
        g_string_append (marks, c == '\t' ? "\t" : g_unichar_iswide (c) ? "  " : " ");
      else if (column < span.column + MAX (span.length, 1))
        g_string_append_c (marks, column == span.column ? '^' : '~');
    }

  g_string_append_printf (out, "%s%s", marks->str, column <= span.column ? "^" : "");
}

/* In the order of the file, with no newline at the end. There must be a fault. */
char *
game_faults_to_string (GameFaults *self)
{
  GString *out = g_string_new (NULL);
  const char *line = self->text;
  guint number = 1;

  g_array_sort (self->shown, compare_faults);

  for (guint i = 0; i < self->shown->len; i++)
    {
      const Fault *fault = &g_array_index (self->shown, Fault, i);

      for (; number < fault->span.line; number++)
        {
          line += strcspn (line, "\r\n");
          line += game_measure_line_break (line);
        }

      g_string_append_printf (out, "%s%s:%u:%u: ", i ? "\n" : "", self->name, fault->span.line,
                              fault->span.column);
      append_message (out, fault->message);
      append_excerpt (out, line, fault->span);
    }

  if (self->n_faults > self->shown->len)
    g_string_append_printf (out, "\n%s: and %u more", self->name,
                            self->n_faults - self->shown->len);

  return g_string_free (out, FALSE);
}

static gboolean
are_alike (char a, char b)
{
  return g_ascii_tolower (a) == g_ascii_tolower (b) || (strchr ("-_", a) && strchr ("-_", b));
}

/* The number of slips from @a to @b: letters that are added, lost, changed or swapped. */
static guint
count_slips (const char *a, gsize n_a, const char *b, gsize n_b)
{
  guint rows[3][MAX_GUESSED + 1];

  for (gsize i = 0; i <= n_a; i++)
    for (gsize j = 0; j <= n_b; j++)
      {
        guint *row = rows[i % 3];
        const guint *above = rows[(i + 2) % 3];

        if (i == 0 || j == 0)
          {
            row[j] = i + j;
            continue;
          }

        row[j] = MIN (above[j], row[j - 1]) + 1;
        row[j] = MIN (row[j], above[j - 1] + !are_alike (a[i - 1], b[j - 1]));
        if (i > 1 && j > 1 && are_alike (a[i - 1], b[j - 2]) && are_alike (a[i - 2], b[j - 1]))
          row[j] = MIN (row[j], rows[(i + 1) % 3][j - 2] + 1);
      }

  return rows[n_a % 3][n_b];
}

void
game_guess_consider (GameGuess *self, const char *candidate)
{
  gsize n_written = strnlen (self->written, MAX_GUESSED + 1);
  gsize n_candidate = strnlen (candidate, MAX_GUESSED + 1);
  guint distance;

  if (n_written > MAX_GUESSED || n_candidate > MAX_GUESSED)
    return;

  distance = count_slips (self->written, n_written, candidate, n_candidate);
  if (distance <= MAX (n_written, n_candidate) / 3 && (!self->best || distance < self->distance))
    {
      self->best = candidate;
      self->distance = distance;
    }
}

/* Says that there is no such @what. @advice, which may be NULL, is for when there is no guess. */
void
game_faults_add_unknown (GameFaults *self, GameSpan span, const char *what, const GameGuess *guess,
                         const char *advice)
{
  if (guess->best)
    game_faults_add (self, span, "no %s named \"%s\". Did you mean \"%s\"?", what, guess->written,
                     guess->best);
  else
    game_faults_add (self, span, "no %s named \"%s\"%s%s", what, guess->written, advice ? ". " : "",
                     advice ? advice : "");
}
