/* Random charts, which can be printed as text, built by calls, and edited. */

#pragma once

#include "stage.h"

typedef struct _Model Model;

Model *model_new (void);
void model_free (Model *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Model, model_free)

char *model_print (Model *self);

/* Its functions write to @trace, as a stage's do. */
GameState *model_build (Model *self, GObject *owner, GString *trace);

/* Makes a few edits. A state that is renamed or moved gets its former path. */
void model_edit (Model *self);

/* Fills two tables of paths, from before the last edit to after it: the states whose objects remain,
 * and those of them that stand where they did, inside states that do. */
void model_list_remaining (Model *self, GHashTable *remaining, GHashTable *undisturbed);
