/* The environment variable GAMEFLOW_RECORD. recording-format.md, beside this file, describes the format. */

#pragma once

#include "tree/game-node-private.h"

/* game-record-file.c: the one file that all the trees of a process share, from any thread. */

/* When, in a tree, something happens. */
typedef struct
{
  guint tree; /* the id of its root */
  guint64 tick;
  gint64 clock; /* microseconds */
} GameRecordMoment;

/* The first call opens the file, if the variable names one. */
gboolean game_record_file_is_open (void);
/* For the tools: records the trees that start from now on to @path, whatever the variable says. No
 * tree may be running. */
void game_record_file_begin (const char *path);
/* Sinks @record. @moment is NULL for one that is no step. */
void game_record_file_write (const GameRecordMoment *moment, GVariant *record);
/* Hands what has been written to the system, where it outlives a crash. */
void game_record_file_flush (const GameRecordMoment *moment);

/* game-record-design.c: the records that define states and transitions. */

/* 0 for a state or a transition that has not been defined. */
guint game_record_get_id (gpointer object);
/* A new id, unless @id is given. Returns the one that @object now has. */
guint game_record_set_id (gpointer object, guint id);
/* Floating. It is made valid and is cut short if need be. @text may be NULL. */
GVariant *game_record_new_text (const char *text);
/* A payload or a value; of a large one, only the beginning. */
char *game_record_dup_printed (GVariant *value);
/* Floating. Any may be NULL. */
GVariant *game_record_new_traits (const char *first, const char *second, const char *third);

void game_record_define_state (GameNode *node);
void game_record_define_transition (GameTransition *transition);
/* @node has its id. All that is inside it gets new ones. */
void game_record_define_subtree (GameNode *node);

/* game-record-values.c: kept properties. */

/* Writes those of @node that have changed, which calls their getters. From then on @on_notify is
 * called with the state whenever one notifies. */
void game_record_write_values (GameNode *node, const GameRecordMoment *moment, GCallback on_notify);
/* So that all count as changed. */
void game_record_forget_values (GameNode *node);

/* game-recorder.c */

/* Records a root that is about to start, if the variable asks for that. */
void game_record_start (GameState *root);
