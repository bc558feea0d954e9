/* From a file to running trees, in three steps:
 *
 *   a GameSource is the text, parsed;
 *   a GamePlan is a source in which every name has been looked up, for one class of owner;
 *   a GameInstance is one tree that has been built from a plan.
 *
 * A reload makes new plans, and changes each instance from its old plan to its new one. */

#pragma once

#include "game-chart.h"

#include "chart/game-source-private.h"
#include "tree/game-transition-private.h"

#define GAME_N_CHART_ROLES (GAME_CHART_ROLE_TYPE + 1)

typedef struct _GameInstance GameInstance;

/* A function or a class that has been given a name. */
typedef struct
{
  GameClosure closure;
  GType type;
} GameBinding;

/* What one GameUse stands for: a function, or else a property. Neither, if the property's object
 * is missing for now. */
typedef struct
{
  GameBinding *binding;
  GParamSpec *pspec;
  gboolean is_of_owner;
  GObject *object; /* weak; whose property it is otherwise */
  GValue value;    /* that it is set to, or compared with */
} GameMeaning;

/* A property that a name such as "entry.text" leads through. */
typedef struct
{
  GObject *object; /* weak */
  GParamSpec *pspec;
} GameFollowed;

typedef struct
{
  GameSource *source;
  GType *types;          /* by state */
  GameMeaning *meanings; /* by use */
  GPtrArray *followed;   /* GameFollowed. NULL unless a name has led to another object, */
} GamePlan;              /* in which case the plan is for one owner alone */

/* What the states and transitions of one source were in an earlier one: NULL for the new. */
typedef struct
{
  GameSource *before;
  GameSource *after;
  const GameStateInfo **states;
  const GameTransitionInfo **transitions;
  gboolean is_same_shape;
} GameMatch;

struct _GameInstance
{
  GameChart *chart;
  GList link; /* among the chart's instances */
  GamePlan *plan;
  GamePlan *next_plan;          /* while a callback keeps it waiting */
  GameNode *root;               /* NULL once that has been destroyed or freed */
  GameTransition **transitions; /* by number */

  GObject *owner; /* weak */
  gboolean has_stand_ins;
  gboolean is_applied;         /* its root is its owner */
  gboolean is_held;            /* its owner has a reference to its root */
  GMainContext *end_context;   /* where it is destroyed, after a collector has freed its owner */
  GSource *ending;             /* which does that */
  GClosure *follower;          /* hears of the plan's followed properties */
  const GameInstance *calling; /* an outer chart, of which its root is a state */
};

struct _GameChart
{
  GObject parent_instance;

  GFile *file;
  GFileMonitor *monitor;
  GameSource *source;
  GameMatch *match; /* of the last reload */
  gboolean collected_owners;
  GHashTable *bindings[GAME_N_CHART_ROLES];
  guint n_resolving; /* emissions of that signal */

  GMutex lock;          /* over these two, so that each thread may build its own trees */
  GHashTable *plans[2]; /* by the type of the owner: to build, and to apply */
  GQueue instances;
};

/* game-chart.c */
GObject *game_chart_find_object (GameChart *self, GObject *object, const char *name);
GameBinding *game_chart_resolve (GameChart *self, GObject *owner, const char *name,
                                 GameChartRole role);

/* game-chart-bind.c */
GameBinding *game_binding_new (GameClosure closure, GType type);
GameBinding *game_binding_ref (GameBinding *self);
void game_binding_unref (GameBinding *self);
GamePlan *game_chart_get_plan (GameChart *self, GameSource *source, GObject *owner,
                               gboolean is_applied, GError **error);

/* game-load.c */
GType game_sort_get_base_type (GameSort sort);
GameSource *game_load_text (const char *name, const char *text, gsize length, GError **error);
GameSource *game_load_file (const char *name, GFile *file, GError **error);
gboolean game_faults_to_error (GameFaults *faults, GameChartError code, GError **error);
void game_read_properties (const GameStateSource *written, GType type, gboolean is_whole_type,
                           GameMeaning *meanings, GameFaults *faults);

/* game-literal.c */
gboolean game_type_is_number (GType type);
gboolean game_read_value (const GameLiteral *literal, GParamSpec *pspec, GValue *value,
                          GameFaults *faults);
