#include "sketch.h"

typedef struct
{
  const char *name;
  const char *tree;
  const char *statements;
  const char *problems;
} Case;

#define NO_WAY_TO_THE_END "start>end; start>x on=f; x>y; y>x; terminal end"
#define OPENING                                                                                    \
  "async init power; async init firmware; async cleanup release; async cleanup off; delay root backoff 1; init>- after=5 fail; init>cleanup error; cleanup>- on=cancel; backoff>init done"
#define SERVICE "async root w; a>w; w>a done"
#define RETRY "start>try; try>wait error; wait>try; try>x; x>y; y>x"
#define TWO_LOOPS "a>b; b>a; b>c on=f; c>d; d>c"

/* clang-format off */
static const Case cases[] = {
  { "fine/lone-state", "a", "", "" },
  { "fine/only-child", "{a}", "", "" },
  { "fine/group", "[a, b, g[]]", "", "" },
  { "fine/guard", "{idle, shoot, ragdoll}", "idle>shoot; shoot>idle done; *>ragdoll on=f; terminal ragdoll", "" },
  { "fine/engine", "(a, b, s<c, d>)", "", "" },

  { "unreachable/no-way-in", "{a, b, c}", "a>b; b>a; c>a", "unreachable /c" },
  { "unreachable/only-from-each-other", "{a, b, c}", "terminal a; b>c; c>b", "unreachable /b, unreachable /c" },
  { "unreachable/and-dead-end", "{a, b}", "terminal a", "unreachable /b, dead-end /b" },
  { "unreachable/outermost-only", "{a, s<b, g[c, d]>}", "terminal a; s>a", "unreachable /s" },
  { "unreachable/before-initial", "{a, b}", "initial b; a>b; terminal b", "unreachable /a" },
  { "unreachable/before-initial-in-sequence", "<a, b, c>", "initial b", "unreachable /a" },
  { "unreachable/loop-comes-round", "<a, b, c>", "initial b; loop root", "" },
  { "unreachable/step-never-made", "<a, b, c>", "a>c done", "unreachable /b" },
  { "unreachable/step-after-refusal", "<a, b, c>", "a>c done guarded", "" },
  { "unreachable/step-beside-event", "<a, b, c>", "a>c", "" },
  { "unreachable/every-trigger-leads", "{a, b, c, d, e}", "a>b after=1; b>c when; c>d done; d>e code; e>a", "" },
  { "unreachable/initial-passed-by", "{a, m<b, c>}", "a>m/c; m>a", "unreachable /m/b" },
  { "unreachable/initial-on-restart", "{a, m<b, c>}", "a>m/c; m>a; m/c>m on=f", "" },
  { "unreachable/initial-through-history", "{a, m{n<b, c>}}", "a>m/n/c; m>a; a>m on=f; history m", "" },
  { "unreachable/regions-beside-target", "{a, g[m<b, c>, n<d, e>]}", "a>g/m/c; g>a", "unreachable /g/m/b" },
  { "unreachable/regions-entered-both-ways", "{a, g[m<b, c>, n<d, e>]}", "a>g/m/c; a>g/n/e on=f; g>a", "" },
  { "unreachable/pop-ignores-target", "{a, b}", "a>b pop; terminal b", "no-effect /a, unreachable /b" },

  { "dead-end/last-state", "{a, b}", "a>b", "dead-end /b" },
  { "dead-end/terminal", "{a, b}", "a>b; terminal b", "" },
  { "dead-end/self-transition", "{a, b}", "a>b; b>b; b>b on=f reenter", "dead-end /b" },
  { "dead-end/action-only", "{a, b}", "a>b; b>-", "dead-end /b" },
  { "dead-end/declared", "{a, b}", "a>b; b>a code", "" },
  { "dead-end/declared-without-target", "{a, b}", "a>b; b>- code", "" },
  { "dead-end/pushed", "{game, menu}", "game>menu push", "" },
  { "dead-end/pushed-from-any", "{game, menu}", "*>menu push", "" },
  { "dead-end/pops", "{a, b}", "a>b code; b>- pop", "" },
  { "dead-end/any-pop-without-push", "{a, b}", "a>b; *>- pop", "no-effect /, dead-end /b" },
  { "dead-end/completes", "{a, b}", "a>b; b>- complete", "" },
  { "dead-end/any-completes", "{a, b}", "a>b; *>- complete", "" },
  { "dead-end/child-completes-it", "{a, m{b}}", "a>m; m: b>- complete", "" },
  { "dead-end/child-completes-and-moves-on", "{a, m<b, c>}", "a>m; m: b>- complete", "dead-end /m" },
  { "dead-end/completes-into-itself", "{a, b}", "a>b; b>- complete; b>b done", "dead-end /b" },
  { "dead-end/from-any", "{a, b}", "a>b; *>a", "" },
  { "dead-end/from-any-to-itself", "{a, b}", "*>b; *>b on=f", "dead-end /b" },
  { "dead-end/from-any-to-each", "{a, b}", "*>a; *>b on=f", "" },
  { "dead-end/from-any-to-terminal", "{a, b, c}", "a>b; *>c; terminal c", "dead-end /b" },
  { "dead-end/from-any-into-terminal", "{a, b, m{c}}", "a>b; *>m/c; terminal m", "dead-end /b" },
  { "dead-end/machine-completes", "{a, b, c}", "a>b; *>c done; terminal c", "" },
  { "dead-end/ancestor-leaves", "{m{a, b}, c}", "m: a>b; m>c; c>m", "dead-end /m/b" },
  { "dead-end/outer-from-any-leaves", "{m{a, b}, c}", "m: a>b; *>c; c>m", "dead-end /m/b" },
  { "dead-end/outer-from-any-moves-within", "{m{a, b}}", "*>m/a; *>m/b on=f", "" },
  { "dead-end/across-levels", "{m{a, b}, c}", "m: a>b; m/b>c; terminal c", "" },
  { "dead-end/from-descendant-of-group", "{g[m{a}, b], c}", "g/m/a>c; terminal c", "" },
  { "dead-end/inner-moves-only", "{a, m{b, c}}", "a>m; m: b>c; m: c>b", "dead-end /m" },
  { "dead-end/restarts-ancestor", "{m{a, b}}", "m: a>b; m/b>m", "" },
  { "dead-end/moved-by-other-region", "{g[a, m{b, c}]}", "g/a>g/m/c; terminal c", "" },
  { "dead-end/moves-other-region", "{g[m{a, b}, n{c}]}", "m: a>b; g/m/b>g/n/c", "dead-end /g/m/b" },
  { "dead-end/reenters-other-region", "{g[m{a, b}, n{c}]}", "m: a>b; g/m/b>g/n/c reenter", "" },

  { "one-chance/only-way", "{a, b}", "a>b; b>a after=1 guarded", "dead-end /b" },
  { "one-chance/unguarded", "{a, b}", "a>b; b>a after=1", "" },
  { "one-chance/other-triggers-come-again", "{a, b}", "a>b guarded; b>a when guarded", "" },
  { "one-chance/beside-an-event", "{a, b}", "a>b; b>a after=1 guarded; b>a", "" },
  { "one-chance/either-or", "{a, b, c}", "a>b; b>a after=1 guarded; b>c after=1 guarded; c>a", "" },
  { "one-chance/beside-an-action", "{a, b}", "a>b; b>a after=1 guarded; b>- after=1 guarded", "dead-end /b" },
  { "one-chance/entered-from-any", "{a, b}", "*>b; b>a after=1 guarded", "dead-end /b" },
  { "one-chance/beside-death", "{a, b, z}", "a>b; b>a after=1 guarded; *>z on=f; terminal z", "dead-end /b" },
  { "one-chance/beside-from-any", "{a, b}", "a>b; b>a after=1 guarded; *>a on=f", "" },
  { "one-chance/restarts", "{a, b}", "a>b; b>a after=1 guarded; b>b after=1", "" },
  { "one-chance/reentered-from-any", "{a, b}", "*>b reenter; b>a after=1 guarded", "" },
  { "one-chance/restarted-from-inside", "{a, m{b}}", "a>m; m>a after=1 guarded; m/b>m", "" },
  { "one-chance/only-child-restarts", "{a, m{b}}", "a>m; m>a after=1 guarded; m: *>b reenter", "dead-end /m" },
  { "one-chance/completes", "{a, b}", "a>b; b>- after=1 guarded complete", "dead-end /b" },
  { "one-chance/completes-otherwise", "{a, b}", "a>b; b>- after=1 guarded complete; b>- complete", "" },
  { "one-chance/of-the-machine", "{a, b}", "a>b; *>a after=1 guarded", "dead-end /b" },
  { "one-chance/of-a-machine-that-restarts", "{m{a, b}}", "m: a>b; m: *>a after=1 guarded; m>m", "" },
  { "one-chance/of-the-machine-leads-here", "{a, b}", "*>a; *>b after=1 guarded", "dead-end /a" },
  { "one-chance/across-levels", "{m{a, b}, c}", "m: a>b; m/b>c after=1 guarded; c>m", "dead-end /m/b" },
  { "one-chance/inner-state-comes-round", "{m{a, b}, c}", "m: a>b; m: b>a; m/b>c after=1 guarded; c>m", "" },
  { "one-chance/in-sequence", "<a, b>", "b>a after=1 guarded", "" },
  { "one-chance/terminal", "{a, b}", "a>b; b>a after=1 guarded; terminal b", "" },

  { "delay/completes", "{a}", "delay root d 1; a>d", "" },
  { "delay/completes-its-sequence", "{a, s<b>}", "delay s d 1; a>s", "" },
  { "delay/completes-into-itself", "{a}", "delay root d 1; a>d; d>d done", "dead-end /d" },
  { "delay/acts-and-completes-its-group", "{a, g[]}", "delay g d 1; a>g; g/d>- done", "" },
  { "delay/restarts-in-its-group", "{a, g[]}", "delay g d 1; a>g; g/d>g/d done", "dead-end /g" },
  { "delay/acts-and-holds-its-machine", "{a, m{}}", "delay m d 1; a>m; m/d>- done", "dead-end /m" },
  { "delay/beside-a-guarded-timeout", "{a}", "delay root d 2; a>d; d>a after=1 guarded", "" },
  { "delay/in-a-trap", "{start, end, x}", "delay root y 1; start>end; start>x on=f; x>y; y>x done; terminal end", "trap /x" },

  { "error/leads-there-and-away", "{a, b}", "a>b error; b>a error", "" },
  { "error/is-no-end-to-miss", "{start, end, x, y}", "start>end error; start>x; x>y; y>x; terminal end", "" },
  { "error/retry-is-a-lead-in", "{start, try, wait, x, y}", RETRY, "" },
  { "error/retry-gives-up", "{start, try, wait, x, y, end}", RETRY "; wait>end on=f; terminal end", "" },
  { "error/retry-beside-an-end", "{start, try, wait, x, y, end}", RETRY "; try>end on=f; terminal end", "trap /x" },
  { "error/retry-beside-a-loop", "{start, try, wait, x, y}", RETRY "; try>start on=f", "trap /x" },
  { "error/leads-into-a-trap", "{a, b, x, y}", "a>b; b>a; b>x error; x>y; y>x", "trap /x" },
  { "error/absorbed", "{a, b}", "a>b; b>- error", "dead-end /b" },
  { "error/first-wins", "<a, b, c>", "a>b error; a>c error", "shadowed /a" },
  { "error/guards-choose", "<a, b, c>", "a>b error guarded; a>c error", "" },
  { "error/is-not-completion", "<a, b, c>", "a>c done; a>b error", "" },
  { "error/leaves-the-step", "<a, b, c>", "a>c error", "" },

  { "fail/on-an-event", "{a, b}", "a>b; b>- fail", "" },
  { "fail/on-a-timeout", "{a, b}", "a>b; b>- after=1 fail", "" },
  { "fail/on-a-condition", "{a, b}", "a>b; b>- when fail", "" },
  { "fail/declared", "{a, m{b}}", "a>m; m: b>- code fail", "" },
  { "fail/declared-from-any", "{a, b, z}", "a>b; *>- code fail; *>z error; terminal z", "" },
  { "fail/on-a-guarded-timeout", "{a, b}", "a>b; b>- after=1 guarded fail", "dead-end /b" },
  { "fail/on-an-error", "{a, b}", "a>b; b>- error fail", "dead-end /b, no-effect /b" },
  { "fail/on-an-error-hides-nothing", "<a, b>", "a>- error fail; a>b error", "no-effect /a" },
  { "fail/absorbed", "{a, b}", "a>b; b>- fail; b>- error", "dead-end /b" },
  { "fail/passes-the-steps-by", "{a, s<b, c>}", "a>s; s: b>- fail", "" },
  { "fail/taken-inside", "{a, s<b, c>}", "a>s; s: b>- fail; s: b>c error", "dead-end /s" },
  { "fail/of-the-whole-machine", "{a, b}", "a>b; *>- after=9 fail", "dead-end /b" },
  { "fail/ignores-target", "{a, b}", "a>b fail; terminal b", "unreachable /b" },
  { "fail/shadows-on-an-event", "<a, b>", "a>- fail; a>b", "shadowed /a" },
  { "fail/finally", "<a, b, c>", "a>- done fail; a>b done", "" },
  { "fail/finally-leaves-the-step", "<a, b>", "a>- done fail", "" },
  { "fail/may-be-absorbed-in-time", "<a, b>", "a>- after=1 fail; a>b after=2", "" },
  { "fail/leaves-a-loop", "{start, end, x, y}", NO_WAY_TO_THE_END "; y>- after=1 fail", "" },

  { "async/ends-by-itself", "{a}", "async root w; a>w", "" },
  { "async/polls-until-it-fails", "{a}", "async root w; a>w; w>w done", "uncaught-error /w" },
  { "async/retries-until-it-completes", "{a}", "async root w; a>w; w>w error", "" },
  { "async/never-ends", "{a}", "async root w; a>w; w>w done; w>w error", "dead-end /w" },
  { "async/opening", "{init<>, cleanup<>}", OPENING "; cleanup>backoff done guarded; cleanup>- done fail", "" },
  { "async/opening-without-end", "{init<>, cleanup<>}", OPENING "; cleanup>backoff done", "" },
  { "async/opening-of-machines", "{init{}, cleanup{}}", OPENING "; cleanup>backoff done; init: power>firmware done; cleanup: release>off done; cleanup: release>off error", "" },

  { "uncaught/in-a-service", "{a}", SERVICE, "uncaught-error /w" },
  { "uncaught/deep-inside", "{a, s<>}", "async s v; async s w; a>s; s>a done; s/v>a error", "uncaught-error /s/w" },
  { "uncaught/in-a-loop", "<>", "async root w; delay root d 1; loop root", "uncaught-error /w" },
  { "uncaught/in-a-group-of-services", "[m{a}, n{b, c}]", "async m w; m: a>w; m: w>a done; n: b>c; n: c>b", "uncaught-error /m/w" },
  { "uncaught/under-an-engine", "(m{a})", "async m w; m: a>w; m: w>a done", "uncaught-error /m/w" },
  { "uncaught/taken", "{a}", SERVICE "; w>a error", "" },
  { "uncaught/taken-further-out", "{a}", SERVICE "; *>a error", "" },
  { "uncaught/may-be-taken", "{a}", SERVICE "; w>a error guarded", "" },
  { "uncaught/in-a-flow", "<a>", "async root w", "" },
  { "uncaught/before-a-plain-step", "<s<>, a>", "async s w", "" },
  { "uncaught/in-a-tree-that-completes", "{a}", SERVICE "; a>- on=f complete", "" },
  { "uncaught/in-a-tree-that-code-completes", "{a}", SERVICE "; a>- code", "" },
  { "uncaught/unreachable-is-enough", "{a}", "async root w; w>a done; terminal a", "unreachable /w" },

  { "cycle/passes-it-on-to-itself", "<a, b>", "*>b error; b>- done fail", "error-cycle /b" },
  { "cycle/catches-what-it-passes-on", "<a, b>", "a>b error; b>- done fail; b>b error", "error-cycle /b" },
  { "cycle/passes-it-on-once", "<a, b>", "a>b error; b>- done fail", "" },
  { "cycle/terminal-is-spared", "<a, b>", "*>b error; b>- done fail; terminal b", "" },
  { "cycle/work-fails-again", "<a>", "async root w; *>w error", "error-cycle /w" },
  { "cycle/later-work-fails-again", "<a>", "async root v; async root w; *>v error; v>a error", "error-cycle /w" },
  { "cycle/inside-a-sequence", "<a, s<>>", "async s w; *>s error", "error-cycle /s/w" },
  { "cycle/guard-ends-it", "<a>", "async root w; *>w error guarded", "" },
  { "cycle/guard-before-ends-it", "<a>", "async root w; *>a error guarded; *>w error", "" },
  { "cycle/waits-in-between", "<>", "delay root d 1; async root w; *>d error", "" },
  { "cycle/begins-again-at-rest", "<a>", "async root w; *>a error", "" },

  { "pop/after-go", "{a, b}", "a>b; b>- pop", "no-effect /b" },
  { "pop/after-push", "{a, b}", "a>b push; b>- pop", "" },
  { "pop/after-declared-push", "{a, b}", "a>b code push; b>- pop", "" },
  { "pop/another-is-pushed", "{a, b, c}", "a>b push; b>c; c>- pop", "no-effect /c" },
  { "pop/from-any", "{a, b}", "a>b push; *>- pop", "" },
  { "pop/from-inside", "{a, m{b}}", "a>m push; m/b>- pop", "" },
  { "pop/of-the-wrong-machine", "{a, m{b}}", "a>m push; m: b>- pop", "no-effect /m/b" },
  { "pop/from-any-of-the-wrong-machine", "{m{a, b}}", "m: a>b push; *>- pop", "no-effect /" },
  { "pop/unreachable-is-enough", "{a, b}", "terminal a; b>- pop", "unreachable /b" },

  { "trap/no-way-to-the-end", "{start, end, x, y}", NO_WAY_TO_THE_END, "trap /x" },
  { "trap/end-over-bridges", "{start, p, end, q, x, y}", "start>p; p>end; start>q on=f; q>x; x>y; y>x; terminal end", "trap /x" },
  { "trap/way-to-the-end", "{start, end, x, y}", NO_WAY_TO_THE_END "; y>end on=f", "" },
  { "trap/end-from-any", "{start, end, x, y}", NO_WAY_TO_THE_END "; *>end on=g", "" },
  { "trap/another-end-from-any", "{start, end, x, y, z}", NO_WAY_TO_THE_END "; *>z on=g; terminal z", "" },
  { "trap/end-from-above", "{m{start, end, x, y}}", "m: start>end; m: start>x on=f; m: x>y; m: y>x; terminal end; *>m/end on=g", "" },
  { "trap/end-inside-a-sibling", "{start, end, x, y, m{z}}", NO_WAY_TO_THE_END "; *>m/z on=g; terminal z; m>start", "" },
  { "trap/end-of-unreachable-lead-in", "{start, end, x, y}", NO_WAY_TO_THE_END "; initial x", "unreachable /start, unreachable /end" },
  { "trap/after-loop", "{a, b, c, d}", TWO_LOOPS, "trap /c" },
  { "trap/after-lead-in", "{spawn, a, b}", "spawn>a; a>b; b>a", "" },
  { "trap/after-lead-in-that-retries", "{spawn, a, b}", "spawn>spawn on=f; spawn>a; a>b; b>a", "" },
  { "trap/over-a-bridge", "{a, b, x, c, d}", "a>b; b>a; b>x on=f; x>c; c>d; d>c", "trap /c" },
  { "trap/after-unreachable-loop", "{a, b, c, d}", TWO_LOOPS "; initial c", "unreachable /a, unreachable /b" },
  { "trap/way-back", "{a, b, c, d}", TWO_LOOPS "; d>a on=f", "" },
  { "trap/way-back-from-any", "{a, b, c, d}", TWO_LOOPS "; *>a on=g", "" },
  { "trap/from-any-within", "{a, b, c, d}", TWO_LOOPS "; *>c on=g", "trap /c" },
  { "trap/way-to-terminal", "{a, b, c, d, z}", TWO_LOOPS "; d>z on=f; terminal z", "" },
  { "trap/from-any-to-terminal", "{a, b, c, d, z}", TWO_LOOPS "; *>z on=g; terminal z", "trap /c" },
  { "trap/terminal-member", "{a, b, c, d}", TWO_LOOPS "; terminal d", "" },
  { "trap/completes", "{a, b, c, d}", TWO_LOOPS "; d>- on=f complete", "" },
  { "trap/code-leaves", "{a, b, c, d}", "a>b; b>a; b>c on=f; c>d; d>c done; d>- code", "" },
  { "trap/in-sequence", "<a, b, c, d>", TWO_LOOPS, "" },
  { "trap/ancestor-leaves", "{m{a, b, c, d}, z}", "m: a>b; m: b>a; m: b>c on=f; m: c>d; m: d>c; m>z; z>m", "trap /m/c" },
  { "trap/descendant-leaves", "{a, b, c, d{x}}", TWO_LOOPS "; d/x>a on=f", "" },
  { "trap/dialog-comes-back", "{a, b, c, d, z}", TWO_LOOPS "; d>z on=f push; z>- pop", "trap /c" },
  { "trap/dialog-from-any", "{a, b, c, d, z}", TWO_LOOPS "; *>z on=g push", "trap /c" },
  { "trap/dialog-leads-out", "{a, b, c, d, z}", TWO_LOOPS "; d>z on=f push; z>a", "" },
  { "trap/push-is-no-loop", "{a, b, c, d}", "a>b push; a>c on=f; c>d; d>c", "" },

  { "shadowed/same-event", "<a, b, c>", "a>b; a>c", "shadowed /a" },
  { "shadowed/each-loser", "<a, b, c>", "a>b; a>c guarded; a>-", "shadowed /a, shadowed /a" },
  { "shadowed/guard-first", "<a, b, c>", "a>b guarded; a>c", "" },
  { "shadowed/other-event", "<a, b, c>", "a>b; a>c on=f; a>c done", "" },
  { "shadowed/on-complete", "<a, b, c>", "a>b done; a>c done", "shadowed /a" },
  { "shadowed/by-action", "<a, b>", "a>-; a>b", "shadowed /a" },
  { "shadowed/conditions-and-code", "<a, b, c>", "a>b when; a>c when; a>b code; a>c code", "" },
  { "shadowed/inner-before-outer", "<a, b, c>", "a>b; *>c", "" },
  { "shadowed/from-any-toggle", "{a, b}", "*>a; *>b", "" },
  { "shadowed/from-any-twice", "<a, b>", "*>b; *>b", "shadowed /" },
  { "shadowed/from-any-reenter", "<a, b>", "*>a reenter; *>b", "shadowed /" },
  { "shadowed/from-any-yields-in-terminal", "<m<a, b>, c>", "m: *>-; m>c; terminal b", "" },
  { "shadowed/from-any-never-yields", "<m<a, b>, c>", "m: *>-; m>c", "shadowed /m" },
  { "shadowed/pop-or-else", "<a, b>", "b>a push; a>- pop; a>b", "" },
  { "shadowed/pop-twice", "<a, b>", "b>a push; a>- pop; a>- pop", "shadowed /a" },
  { "shadowed/pops-of-two-machines", "<m<a, b>, c>", "m: b>a push; c>m push; m: a>- pop; m/a>- pop", "" },
  { "shadowed/push-or-pop-toggle", "{a, b}", "*>b push; *>- pop", "" },
  { "shadowed/by-push", "<a, b, c>", "a>b push; a>c", "shadowed /a" },
  { "shadowed/push-of-covered-state", "<a, b, c>", "b>a on=f push; a>b push; a>c", "" },
  { "shadowed/other-region-may-be-there", "{g[a, m<b, c>]}", "g/a>g/m/c; g/a>g/m/b", "" },
  { "shadowed/later-timeout", "<a, b, c>", "a>c after=2; a>b after=1", "shadowed /a" },
  { "shadowed/equal-timeout", "<a, b, c>", "a>b after=1; a>c after=1", "shadowed /a" },
  { "shadowed/timeouts-in-turn", "<a, b, c>", "a>- after=3; a>b after=1 push; a>b after=2 guarded; a>c after=3", "" },
  { "shadowed/timeouts-of-machine", "<a, b, c>", "*>b after=1; *>c after=2", "" },

  { "empty/root", "{}", "", "empty /" },
  { "empty/nested", "[m{}, s<>, g[]]", "", "empty /m, empty /s" },
};
/* clang-format on */

