-- Errors from every kind of callback, and callbacks that are refused, from Lua.

local lgi = require('lgi')
local GameFlow = lgi.require('GameFlow', '1')
local Gio, GLib = lgi.Gio, lgi.GLib
local AsyncState, Engine, Machine = GameFlow.AsyncState, GameFlow.Engine, GameFlow.Machine
local State = GameFlow.State

local harness = require('harness')
local assert_throws, equal, fill = harness.assert_throws, harness.equal, harness.fill
local logged, subclass, test = harness.logged, harness.subclass, harness.test
local thrown_by = harness.thrown_by

local problem = {message = 'on purpose'}
local function boom() error(problem) end

local function build(a)
  local root = Machine()
  root:add('a', a or GameFlow.CallbackState())
  return fill(root, 'b', 'sorry')
end

-- Each of these gives a function that builds a tree.
local function prepared(prepare)
  return function()
    local root = build()
    prepare(root, root:find('a'))
    return root
  end
end

local function with_hook(name, parent)
  return function() return build(subclass(parent or State, {[name] = boom})()) end
end

local function with_func(hook)
  return function()
    local state = GameFlow.CallbackState()
    state[('set_%s_func'):format(hook)](state, boom)
    return build(state)
  end
end

local function with_handler(signal)
  return prepared(function(_, a) a['on_' .. signal] = boom end)
end

local function with_options(options)
  return prepared(function(root) root:on_event('a', 'b', 'next', options) end)
end

-- And each of these sets a callback off.
local function after(act)
  return function(root)
    root:start()
    act(root)
  end
end

local entering = State.start
local ticking = after(function(root) root:tick(1) end)
local sending = after(function(root) root:send('next') end)
local leaving = after(function(root) root:go_to('b') end)
local completing = after(function(root) root.current:complete() end)
local pushing = after(function(root) root:push('b') end)
local popping = after(function(root) root:push('b') root:pop() end)
local restoring = after(function(root) root:restore(root:save()) end)

local function add_hooks(cases, hooks)
  for hook, act in pairs(hooks) do
    cases['do_' .. hook] = {with_hook('do_' .. hook), act}
    cases[hook .. '-func'] = {with_func(hook), act}
  end
  return cases
end

local RAISES = add_hooks({
  do_handle_event = {with_hook('do_handle_event'), sending},
  ['event-func'] = {with_func('event'), sending},
  do_start_task = {with_hook('do_start_task', AsyncState), entering},
  guard = {with_options {guard = boom}, sending},
  action = {with_options {action = boom}, sending},
  condition = {prepared(function(root) root:on_condition('a', 'b', boom) end), ticking},
  when = {prepared(function(root) root:when('a', 'b', {guard = boom}) end), entering},
  entered = {with_handler('entered'), entering},
  ['entered-by-connect'] = {prepared(function(_, a) a.on_entered:connect(boom) end), entering},
  exited = {with_handler('exited'), leaving},
  do_next_state = {
    function() return build(fill(subclass(Machine, {do_next_state = boom})(), 'first')) end,
    after(function(root) root.current.current:complete() end),
  },
}, {
  enter = entering, run = ticking, exit = leaving, resume = popping,
  draw = after(State.draw), draw_after = after(State.draw),
})

-- Here no state is left to fail, or none is running.
local OTHERS = add_hooks({
  completed = {with_handler('completed'), completing},
  notify = {prepared(function(_, a) a.on_notify.active = boom end), entering},
  settled = {prepared(function(root) root.on_settled = boom end), entering},
  deferred = {build, after(function(root) root:defer(boom) end)},
  ['guard-under-can_send'] = {
    with_options {guard = boom}, after(function(root) root:can_send('next') end),
  },
  ['exit-during-stop'] = {with_func('exit'), after(State.stop)},
  ['exit-during-remove'] = {with_func('exit'), after(function(root) root:remove(root.current) end)},
  recreate = {build, function(root)
    local twin = fill(build(), 'extra')
    twin:start()
    twin:go_to('extra')
    root:restore(twin:save(), boom)
  end},
  filter = {function() return build(fill(GameFlow.Retry(), 'try')) end, after(function(root)
    root.current:set_filter(boom)
    root:supervise_async(nil, function() end)
    root.current.current:fail('first')
  end)},
  tracer = {build, function(root)
    local tracer, calls = GameFlow.Tracer.new(root), 0
    function tracer.on_step()
      calls = calls + 1
      if calls == 1 then boom() end
    end
    root:start()
  end},
  frame = {
    function() return fill(Engine {manual = true, interval = 1, on_frame = boom}, 'a') end,
    after(function(engine) engine:advance(1) end),
  },
  ['setting-a-property'] = {GameFlow.Run, after(function(game)
    game:find('paused').on_entered = boom
    game.paused = true
  end)},
}, {
  completed = completing, suspend = pushing,
  save_data = after(State.save), restore_data = restoring,
})

