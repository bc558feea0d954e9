#include "design.h"

#include "dice.h"

const char *const design_events[] = { "x", "y", "x.y", "an-event-with-a-long-name" };
const double design_durations[] = { 0, 0.025, 0.05, 0.05, 0.1, 0.1, 0.3 };

static gboolean
is_machine (const Design *self, int box)
{
  return self->boxes[box].sort >= SORT_MACHINE;
}

static gboolean
holds (const Design *self, int outer, int inner)
{
  while (inner != NONE && inner != outer)
    inner = self->boxes[inner].parent;

  return inner == outer;
}

static int
pick_box (const Design *self)
{
  int box;

  do
    box = (int) roll (self->n_boxes);
  while (self->boxes[box].is_gone);

  return box;
}

static int
add_box (Design *self, int parent, Sort sort)
{
  Box *box = &self->boxes[self->n_boxes];

  *box = (Box){ sort, parent };
  g_snprintf (box->name, sizeof box->name, "s%d", self->n_boxes);
  box->is_terminal = parent != NONE && one_in (8);
  box->handles_events = sort != SORT_DELAY && one_in (5);
  box->loops = sort == SORT_SEQUENCE && one_in (2);
  box->history = sort >= SORT_MACHINE && one_in (3) ? 1 + roll (2) : GAME_HISTORY_NONE;
  box->seconds = PICK (design_durations);

  return self->n_boxes++;
}

static void
grow (Design *self)
{
  int parent = pick_box (self);

  if (!is_machine (self, parent))
    parent = self->boxes[parent].parent;
  if (one_in (3))
    parent = add_box (self, parent, one_in (2) ? SORT_MACHINE : SORT_SEQUENCE);

  add_box (self, parent, one_in (3) ? SORT_DELAY : SORT_PLAIN);
}

gboolean
design_has_a_latch (const Design *self)
{
  for (const Arrow *arrow = self->arrows; arrow < self->arrows + self->n_arrows; arrow++)
    if (arrow->trigger == GAME_TRIGGER_WHEN && arrow->to == NONE)
      return TRUE;

  return FALSE;
}

static void
roll_effect (const Design *self, Arrow *arrow)
{
  static const GameTransitionKind kinds[] = {
    GAME_TRANSITION_KIND_GO,   GAME_TRANSITION_KIND_GO,       GAME_TRANSITION_KIND_GO,
    GAME_TRANSITION_KIND_GO,   GAME_TRANSITION_KIND_REENTER,  GAME_TRANSITION_KIND_PUSH,
    GAME_TRANSITION_KIND_PUSH, GAME_TRANSITION_KIND_COMPLETE, GAME_TRANSITION_KIND_POP,
  };
  gboolean is_from_machine = is_machine (self, arrow->from);

  arrow->kind = PICK (kinds);
  arrow->to = pick_box (self);

  if (arrow->kind == GAME_TRANSITION_KIND_COMPLETE && arrow->trigger == GAME_TRIGGER_COMPLETE)
    arrow->kind = GAME_TRANSITION_KIND_GO;
  if (arrow->trigger == GAME_TRIGGER_EVENT && one_in (12))
    arrow->kind = GAME_TRANSITION_KIND_REFUSE;

  if (arrow->trigger == GAME_TRIGGER_COMPLETE && is_from_machine)
    arrow->kind = GAME_TRANSITION_KIND_GO;
  else if (arrow->kind > GAME_TRANSITION_KIND_PUSH || one_in (5))
    arrow->to = NONE;

  if (arrow->to == 0)
    arrow->to = 1;
  if (arrow->to == NONE && arrow->kind <= GAME_TRANSITION_KIND_PUSH)
    arrow->kind = GAME_TRANSITION_KIND_GO;
}

static void
add_arrow (Design *self, int from)
{
  static const GameTrigger triggers[] = {
    GAME_TRIGGER_EVENT,   GAME_TRIGGER_EVENT,     GAME_TRIGGER_EVENT,    GAME_TRIGGER_TIMEOUT,
    GAME_TRIGGER_TIMEOUT, GAME_TRIGGER_CONDITION, GAME_TRIGGER_COMPLETE, GAME_TRIGGER_WHEN,
  };
  Arrow *arrow = &self->arrows[self->n_arrows++];

  *arrow = (Arrow){ from, .trigger = PICK (triggers) };
  if (from == 0 && arrow->trigger == GAME_TRIGGER_COMPLETE)
    arrow->trigger = GAME_TRIGGER_EVENT;

  roll_effect (self, arrow);
  arrow->is_from_any =
      from == 0 || (is_machine (self, from) && arrow->to != from && holds (self, from, arrow->to) &&
                    arrow->trigger != GAME_TRIGGER_COMPLETE);
  arrow->event = one_in (6) ? "x.*" : PICK (design_events);
  arrow->seconds = PICK (design_durations);
  arrow->repeats = arrow->trigger == GAME_TRIGGER_TIMEOUT && arrow->seconds > 0 &&
                   arrow->to == NONE && arrow->kind == GAME_TRANSITION_KIND_GO && one_in (2);
  arrow->has_guard = arrow->trigger != GAME_TRIGGER_WHEN && one_in (3);

  /* A cycle must meet a callback, to be seen. */
  arrow->has_action = one_in (2) || arrow->trigger == GAME_TRIGGER_WHEN ||
                      (arrow->to == NONE && arrow->kind == GAME_TRANSITION_KIND_GO);
}