static void
assert_problems (GameState *state, const char *expected)
{
  g_autofree char *found = sketch_list_problems (state);

  g_assert_cmpstr (found, ==, expected);
}

static void
run_case (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (Fixture) f = sketch_new (c->tree, c->statements);

  assert_problems (f->root, c->problems);
}

static void
test_a_run_is_fine_fresh_and_paused (void)
{
  g_autoptr (GameState) run = game_run_new ();

  assert_problems (run, "");

  game_state_start (run);
  game_run_set_paused (GAME_RUN (run), TRUE);
  assert_problems (run, "");
  game_state_stop (run);
}

static void
test_a_subtree_sees_transitions_from_and_to_outside (void)
{
  g_autoptr (Fixture) f = sketch_new ("{x, m{a, b, c}, y}", "x>m/b; m/a>x; m/b>x");

  assert_problems (state_of (f, "m"), "unreachable /m/c, dead-end /m/c");
  assert_problems (state_of (f, "y"), "");
}

static void
test_an_unknown_initial_means_the_first_child (void)
{
  g_autoptr (Fixture) f = fixture_new ("<a, b>");

  game_machine_set_initial (f->machine, "nobody");
  assert_problems (f->root, "");
}

static void
test_no_user_code_is_called (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<a, b>");

  fixture_show (f, HOOK_EVENT);
  fixture_show (f, HOOK_NEXT_STATE);
  fixture_set_guard (f, game_machine_on_complete (f->machine, "a", "b"), "guard");
  fixture_set_action (f, fixture_on_condition (f, f->machine, "b", "a", "condition"), "action");

  assert_problems (f->root, "");
  g_free (game_state_to_dot (f->root));
  g_free (game_state_to_mermaid (f->root));
  assert_trace (f, "");
}

