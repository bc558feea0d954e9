#include "design.h"

#include "dice.h"

static guint last_id;

static gboolean
is_leaf (Sort sort)
{
  return sort < SORT_MACHINE;
}

static Sort
roll_parent_sort (void)
{
  return SORT_MACHINE + roll (N_SORTS - SORT_MACHINE);
}

/* No two are the same, or it could not be said which timeout is which. */
static double
roll_length (void)
{
  return 0.05 * roll (12) + 1e-6 * (++last_id % 10000);
}

static void
name_anew (Design *self)
{
  g_free (self->name);
  self->name = g_strdup_printf ("s%u", ++last_id);
}

static void
add_timeout (Design *self)
{
  Timeout timeout = { ++last_id };

  timeout.length = roll_length ();
  g_array_insert_val (self->timeouts, roll (self->timeouts->len + 1), timeout);
}

static Design *
design_new (Sort sort)
{
  Design *self = g_new0 (Design, 1);

  self->id = ++last_id;
  self->sort = sort;
  self->data = one_in (2) ? DATA_NONE : roll (sort == SORT_DELAY ? DATA_HOOKS : N_DATA_WAYS);
  self->length = 0.1 + roll_length ();
  self->timeouts = g_array_new (FALSE, FALSE, sizeof (Timeout));
  self->former_paths = g_ptr_array_new_with_free_func (g_free);
  self->children = g_ptr_array_new_with_free_func ((GDestroyNotify) design_free);
  name_anew (self);
  for (guint n = roll (4); n > 0; n--)
    add_timeout (self);

  return self;
}

void
design_free (Design *self)
{
  g_free (self->name);
  g_array_unref (self->timeouts);
  g_ptr_array_unref (self->former_paths);
  g_ptr_array_unref (self->children);
  g_free (self);
}

static void
insert (Design *parent, guint position, Design *child)
{
  child->parent = parent;
  g_ptr_array_insert (parent->children, (int) position, child);
}

static guint
get_position (Design *self)
{
  guint position;

  g_ptr_array_find (self->parent->children, self, &position);
  return position;
}

static Design *
take_out (Design *self)
{
  return g_ptr_array_steal_index (self->parent->children, get_position (self));
}

static Design *
grow (guint n_levels)
{
  Design *self =
      design_new (n_levels > 1 && !one_in (4) ? roll_parent_sort () : roll (SORT_MACHINE));

  for (guint n = is_leaf (self->sort) ? 0 : 1 + roll (4); n > 0; n--)
    insert (self, 0, grow (n_levels - 1));

  return self;
}

Design *
design_new_random (void)
{
  Design *root = design_new (roll_parent_sort ());

  for (guint n = 2 + roll (2); n > 0; n--)
    insert (root, 0, grow (3));

  return root;
}

static void
list_into (Design *self, GPtrArray *list)
{
  g_ptr_array_add (list, self);
  for (guint i = 0; i < self->children->len; i++)
    list_into (self->children->pdata[i], list);
}

GPtrArray *
design_list (Design *self)
{
  GPtrArray *list = g_ptr_array_new ();

  list_into (self, list);
  return list;
}

Design *
design_find (Design *self, guint id)
{
  Design *found = self->id == id ? self : NULL;

  for (guint i = 0; i < self->children->len && !found; i++)
    found = design_find (self->children->pdata[i], id);

  return found;
}

/* From @top, which holds it; or from the root, with a leading slash, for NULL. */
static char *
dup_path_from (Design *self, Design *top)
{
  g_autofree char *above =
      self->parent && self->parent != top ? dup_path_from (self->parent, top) : NULL;

  if (!self->parent)
    return g_strdup ("");

  return above ? g_strconcat (above, "/", self->name, NULL) : g_strdup (self->name);
}

char *
design_dup_path (Design *self)
{
  return self->parent ? dup_path_from (self, NULL) : g_strdup ("/");
}

static Design *
pick (Design *root)
{
  g_autoptr (GPtrArray) list = design_list (root);

  return list->pdata[roll (list->len)];
}

static Design *
copy (Design *old)
{
  Design *self = g_memdup2 (old, sizeof *old);

  self->name = g_strdup (old->name);
  self->timeouts = g_array_copy (old->timeouts);
  self->former_paths = g_ptr_array_new_with_free_func (g_free);
  self->children = g_ptr_array_new_with_free_func ((GDestroyNotify) design_free);
  for (guint i = 0; i < old->children->len; i++)
    insert (self, i, copy (old->children->pdata[i]));

  return self;
}

