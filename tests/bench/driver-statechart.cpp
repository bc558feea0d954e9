// Boost.Statechart, set up for speed: simple_state, its own RTTI, events that are made once, and
// no assertions. With POOLED, states come from a pool without a lock in place of operator new.

extern "C"
{
#include "harness.h"
}

#include <memory>
#include <type_traits>
#include <vector>

#include <boost/mpl/list.hpp>
#include <boost/pool/pool_alloc.hpp>
#include <boost/statechart/custom_reaction.hpp>
#include <boost/statechart/event.hpp>
#include <boost/statechart/simple_state.hpp>
#include <boost/statechart/state_machine.hpp>
#include <boost/statechart/transition.hpp>

// Named, because clang refuses the library's undefined functions over types of internal linkage.
namespace bench
{

namespace sc = boost::statechart;
using boost::mpl::list;

#ifdef POOLED
using Allocator = boost::fast_pool_allocator<sc::none, boost::default_user_allocator_new_delete,
                                             boost::details::pool::null_mutex>;
#else
using Allocator = std::allocator<sc::none>;
#endif

struct Next : sc::event<Next>
{
};
struct Lost : sc::event<Lost>
{
};
struct Tick : sc::event<Tick>
{
  double delta = TICK_SECONDS;
};

using OnTick = sc::custom_reaction<Tick>;

// A state is constructed on entry and destroyed on exit. A tick is an event, which the innermost
// state gets first and passes outwards.
template <StateId id, class Self, class Parent, class Initial = list<>>
struct State : sc::simple_state<Self, Parent, Initial>
{
  State () { bench_enter (id); }
  ~State () { bench_exit (id); }

  sc::result
  react (const Tick &)
  {
    bench_run (id);
    if constexpr (std::is_same_v<Parent, typename Parent::outermost_context_type>)
      return this->discard_event ();
    else
      return this->forward_event ();
  }
};

namespace toggle_chart
{
struct A;
struct B;
struct Machine : sc::state_machine<Machine, A, Allocator>
{
};
struct A : State<STATE_a, A, Machine>
{
  using reactions = sc::transition<Next, B>;
};
struct B : State<STATE_b, B, Machine>
{
  using reactions = sc::transition<Next, A>;
};
}

namespace nested_chart
{
struct OuterA;
struct InnerA;
struct A;
struct OuterB;
struct InnerB;
struct B;
struct Machine : sc::state_machine<Machine, OuterA, Allocator>
{
};
struct OuterA : State<STATE_outer_a, OuterA, Machine, InnerA>
{
  using reactions = list<OnTick, sc::transition<Next, OuterB>>;
};
struct InnerA : State<STATE_inner_a, InnerA, OuterA, A>
{
  using reactions = OnTick;
};
struct A : State<STATE_a, A, InnerA>
{
  using reactions = OnTick;
};
struct OuterB : State<STATE_outer_b, OuterB, Machine, InnerB>
{
  using reactions = list<OnTick, sc::transition<Next, OuterA>>;
};
struct InnerB : State<STATE_inner_b, InnerB, OuterB, B>
{
  using reactions = OnTick;
};
struct B : State<STATE_b, B, InnerB>
{
  using reactions = OnTick;
};
}

namespace agent_chart
{
struct A;
struct B;
struct C;
struct D;
struct Machine : sc::state_machine<Machine, A, Allocator>
{
};
struct A : State<STATE_a, A, Machine>
{
  using reactions = list<OnTick, sc::transition<Next, B>>;
};
struct B : State<STATE_b, B, Machine>
{
  using reactions = list<OnTick, sc::transition<Next, C>>;
};
struct C : State<STATE_c, C, Machine>
{
  using reactions = list<OnTick, sc::transition<Lost, A>, sc::transition<Next, D>>;
};
struct D : State<STATE_d, D, Machine>
{
  using reactions = list<OnTick, sc::transition<Lost, A>, sc::transition<Next, A>>;
};
}

template <class Machine, class Event>
void
time_events (const BenchArgs *args, const char *name)
{
  Machine machine;
  const Event event;

  machine.initiate ();
  while (bench_next_batch (args))
    for (long i = 0; i < args->steps; i++)
      machine.process_event (event);
  bench_report_time (name, args->steps);
}

void
toggle (const BenchArgs *args)
{
  time_events<toggle_chart::Machine, Next> (args, "toggle");
}

void
nested (const BenchArgs *args)
{
  time_events<nested_chart::Machine, Next> (args, "nested");
}

void
tick (const BenchArgs *args)
{
  time_events<nested_chart::Machine, Tick> (args, "tick");
}

void
crowd (const BenchArgs *args)
{
  const double heap = bench_heap ();
  std::vector<agent_chart::Machine> agents (args->size);
  const Next next;
  const Tick one_tick;
  long ticks = 0;

  for (long i = 0; i < args->size; i++)
    {
      agents[i].initiate ();
      for (long n = bench_first_place (i); n > 0; n--)
        agents[i].process_event (next);
    }

  while (bench_next_batch (args))
    for (long step = 0; step < args->steps; step++)
      {
        for (long i = ticks++ % EVENT_STRIDE; i < args->size; i += EVENT_STRIDE)
          agents[i].process_event (next);
        for (auto &agent : agents)
          agent.process_event (one_tick);
      }
  bench_report_time ("crowd", args->steps * args->size);
  bench_report ("heap", (bench_heap () - heap) / static_cast<double> (args->size));
}

}

int
main (int argc, char **argv)
{
  return bench_compare (argc, argv, bench::toggle, bench::nested, bench::tick, bench::crowd);
}
