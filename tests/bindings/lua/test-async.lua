-- Failure, async states and supervision, from Lua.

local lgi = require('lgi')
local GameFlow = lgi.require('GameFlow', '1')
local Gio, GLib = lgi.Gio, lgi.GLib

local harness = require('harness')
local collect, equal, fill, logged = harness.collect, harness.equal, harness.fill, harness.logged
local say, test, Test = harness.say, harness.test, harness.Test

local IOError = Gio.IOErrorEnum

local function drain()
  while GLib.MainContext.default():iteration(false) do collect() end
end

-- The manual's recipe.
local function fail_task(task, problem)
  if not task:get_cancellable():is_cancelled() then
    local state, domain = task:get_source_object(), problem.domain
    state:fail_literal(domain.error_domain, domain[problem.code], problem.message)
  end
  task:return_boolean(false)
end

local Step = Test:class('Step', GameFlow.AsyncState)

function Step:do_start_task(task) self.priv.work(task) end

-- A sequence of steps, each of which gives its task to one of the functions.
local function start(...)
  local root = GameFlow.Sequence()
  for _, work in ipairs {...} do root:add(nil, Step()).priv.work = work end
  root:start()
  return root
end

local function read(stream)
  return function(task)
    say('read')
    stream:read_bytes_async(1, 0, task:get_cancellable(), function(_, result)
      local bytes, problem = stream:read_bytes_finish(result)
      if not bytes then return fail_task(task, problem) end
      say(bytes.data)
      task:return_boolean(true)
    end)
  end
end

local function hello() return Gio.MemoryInputStream.new_from_bytes(GLib.Bytes('hi')) end

-- Gives a function that runs the main loop until the state has ended, and gives the outcome.
local function supervise(state, cancellable)
  local outcome
  Gio.Async.start(function() outcome = {state:async_supervise()} end, cancellable)()

  return function()
    while not outcome do
      collect()
      GLib.MainContext.default():iteration(true)
    end
    return table.unpack(outcome)
  end
end

local function code_of(ok, problem) return not ok and problem.code end

test('an-error-takes-its-transition-and-is-held', function()
  local root = fill(GameFlow.Machine(), 'a', 'b', 'c')
  root:on_error('a', 'b'):set_guard(function(a) return a:get_error().code == 'BUSY' end)
  root:on_error(nil, 'c')
  root:on_timeout('a', nil, 1).kind = 'FAIL'
  root:start()
  equal(root:get_error(), nil)

  root.current:fail_literal(Gio.io_error_quark(), IOError.BUSY, 'busy')
  collect()
  equal(root.current:get_error().message, 'busy')

  root:go_to('a')
  root.current:fail_literal(GameFlow.flow_error_quark(), GameFlow.FlowError.TOO_NEW, 'new')
  equal(root.current:get_error().code, 'TOO_NEW')
  root:go_to('a')
  root:tick(1)
  equal(root.current:get_error().code, 'TIMED_OUT')
  equal(logged(), '+a +b +a +c +a +c')
  root:stop()
end)

test('steps-succeed-in-turn', function()
  local stream = hello()

  equal(supervise(start(read(stream), read(stream)))(), true)
  equal(logged(), 'read h read i')
end)

test('a-step-fails-with-the-error-of-its-call', function()
  local stream = hello()
  stream:close()

  equal(code_of(supervise(start(read(stream), read(hello())))()), 'CLOSED')
  equal(logged(), 'read')
end)

test('a-late-error-does-not-fail-the-next-activation', function()
  local held = {}
  local root = start(function(task) held[#held + 1] = task end)
  root:restart()
  local outcome = supervise(root)

  fail_task(held[1], GLib.Error(IOError, 'BUSY', 'late'))
  drain()
  held[2]:return_boolean(true)
  equal(outcome(), true)
end)

test('an-error-that-comes-while-its-step-is-suspended-is-kept', function()
  local held
  local root = fill(start(function(task) held = task end), 'help')
  local outcome = supervise(root)
  root:push('help')

  fail_task(held, GLib.Error(IOError, 'BUSY', 'busy'))
  drain()
  root:pop()
  equal(code_of(outcome()), 'BUSY')
end)

test('work-finish-takes-the-result', function()
  local Asker = Test:class('Asker', GameFlow.AsyncState)

  function Asker:do_start_task(task) task:return_int(7) end

  function Asker:do_work_finish(result)
    say('%d', result:propagate_int())
    return true
  end

  local asker = Asker()
  asker:start()
  equal(supervise(asker)(), true)
  equal(logged(), '7')
  asker:stop()
end)

test('a-task-that-an-error-dropped-fails-once-it-is-collected', function()
  GLib.test_expect_message('Lgi', 'LEVEL_WARNING', '*on purpose*')

  equal(code_of(supervise(start(function() error('on purpose') end))()), 'FAILED')
  GLib.test_assert_expected_messages_internal('Lgi', 'test-async.lua', 0, 'dropped')
end)

test('abandoned-work-keeps-its-state-until-it-replies', function()
  local held = {}
  local function abandon()
    local root = start(function(task) held[1] = task end)
    local watched = harness.watch(root.current, 'active')
    root:stop()
    return watched
  end

  local watched = abandon()
  equal(harness.is_freed(watched), false)
  table.remove(held):return_boolean(true)
  drain()
  equal(harness.is_freed(watched), true)
end)

harness.run()
