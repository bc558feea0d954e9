/* Plays an SDL game that is linked with it, by standing in for SDL's clock, keyboard and screen.
 * test-dodge.py describes the moves. */

#include <SDL.h>
#include <glib.h>

static Uint64 now;
static Uint8 held[SDL_NUM_SCANCODES];

Uint64
SDL_GetTicks64 (void)
{
  return now;
}

const Uint8 *
SDL_GetKeyboardState (int *numkeys)
{
  return held;
}

static void
photograph (SDL_Renderer *renderer, const char *path)
{
  g_autofree char *pixels = NULL;
  int width, height;
  gssize size;

  g_assert_cmpint (SDL_GetRendererOutputSize (renderer, &width, &height), ==, 0);
  size = (gssize) width * height * 3;
  pixels = g_malloc (size);
  g_assert_cmpint (SDL_RenderReadPixels (renderer, NULL, SDL_PIXELFORMAT_RGB24, pixels, width * 3),
                   ==, 0);
  g_assert_true (g_file_set_contents_full (path, pixels, size, 0, 0600, NULL));
}

void
SDL_RenderPresent (SDL_Renderer *renderer)
{
  static guint frame;
  g_auto (GStrv) moves = g_strsplit (g_getenv ("MOVES"), " ", -1);
  const char *move;

  g_assert_cmpuint (frame, <, g_strv_length (moves));
  move = moves[frame++];

  held[SDL_SCANCODE_LEFT] = g_str_equal (move, "<");
  held[SDL_SCANCODE_RIGHT] = g_str_equal (move, ">");

  if (strchr (".<>", move[0]))
    now += 40;
  else if (move[0] == '@')
    photograph (renderer, move);
  else if (g_str_equal (move, "close"))
    SDL_PushEvent (&(SDL_Event){ .type = SDL_QUIT });
  else
    SDL_PushEvent (
        &(SDL_Event){ .key = { .type = SDL_KEYDOWN, .keysym.sym = SDL_GetKeyFromName (move) } });
}