static void
assert_messages (GameState *state, const char *const *patterns)
{
  g_autoptr (GListModel) problems = game_state_check (state);

  g_assert_true (g_list_model_get_item_type (problems) == GAME_TYPE_PROBLEM);
  g_assert_cmpuint (g_list_model_get_n_items (problems), ==, g_strv_length ((GStrv) patterns));

  for (guint i = 0; patterns[i]; i++)
    {
      g_autoptr (GameProblem) problem = g_list_model_get_item (problems, i);

      if (!g_pattern_match_simple (patterns[i], game_problem_get_message (problem)))
        g_test_fail_printf ("unexpected message: %s", game_problem_get_message (problem));
    }
}

static void
test_messages_give_the_path_and_the_remedy (void)
{
  static const char *const patterns[] = {
    "/a: the transition \"e -> /c\" can never fire, because \"e -> /b\" *guard*",
    "/c: the loop of c, d is *game_machine_declare",
    "/m: nothing leads to this state. *next_state*game_machine_declare",
    "/m: this state has no way out. *terminal*game_machine_declare",
    "/m: this machine has no children. *game_machine_add*",
    NULL,
  };
  g_autoptr (Fixture) f = sketch_new ("{a, b, c, d, m{}}", TWO_LOOPS "; a>c");

  assert_messages (f->root, patterns);
}

