/* The whole game with no window, ticked by the test and played through its pad. */

#pragma once

#include "art/motion.h"
#include "model/pad.h"
#include "model/session.h"
#include "model/world.h"
#include "screens/tree.h"

#define GAME DEMO_SCREENS "/game"
#define PAUSE_MENU DEMO_GAMEPLAY_PATH "/paused/pause-menu"
#define MAIN_MENU DEMO_SCREENS "/lobby/main-menu"

typedef struct
{
  GameState *root;
  DemoSession *session;
  DemoWorld *world;
  GString *entries;
} Fixture;

Fixture *fixture_new (const char *scores_path);
void fixture_free (Fixture *f);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Fixture, fixture_free)

/* A map is the bottom rows of a level, joined by newlines. */
void fixture_set_levels (Fixture *f, const char *map, guint count);
Fixture *fixture_new_playing (const char *map);
void fixture_begin_game (Fixture *f);

void run_ticks (Fixture *f, int ticks);
void run_for (Fixture *f, double seconds);
int run_until (Fixture *f, const char *path);
int run_until_in (Fixture *f, DemoBody *body, const char *state);
void tap (Fixture *f, const char *button);

gpointer find (Fixture *f, const char *path);
gboolean is_running (Fixture *f, const char *path);
DemoBody *actor (Fixture *f, const char *name);
const char *state_of (DemoBody *body);
void place (DemoBody *body, double x);
void strike (DemoBody *body, const char *event, double vx, double vy);

/* Notes the name of each child of a machine as it enters, until they are asserted. */
void watch (Fixture *f, GameState *machine);
#define assert_entries(f, expected)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_assert_cmpstr (g_strchomp ((f)->entries->str), ==, expected);                                \
    g_string_truncate ((f)->entries, 0);                                                           \
  }                                                                                                \
  G_STMT_END
