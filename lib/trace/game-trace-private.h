/* What the files of this folder share. */

#pragma once

#include "analysis/game-captions-private.h"
#include "game-describe-private.h"
#include "game-problem.h"

/* game-problem.c */

GameProblem *game_problem_new (GameProblemKind kind, GameState *state, const char *message);

/* game-payload.c */

/* "hit (3, 'fire')": the event, and the beginning of its payload if it has one. */
char *game_event_dup_summary (const char *event, GVariant *data);

/* game-spelling.c: finding the event that a misspelt name may have meant. */

typedef struct _GameSpelling GameSpelling;

/* Its owner watches the tree, and passes every edit on. */
GameSpelling *game_spelling_new (GameNode *root);
void game_spelling_free (GameSpelling *self);
void game_spelling_note_edit (GameSpelling *self, GameEditKind kind, GameNode *node,
                              GameTransition *transition);

/* An event that a transition in the tree names, and that is near to @given. NULL if there is none,
 * or if one names @given itself. */
const char *game_spelling_suggest (GameSpelling *self, const char *given);

/* Whether anything in the tree could ever take @event: a transition, or a `handle_event`. */
gboolean game_spelling_knows (GameSpelling *self, const char *event);

/* game-tracer.c */

/* Its detail or its error's message; both for a retry. NULL if it has neither. */
char *game_step_dup_cause (const GameStep *step);

/* game-debug.c: the environment variable GAMEFLOW_DEBUG. */

/* Does what the variable now asks for, to a root that is about to start. */
void game_debug_apply (GameState *root);