local function for_each(cases, prefix, check)
  local names = {}
  for name in pairs(cases) do names[#names + 1] = name end
  table.sort(names)

  for _, name in ipairs(names) do
    test(prefix .. name, function() check(cases[name][1](), cases[name][2]) end)
  end
end

for_each(RAISES, 'on_error-takes-an-error-from-', function(root, act)
  root:on_error('a', 'sorry')
  act(root)
  equal(root.current.name, 'sorry')
  equal(root.current:get_error().message, 'on purpose')
  root:destroy()
end)

for _, cases in ipairs {RAISES, OTHERS} do
  for_each(cases, 'the-call-throws-an-error-from-', function(root, act)
    equal(thrown_by(act, root), problem)
  end)
end

test('a-guard-that-throws-takes-no-fallback', function()
  local root = with_options {guard = boom}()
  root:on_event('a', 'sorry', 'next')

  equal(thrown_by(sending, root), problem)
  equal(logged(), '')
  equal(root.active, false)
end)

test('a-glib-error-keeps-its-code-and-anything-may-be-thrown', function()
  local busy = GLib.Error(Gio.IOErrorEnum, 'BUSY', 'busy')
  local function throwing(thrown)
    return with_options {action = function() error(thrown, 0) end}()
  end

  for _, thrown in ipairs {busy, 'text', 'a\0\255 %s', 7, false, {}} do
    equal(thrown_by(sending, throwing(thrown)), thrown)
  end

  local root = throwing(busy)
  root:on_error('a', 'sorry')
  sending(root)
  equal(root.current:get_error().code, 'BUSY')
end)

test('an-error-passes-through-the-callback-of-another-tree', function()
  local inner = with_func('enter')()
  local outer = with_options {action = function() inner:start() end}()

  equal(thrown_by(sending, outer), problem)
  equal(inner.active or outer.active, false)
end)

test('play-throws-what-its-loop-met', function()
  local running = fill(Engine {interval = 0.001}, 'a')
  running:find('a'):set_run_func(boom)

  for _, engine in ipairs {running, fill(Engine {interval = 0.001, on_frame = boom}, 'a')} do
    equal(thrown_by(engine.play, engine), problem)
    equal(engine.active, false)
  end
end)

test('ctrl-c-goes-to-no-on_error', function()
  local root = with_options {guard = function() error('interrupted!') end}()
  root:on_error('a', 'sorry')

  assert_throws('interrupted!', sending, root)
  equal(logged(), '')
  equal(root.active, false)
end)

test('ctrl-c-ends-play-after-the-exit-hooks', function()
  local engine = fill(Engine(), 'a')
  engine:find('a'):set_exit_func(function() harness.say('exit') end)
  GLib.idle_add(GLib.PRIORITY_DEFAULT, function() io.popen('kill -INT $PPID'):close() end)

  assert_throws('interrupted!', engine.play, engine)
  equal(logged(), '+a exit')
end)

test('supervise-and-call-give-the-error', function()
  local root = with_options {action = boom}()
  root:start()
  local outcome = harness.spawn(function() return root:async_supervise() end)
  local answer = harness.spawn(function() return root:async_call('next') end)

  equal(select(2, answer()).message, 'on purpose')
  equal(select(2, outcome()).message, 'on purpose')
end)

test('one-from-the-main-loop-is-logged-as-uncaught', function()
  local engine = fill(Engine(), 'a')
  engine:find('a'):set_event_func(boom)
  engine:start()
  engine:post('next')

  harness.assert_warns('Uncaught.*on purpose', function()
    while engine.active do GLib.MainContext.default():iteration(true) end
  end)
end)

test('a-second-error-in-one-call-is-logged', function()
  local root = with_func('enter')()
  root:find('a'):set_exit_func(function() error('second') end)

  harness.assert_warns('Uncaught.*second', function() equal(thrown_by(entering, root), problem) end)
end)

test('a-failure-that-was-not-thrown-stays-a-warning', function()
  local root = with_options {action = boom}()
  thrown_by(sending, root)
  root:start()

  GLib.test_expect_message('GameFlow', 'LEVEL_WARNING', '*plain*')
  root.current:fail('plain')
  GLib.test_assert_expected_messages_internal('GameFlow', 'test-errors.lua', 0, 'plain')
end)

test('what-is-no-plain-function-is-refused-by-name', function()
  local transition = build():on_event('a', 'b', 'next')

  assert_throws('set_guard is a coroutine', transition.set_guard, transition,
    coroutine.create(boom))
  assert_throws('set_action must be a function', transition.set_action, transition, 'save')
  assert_throws('do_enter must be a function', subclass, State, {do_enter = 7})
  assert_throws('do_work_async cannot', subclass, AsyncState, {do_work_async = boom})
  assert_throws('no hook named next_state', subclass, State, {do_next_state = boom})
  assert_throws('yield', sending, with_options {guard = coroutine.yield}())
end)

test('a-wrong-result-is-refused-by-name', function()
  local Lost = subclass(Machine, {do_next_state = function() return 'b' end})
  local Hoarder = subclass(State, {do_save_data = function() return {print} end})

  assert_throws('do_next_state must return a state', completing, fill(Lost(), 'a', 'b'))
  assert_throws('do_save_data: .* function', after(State.save), Hoarder())
end)

harness.run()