static void
test_messages_name_what_is_missed (void)
{
  static const char *const patterns[] = {
    "/: the transition \"h (pop)\" can never fire, because nothing pushes a child of \"top\". *",
    "/x: the loop of x, y can never reach \"end\", *game_machine_declare",
    "/w: this state's only way out is the timeout \"after 2 s -> /end\", *on_condition",
    "/p: the transition \"e (pop)\" can never fire, because nothing pushes \"p\". *declare",
    "/p: the transition \"on error (fail)\" can never fire, *Remove it*",
    NULL,
  };
  g_autoptr (Fixture) f = sketch_new ("top{start, end, x, y, w, p}", NO_WAY_TO_THE_END);

  sketch_apply (f, "start>w on=w; w>end after=2 guarded; start>p on=p; p>- pop; *>- on=h pop");
  sketch_apply (f, "p>- error fail");
  assert_messages (f->root, patterns);
}

static void
do_nothing (GameState *state, gpointer user_data)
{
}

static void
test_steps_that_end_as_they_enter_may_make_a_cycle (void)
{
  static const char *const patterns[] = {
    "/close: if this state fails, \"on error -> /flush\" leads back to it, *game_machine_declare",
    NULL,
  };
  g_autoptr (Fixture) f = fixture_new ("<write>");

  game_machine_add (f->machine, "flush",
                    game_callback_state_new_with_funcs (do_nothing, NULL, NULL, NULL));
  sketch_apply (f, "*>flush error");
  assert_problems (f->root, "");

  game_machine_add (f->machine, "close",
                    game_callback_state_new_with_funcs (do_nothing, NULL, NULL, NULL));
  assert_messages (f->root, patterns);

  sketch_apply (f, "flush>close code");
  assert_problems (f->root, "");
}

