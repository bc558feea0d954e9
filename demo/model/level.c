#include "level.h"

#include <gio/gio.h>
#include <math.h>
#include <string.h>

#define LEGEND ".#=^%i?oE@GgS"
#define RAY_STEP 4.0

#define FAIL(error, ...)                                                                           \
  (g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, __VA_ARGS__), FALSE)

static gboolean
read_map (DemoLevel *self, char **lines, guint first, GError **error)
{
  guint rows = g_strv_length (lines + first);

  if (rows != DEMO_ROWS)
    return FAIL (error, "The map has %u rows, and needs %d", rows, DEMO_ROWS);

  self->columns = (int) strlen (lines[first]);
  for (guint i = first; lines[i] != NULL; i++)
    {
      gsize known = strspn (lines[i], LEGEND);

      if (lines[i][known] != '\0')
        return FAIL (error, "Line %u, column %zu is none of the tiles %s", i + 1, known + 1,
                     LEGEND);
      if ((int) known != self->columns)
        return FAIL (error, "Line %u has %zu tiles, but the first row has %d", i + 1, known,
                     self->columns);
      g_string_append (self->tiles, lines[i]);
    }

  if (demo_level_count (self, DEMO_TILE_NINJA) != 1 || demo_level_count (self, DEMO_TILE_EXIT) != 1)
    return FAIL (error, "The map needs one @ and one E");
  if (demo_level_count (self, DEMO_TILE_SIGN) != (int) self->signs->len)
    return FAIL (error, "The map needs one ? for each of the %u signs", self->signs->len);
  return TRUE;
}

/* The text has a name, a motto, a line for each sign, an empty line and the map. */
DemoLevel *
demo_level_parse (const char *text, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));
  g_auto (GStrv) lines = g_strsplit (trimmed, "\n", -1);
  g_autoptr (DemoLevel) self = g_new0 (DemoLevel, 1);
  guint gap = 0;

  self->signs = g_ptr_array_new_with_free_func (g_free);
  self->tiles = g_string_new (NULL);

  for (guint i = 0; lines[i] != NULL; i++)
    g_strstrip (lines[i]);
  while (lines[gap] != NULL && *lines[gap] != '\0')
    gap++;
  if (gap < 2 || lines[gap] == NULL)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   "A name, a motto and an empty line must come before the map");
      return NULL;
    }

  self->name = g_strdup (lines[0]);
  self->motto = g_strdup (lines[1]);
  for (guint i = 2; i < gap; i++)
    g_ptr_array_add (self->signs, g_strdup (lines[i]));

  return read_map (self, lines, gap + 1, error) ? g_steal_pointer (&self) : NULL;
}

char *
demo_level_to_text (const DemoLevel *self)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%s\n%s\n", self->name, self->motto);
  for (guint i = 0; i < self->signs->len; i++)
    g_string_append_printf (text, "%s\n", (char *) self->signs->pdata[i]);
  for (gsize at = 0; at < self->tiles->len; at += self->columns)
    g_string_append_len (g_string_append_c (text, '\n'), self->tiles->str + at, self->columns);
  return g_string_free (text, FALSE);
}

DemoLevel *
demo_level_copy (const DemoLevel *self)
{
  DemoLevel copy = { g_strdup (self->name), g_strdup (self->motto), g_ptr_array_ref (self->signs),
                     self->columns, g_string_new (self->tiles->str) };

  return g_memdup2 (&copy, sizeof copy);
}

void
demo_level_free (DemoLevel *self)
{
  g_free (self->name);
  g_free (self->motto);
  g_ptr_array_unref (self->signs);
  g_string_free (self->tiles, TRUE);
  g_free (self);
}

/* The column or row in which a coordinate lies. */
int
demo_cell (double position)
{
  return (int) floor (position / DEMO_TILE);
}

/* Where the feet are of someone who stands in a cell. */
DemoPoint
demo_cell_floor (int column, int row)
{
  return (DemoPoint){ (column + 0.5) * DEMO_TILE, (row + 1) * DEMO_TILE };
}

/* Walls close the map at its sides, and catch what falls out of sight. */
DemoTile
demo_level_get (const DemoLevel *self, int column, int row)
{
  if (column < 0 || column >= self->columns || row > DEMO_ROWS + 2)
    return DEMO_TILE_WALL;
  if (row < 0 || row >= DEMO_ROWS)
    return DEMO_TILE_AIR;
  return (DemoTile) self->tiles->str[row * self->columns + column];
}

DemoTile
demo_level_at (const DemoLevel *self, double x, double y)
{
  return demo_level_get (self, demo_cell (x), demo_cell (y));
}

void
demo_level_clear (DemoLevel *self, int column, int row)
{
  self->tiles->str[row * self->columns + column] = DEMO_TILE_AIR;
}

int
demo_level_count (const DemoLevel *self, DemoTile tile)
{
  int count = 0;

  for (const char *c = self->tiles->str; *c != '\0'; c++)
    count += *c == (char) tile;
  return count;
}

/* How far a ray of light gets. */
double
demo_level_cast (const DemoLevel *self, DemoPoint from, double angle, double range)
{
  double dx = RAY_STEP * cos (angle), dy = RAY_STEP * sin (angle);

  for (int step = 0; step * RAY_STEP < range; step++)
    if (demo_level_at (self, from.x + step * dx, from.y + step * dy) == DEMO_TILE_WALL)
      return step * RAY_STEP;
  return range;
}

gboolean
demo_level_is_clear (const DemoLevel *self, DemoPoint from, DemoPoint to)
{
  double distance = hypot (to.x - from.x, to.y - from.y);

  return demo_level_cast (self, from, atan2 (to.y - from.y, to.x - from.x), distance) >= distance;
}