/* Edits */

static void
wrap (Design *self)
{
  Design *parent = self->parent;
  Design *wrapper = design_new (roll_parent_sort ());
  guint position = get_position (self);

  for (guint n = 1 + roll (parent->children->len - position); n > 0; n--)
    insert (wrapper, wrapper->children->len, take_out (parent->children->pdata[position]));
  insert (parent, position, wrapper);
}

static void
unwrap (Design *self)
{
  guint position = get_position (self);

  while (self->children->len > 0)
    insert (self->parent, position++, take_out (self->children->pdata[0]));
  design_free (take_out (self));
}

static void
split (Design *self)
{
  name_anew (self);
  insert (self->parent, get_position (self) + 1, grow (1));
}

static void
move (Design *self, Design *root)
{
  Design *parent = pick (root);

  if (!is_leaf (parent->sort) && !design_find (self, parent->id))
    {
      take_out (self);
      insert (parent, roll (parent->children->len + 1), self);
    }
}

static void
change_sort (Design *self)
{
  self->sort = roll (N_SORTS);
  if (self->sort == SORT_DELAY && self->data == DATA_HOOKS)
    self->sort = SORT_PLAIN;

  if (is_leaf (self->sort))
    g_ptr_array_set_size (self->children, 0);
  else if (self->children->len == 0)
    insert (self, 0, grow (2));
}

/* Those that have other lengths are known by their order, so one update does not change both. */
static void
edit_timeouts (Design *self)
{
  gboolean retimes = one_in (2);

  for (guint i = 0; i < self->timeouts->len && !self->timeouts_are_edited; i++)
    {
      Timeout timeout = g_array_index (self->timeouts, Timeout, i);

      if (retimes && one_in (2))
        timeout.length = roll_length ();
      g_array_remove_index (self->timeouts, i);
      g_array_insert_val (self->timeouts, retimes ? i : roll (i + 1), timeout);
    }

  if (!retimes && !self->timeouts_are_edited)
    add_timeout (self);
  self->timeouts_are_edited = TRUE;
}

static void
edit (Design *root)
{
  Design *self = pick (root);
  gboolean has_sibling = self->parent && self->parent->children->len > 1;
  guint choice = roll (10);

  if (choice == 0 && self->parent)
    name_anew (self);
  else if (choice == 1 && self->parent)
    wrap (self);
  else if (choice == 2 && self->parent && !is_leaf (self->sort))
    unwrap (self);
  else if (choice == 3 && self->parent)
    split (self);
  else if (choice == 4 && has_sibling)
    design_free (take_out (self));
  else if (choice == 5 && has_sibling)
    move (self, root);
  else if (choice == 6 && !is_leaf (self->sort))
    insert (self, roll (self->children->len + 1), grow (2));
  else if (choice == 7)
    change_sort (self);
  else
    edit_timeouts (self);
}

/* Former paths */

/* The path of @former as a person would write it, or else from the root. */
static void
declare (Design *self, Design *former, Design *old_root)
{
  Design *top = NULL;

  for (Design *above = self->parent; above && !top; above = above->parent)
    {
      top = design_find (old_root, above->id);
      if (top && (top == former || !design_find (top, former->id)))
        top = NULL;
    }

  g_ptr_array_add (self->former_paths, dup_path_from (former, one_in (4) ? NULL : top));
}

/* One that is gone has been merged into a sibling or, for want of one, into any state. */
static Design *
pick_heir (Design *root, Design *former, Design *old_root)
{
  Design *heir = design_find (root, pick (former->parent)->id);

  while (!heir)
    heir = design_find (root, pick (old_root)->id);

  return heir;
}

Design *
design_new_update (Design *old)
{
  g_autoptr (GPtrArray) formers = design_list (old);
  Design *root = copy (old);

  for (guint n = 1 + roll (one_in (2) ? 3 : 12); n > 0; n--)
    edit (root);

  for (guint i = 1; i < formers->len; i++)
    {
      Design *former = formers->pdata[i];
      Design *self = design_find (root, former->id);

      if (self &&
          (self->parent->id != former->parent->id || !g_str_equal (self->name, former->name)))
        declare (self, former, old);
    }

  /* Afterwards, since a state takes the first of its former paths. */
  for (guint i = 1; i < formers->len; i++)
    if (!design_find (root, ((Design *) formers->pdata[i])->id))
      declare (pick_heir (root, formers->pdata[i], old), formers->pdata[i], old);

  return root;
}