Design
design_roll (void)
{
  Design self = { .salt = roll (G_MAXINT) };
  int n_boxes = 2 + (int) roll (MAX_STATES - 5);

  self.is_for_one_agent = self.salt % 6 == 0;
  add_box (&self, NONE, one_in (2) ? SORT_MACHINE : SORT_SEQUENCE);
  add_box (&self, 0, SORT_PLAIN);
  while (self.n_boxes < n_boxes)
    grow (&self);

  for (guint n = roll (MAX_ARROWS - 4); n > 0; n--)
    add_arrow (&self, pick_box (&self));

  return self;
}

/* The first child of each machine stays, so that none becomes empty. */
static void
remove_box (Design *self, int box)
{
  if (box == 0 || self->boxes[box].parent == box - 1)
    return;

  for (int i = box; i < self->n_boxes; i++)
    self->boxes[i].is_gone |= holds (self, box, i);
  for (Arrow *arrow = self->arrows; arrow < self->arrows + self->n_arrows; arrow++)
    arrow->is_gone |= holds (self, box, arrow->from) || holds (self, box, arrow->to);
}

void
design_edit (Design *self)
{
  int box = pick_box (self);
  Arrow *arrow = &self->arrows[roll (MAX (self->n_arrows, 1))];

  for (int i = 0; i < self->n_boxes; i++)
    self->boxes[i].former_name[0] = '\0';

  switch (roll (7))
    {
    case 0:
    case 1:
      remove_box (self, box);
      break;
    case 2:
      if (self->n_boxes + 2 <= MAX_STATES)
        grow (self);
      break;
    case 3:
      if (box > 0)
        {
          g_strlcpy (self->boxes[box].former_name, self->boxes[box].name,
                     sizeof self->boxes[box].former_name);
          self->boxes[box].name[0] ^= 's' ^ 'r';
        }
      break;
    case 4:
      /* A machine that gains its first timeout has had no clock in a crowd. */
      if (self->n_arrows < MAX_ARROWS && !is_machine (self, box))
        add_arrow (self, box);
      break;
    case 5:
      arrow->is_gone = TRUE;
      break;
    default:
      arrow->seconds = self->boxes[box].seconds = 0.025 * (1 + roll (12));
    }
}

char *
design_dup_path (const Design *self, int box)
{
  GString *path = g_string_new (self->boxes[box].name);

  while ((box = self->boxes[box].parent) > 0)
    g_string_prepend (g_string_prepend_c (path, '/'), self->boxes[box].name);

  return g_string_free (path, FALSE);
}

static void
print_trigger (GString *out, const Arrow *arrow, int index)
{
  if (arrow->trigger == GAME_TRIGGER_EVENT)
    g_string_append_printf (out, "on %s", arrow->event);
  else if (arrow->trigger == GAME_TRIGGER_TIMEOUT)
    g_string_append_printf (out, "%s %.0fms", arrow->repeats ? "every" : "after",
                            arrow->seconds * 1000);
  else if (arrow->trigger == GAME_TRIGGER_CONDITION)
    g_string_append_printf (out, "poll condition%d", index);
  else if (arrow->trigger == GAME_TRIGGER_WHEN)
    g_string_append_printf (out, "when level == %d", 1 + index % 3);
  else
    g_string_append (out, "done");
}

static void
print_arrow (const Design *self, GString *out, int index)
{
  static const char *const effects[] = {
    [GAME_TRANSITION_KIND_GO] = "",
    [GAME_TRANSITION_KIND_REENTER] = "reenter ",
    [GAME_TRANSITION_KIND_PUSH] = "push ",
    [GAME_TRANSITION_KIND_POP] = "pop",
    [GAME_TRANSITION_KIND_COMPLETE] = "complete",
    [GAME_TRANSITION_KIND_REFUSE] = "refuse",
  };
  const Arrow *arrow = &self->arrows[index];
  g_autofree char *target = arrow->to == NONE ? NULL : design_dup_path (self, arrow->to);

  print_trigger (out, arrow, index);
  if (arrow->has_guard)
    g_string_append_printf (out, " if guard%d", index);
  if (target || arrow->kind != GAME_TRANSITION_KIND_GO)
    g_string_append_printf (out, " -> %s%s%s", effects[arrow->kind], target ? "/" : "",
                            target ? target : "");
  if (arrow->has_action)
    g_string_append_printf (out, " => action%d", index);
  g_string_append (out, ";\n");
}

static void
print_box (const Design *self, GString *out, int index)
{
  static const char *const sorts[] = { "", "Delay ", "Machine ", "Sequence " };
  const Box *box = &self->boxes[index];

  g_string_append_printf (out, "%s%s {\n", sorts[box->sort], box->name);
  g_string_append (out, "enter => enter; exit => leave; run => run; draw => draw;\n"
                        "suspend => suspend; resume => resume;\n");
  if (box->former_name[0])
    g_string_append_printf (out, "former-path: \"%s\";\n", box->former_name);

  /* A reload makes a tree's timeouts younger than its waits, which would decide a tie. */
  if (box->sort == SORT_DELAY)
    g_string_append_printf (out, "duration: %.0f.2ms;\n", box->seconds * 1000);
  if (box->history)
    g_string_append_printf (out, "history: %s;\n",
                            box->history == GAME_HISTORY_DEEP ? "deep" : "shallow");
  g_string_append_printf (out, "%s%s", box->is_terminal ? "terminal: true;\n" : "",
                          box->loops ? "loop: true;\n" : "");

  for (int i = 0; i < self->n_arrows; i++)
    if (self->arrows[i].from == index && !self->arrows[i].is_gone)
      print_arrow (self, out, i);
  for (int i = index + 1; i < self->n_boxes; i++)
    if (self->boxes[i].parent == index && !self->boxes[i].is_gone)
      print_box (self, out, i);

  g_string_append (out, "}\n");
}

char *
design_print (const Design *self)
{
  GString *out = g_string_new (NULL);

  print_box (self, out, 0);

  return g_string_free (out, FALSE);
}
