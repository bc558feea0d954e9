/* What a program tells of a state for the sake of its saves. Only a state with extras has any. */

#pragma once

#include "tree/game-node-private.h"

/* game-former.c */

/* Strings, in the order in which they were added; or NULL. */
const GPtrArray *game_node_get_former_paths (GameNode *self);
void game_node_forget_former_path (GameNode *self, const char *path);

/* game-kept.c */

/* A save knows it by the name of the property, which is unique in its state. */
typedef struct
{
  GWeakRef object;
  GParamSpec *pspec;
} GameKept;

/* Of GameKept, oldest first; or NULL. Their objects may be gone. */
const GPtrArray *game_node_get_kept (GameNode *self);
GameKept *game_node_find_kept (GameNode *self, const char *property);
void game_node_unkeep_property (GameNode *self, const char *property);

gboolean game_kept_can_hold (GType type);

/* For a value of a property that can be kept. The first gives a floating value. The second returns
 * whether the property can hold @packed, and initializes @value in any case. */
GVariant *game_kept_pack (const GValue *value);
gboolean game_kept_unpack (GParamSpec *pspec, GVariant *packed, GValue *value);