void game_guess_property (GameGuess *guess, GType type, gboolean with_library);
GParamSpec *game_find_own_property (GType type, const char *name);

/* game-link.c */
GamePlan *game_plan_new (GameChart *chart, GameSource *source, GObject *owner, gboolean is_applied,
                         GError **error);
GamePlan *game_plan_ref (GamePlan *self);
void game_plan_unref (GamePlan *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GamePlan, game_plan_unref)

/* game-calls.c. Each closure calls what the file has written, and keeps that alive. */
GameClosure game_close_over_hook (GameInstance *instance, GameNode *node,
                                  const GameStateInfo *state, GameList list);
GameClosure game_close_over_actions (GameInstance *instance, GameNode *source,
                                     const GameUse *actions);
GameClosure game_close_over_test (GameInstance *instance, GameNode *source, const GameTest *test,
                                  const GameLiteral *errors);
double game_read_time (const GameInstance *instance, GameNode *node, const GameUse *time);

/* game-chart-work.c */
#define GAME_TYPE_CHART_WORK (game_chart_work_get_type ())
G_DECLARE_FINAL_TYPE (GameChartWork, game_chart_work, GAME, CHART_WORK, GameAsyncState)
void game_chart_work_set_func (GameChartWork *self, GameClosure closure);

/* game-build.c. @nodes are those of the instance's plan, by number. */
GameNode *game_make_state (const GamePlan *plan, const GameStateInfo *state);
void game_equip_state (GameInstance *instance, GameNode *node, const GameStateInfo *state);
void game_strip_state (GameInstance *instance, GameNode *node, const GameStateInfo *state,
                       const GameStateSource *next);
GameNode *game_find_declarer (const GameTransitionInfo *info, GameNode **nodes);
GameTransition *game_make_transition (const GameTransitionInfo *info, GameNode **nodes);
void game_equip_transition (GameInstance *instance, const GameTransitionInfo *info,
                            const GameTransitionInfo *was, GameNode **nodes);
GameState *game_build (GameChart *chart, GamePlan *plan, GObject *owner, GameState *root,
                       GError **error);
gboolean game_check_name_is_free (GameNode *parent, const GameStateInfo *state, GameFaults *faults);

/* game-instance.c */
GameInstance *game_instance_new (GameChart *chart, GamePlan *plan, GameNode *root, GObject *owner);
GameInstance *game_instance_ref (GameInstance *self);
void game_instance_unref (GameInstance *self);
void game_instance_end (GameInstance *self);
void game_instance_let_owner_hold (GameInstance *self);
void game_instance_follow (GameInstance *self, const GamePlan *plan);
GameNode *game_instance_find (const GameInstance *self, const GameStateInfo *state);
void game_release_transitions (GameTransition **transitions, const GamePlan *plan);

/* NULL if it is gone, or missing for now. */
static inline GObject *
game_instance_get_object (const GameInstance *self, const GameMeaning *meaning)
{
  return meaning->is_of_owner ? self->owner : meaning->object;
}

/* game-compare.c */
GameMatch *game_chart_ref_match (GameChart *self, GameSource *before, GameSource *after);
void game_match_unref (GameMatch *self);
const GameMeaning *game_plan_find_property (const GamePlan *self, const GameStateInfo *state,
                                            GParamSpec *pspec);
gboolean game_meaning_has_same_value (const GameMeaning *self, const GameMeaning *other);
gboolean game_plan_keeps_state (const GamePlan *self, const GameStateInfo *state,
                                const GamePlan *old, const GameStateInfo *was);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameMatch, game_match_unref)

/* game-reload.c */
gboolean game_reload (GameChart *chart, GameSource *source, GError **error);
void game_instance_relink (GameInstance *self);

/* game-reshape.c */
void game_instance_change (GameInstance *instance, GamePlan *plan);

/* game-stand-ins.c */
gboolean game_is_stand_in (GObject *owner);
void game_equip_stand_in (GameNode *node, const GameStateInfo *state);
void game_plan_fill_with_stand_ins (GamePlan *self, GameFaults *faults);
