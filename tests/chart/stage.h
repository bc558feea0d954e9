/* A chart whose every function writes its name in a trace, beside +a and -a for entries and exits.
 *
 * A guard agrees if its name begins with "yes", and a function whose name begins with "raise" fails
 * its state. Names that begin with "missing" are not bound. Work waits for stage_reply(). */

#pragma once

#include "fixture.h"

/* An owner, with the properties battery (int), jammed (boolean), label (string), mood (GameHistory),
 * wait (double), ratio (float), tags (strv), part (another lock), and serial (read-only). */
#define TEST_TYPE_LOCK (test_lock_get_type ())
G_DECLARE_FINAL_TYPE (TestLock, test_lock, TEST, LOCK, GObject)

typedef struct
{
  GameChart *chart;
  GObject *owner;
  GameState *root;
  GameTracer *tracer;
  GString *trace;
  GQueue tasks;
} Stage;

/* Has no tree yet. */
Stage *stage_new_unbuilt (const char *text);
Stage *stage_new (const char *text);
/* Leaves the first entries out of the trace. */
Stage *stage_new_started (const char *text);
void stage_build (Stage *self);
void stage_free (Stage *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Stage, stage_free)

gpointer stage_find (Stage *self, const char *path);
void stage_send (Stage *self, const char *event);
void stage_set (Stage *self, const char *property, ...);
void stage_reload (Stage *self, const char *text);
/* Answers the oldest work: with success for -1, and otherwise with that G_IO_ERROR. */
void stage_reply (Stage *self, int code);

/* The first line of each fault, less the file's name. */
char *dup_headlines (const GError *error);

#define assert_stage(stage, expected)                                                              \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_assert_cmpstr ((stage)->trace->str, ==, expected);                                           \
    g_string_truncate ((stage)->trace, 0);                                                         \
  }                                                                                                \
  G_STMT_END

#define assert_faults(error, code, expected)                                                       \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *headlines = dup_headlines (error);                                            \
    g_assert_cmpstr (headlines, ==, expected);                                                     \
    g_assert_error (error, GAME_CHART_ERROR, code);                                                \
    g_clear_error (&error);                                                                        \
  }                                                                                                \
  G_STMT_END

#define assert_property(object, name, Type, expected)                                              \
  G_STMT_START                                                                                     \
  {                                                                                                \
    Type actual;                                                                                   \
    g_object_get (object, name, &actual, NULL);                                                    \
    g_assert_cmpfloat (actual, ==, expected);                                                      \
  }                                                                                                \
  G_STMT_END

#define assert_text(object, name, expected)                                                        \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *actual = NULL;                                                                \
    g_object_get (object, name, &actual, NULL);                                                    \
    g_assert_cmpstr (actual, ==, expected);                                                        \
  }                                                                                                \
  G_STMT_END
