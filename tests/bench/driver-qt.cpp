// Qt's QStateMachine. Events are signals, which a machine handles before the emission returns;
// postEvent would add a trip through the event loop.

extern "C"
{
#include "harness.h"
}

#include <clocale>
#include <vector>

#include <QCoreApplication>
#include <QSignalTransition>
#include <QState>
#include <QStateMachine>

class Machine : public QStateMachine
{
  Q_OBJECT

Q_SIGNALS:
  void next ();
  void lost ();
  void tick ();
};

namespace
{

class State : public QState
{
public:
  // The first child is the initial one.
  State (StateId id, QState *parent) : QState (parent), m_id (id)
  {
    if (parent->initialState () == nullptr)
      parent->setInitialState (this);
  }

  void
  runWithAncestors ()
  {
    if (parentState () != machine ())
      static_cast<State *> (parentState ())->runWithAncestors ();
    bench_run (m_id);
  }

protected:
  void
  onEntry (QEvent *) override
  {
    bench_enter (m_id);
  }
  void
  onExit (QEvent *) override
  {
    bench_exit (m_id);
  }

private:
  StateId m_id;
};

// Qt has no tick, and takes only the innermost transition that matches an event. So each innermost
// state has one without a target, which runs every level.
class TickTransition : public QSignalTransition
{
public:
  TickTransition (Machine *machine, State *source)
      : QSignalTransition (machine, &Machine::tick, source)
  {
  }

protected:
  void
  onTransition (QEvent *) override
  {
    static_cast<State *> (sourceState ())->runWithAncestors ();
  }
};

void
link_both_ways (Machine *machine, State *one, State *other)
{
  one->addTransition (machine, &Machine::next, other);
  other->addTransition (machine, &Machine::next, one);
}

void
build_toggle (Machine *machine)
{
  auto *a = new State (STATE_a, machine);
  auto *b = new State (STATE_b, machine);

  link_both_ways (machine, a, b);
}

// Entering and exiting a state connects and disconnects its transitions, so a chart gets those for
// the tick only if it will be ticked.
// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): a QObject belongs to its parent
template <bool ticked>
void
build_nested (Machine *machine)
{
  auto *outer_a = new State (STATE_outer_a, machine);
  auto *outer_b = new State (STATE_outer_b, machine);
  auto *a = new State (STATE_a, new State (STATE_inner_a, outer_a));
  auto *b = new State (STATE_b, new State (STATE_inner_b, outer_b));

  link_both_ways (machine, outer_a, outer_b);
  if (ticked)
    for (State *state : { a, b })
      new TickTransition (machine, state);
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

void
build_agent (Machine *machine)
{
  State *ring[RING_LENGTH] = { new State (STATE_a, machine), new State (STATE_b, machine),
                               new State (STATE_c, machine), new State (STATE_d, machine) };

  for (State *state : ring)
    new TickTransition (machine, state);
  ring[2]->addTransition (machine, &Machine::lost, ring[0]);
  ring[3]->addTransition (machine, &Machine::lost, ring[0]);
  for (int i = 0; i < RING_LENGTH; i++)
    ring[i]->addTransition (machine, &Machine::next, ring[(i + 1) % RING_LENGTH]);
}

// A machine enters its first state from the event loop.
void
start (Machine *machine)
{
  machine->start ();
  QCoreApplication::processEvents ();
}

void
time_signal (const BenchArgs *args, const char *name, void (*build) (Machine *),
             void (Machine::*signal) ())
{
  Machine machine;

  build (&machine);
  start (&machine);
  while (bench_next_batch (args))
    for (long i = 0; i < args->steps; i++)
      Q_EMIT (machine.*signal) ();
  bench_report_time (name, args->steps);
}

void
toggle (const BenchArgs *args)
{
  time_signal (args, "toggle", build_toggle, &Machine::next);
}

void
nested (const BenchArgs *args)
{
  time_signal (args, "nested", build_nested<false>, &Machine::next);
}

void
tick (const BenchArgs *args)
{
  time_signal (args, "tick", build_nested<true>, &Machine::tick);
}

void
crowd (const BenchArgs *args)
{
  const double heap = bench_heap ();
  std::vector<Machine> agents (args->size);
  long ticks = 0;

  for (long i = 0; i < args->size; i++)
    {
      build_agent (&agents[i]);
      start (&agents[i]);
      for (long n = bench_first_place (i); n > 0; n--)
        Q_EMIT agents[i].next ();
    }

  while (bench_next_batch (args))
    for (long step = 0; step < args->steps; step++)
      {
        for (long i = ticks++ % EVENT_STRIDE; i < args->size; i += EVENT_STRIDE)
          Q_EMIT agents[i].next ();
        for (auto &agent : agents)
          Q_EMIT agent.tick ();
      }
  bench_report_time ("crowd", args->steps * args->size);
  bench_report ("heap", (bench_heap () - heap) / static_cast<double> (args->size));
}

}

int
main (int argc, char **argv)
{
  // At full size, a round would take minutes and the crowd a gigabyte.
  static const BenchWorkload workloads[] = {
    { "toggle", toggle, { 200, 200, 1 } },
    { "nested", nested, { 200, 200, 1 } },
    { "tick", tick, { 200, 200, 1 } },
    { "crowd", crowd, { 1, 10, 10000 } },
    {},
  };
  QCoreApplication application (argc, argv);

  // The application adopts the user's locale, which may print a decimal comma.
  setlocale (LC_NUMERIC, "C");

  return bench_main (argc, argv, workloads);
}

#include "driver-qt.moc"