static void
ignore_outcome (GObject *state, GAsyncResult *result, gpointer is_told)
{
  *(gboolean *) is_told = TRUE;
}

static void
test_an_error_that_someone_hears_of_is_not_uncaught (void)
{
  g_autoptr (Fixture) f = sketch_new ("[m{a}]", "async m w; m: a>w; m: w>a done");
  gboolean is_told = FALSE;

  assert_problems (f->root, "uncaught-error /m/w");
  assert_problems (state_of (f, "m"), "");

  fixture_start (f);
  game_state_supervise_async (state_of (f, "m"), NULL, ignore_outcome, &is_told);
  assert_problems (f->root, "");

  game_state_stop (f->root);
  while (!is_told)
    g_main_context_iteration (NULL, TRUE);
}

static void
test_a_problem_keeps_its_state_and_message (void)
{
  g_autoptr (Fixture) f = fixture_new ("[]");
  GameState *empty = game_group_add (group_of (f, "root"), "two\nlines", game_machine_new ());
  g_autoptr (GListModel) problems = game_state_check (f->root);
  g_autoptr (GameProblem) problem = g_list_model_get_item (problems, 0);
  g_autoptr (GameState) state = NULL;
  g_autofree char *message = NULL;
  GameProblemKind kind;

  game_group_remove_all (group_of (f, "root"));
  g_object_get (problem, "kind", &kind, "state", &state, "message", &message, NULL);

  g_assert_cmpint (kind, ==, GAME_PROBLEM_KIND_EMPTY);
  g_assert_true (state == empty);
  g_assert_true (g_str_has_prefix (message, "/two\\nlines: "));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/check/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], run_case);
    }

  add_test ("check", test_a_run_is_fine_fresh_and_paused);
  add_test ("check", test_a_subtree_sees_transitions_from_and_to_outside);
  add_test ("check", test_an_unknown_initial_means_the_first_child);
  add_test ("check", test_no_user_code_is_called);
  add_test ("check", test_messages_give_the_path_and_the_remedy);
  add_test ("check", test_messages_name_what_is_missed);
  add_test ("check", test_steps_that_end_as_they_enter_may_make_a_cycle);
  add_test ("check", test_an_error_that_someone_hears_of_is_not_uncaught);
  add_test ("check", test_a_problem_keeps_its_state_and_message);

  return g_test_run ();
}
