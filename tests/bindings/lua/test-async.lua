-- Async steps, and awaiting a tree, from Lua.

local lgi = require('lgi')
local GameFlow = lgi.require('GameFlow', '1')
local AsyncState, Gio, GLib = GameFlow.AsyncState, lgi.Gio, lgi.GLib

local harness = require('harness')
local equal, fill, logged, say = harness.equal, harness.fill, harness.logged, harness.say
local subclass, test = harness.subclass, harness.test

local function step(work, properties) return subclass(AsyncState, {work = work})(properties) end
local function hello() return Gio.MemoryInputStream.new_from_bytes(GLib.Bytes('hi')) end

local function start(...)
  local root = GameFlow.Sequence()
  for i, each in ipairs {...} do root:add('step' .. i, each) end
  root:start()
  return root
end

local function supervise(state, cancellable)
  return harness.spawn(function() return state:async_supervise() end, cancellable)
end

local function problem_of(outcome) return (select(2, outcome())) end

test('an-error-is-passed-in-and-outlives-its-state', function()
  local root = fill(GameFlow.Machine(), 'a', 'b')
  root:on_error('a', 'b')
  root:start()

  root.current:fail(GLib.Error(Gio.IOErrorEnum, 'BUSY', 'busy'))
  local problem = root.current:get_error()
  root:stop()
  harness.collect()
  equal(problem.code .. ' ' .. problem.message, 'BUSY busy')
end)

test('steps-succeed-in-turn', function()
  local stream = hello()
  local function read(self)
    say(self.name)
    say(assert(stream:async_read_bytes(1)).data)
  end

  equal(supervise(start(step(read), step(read)))(), true)
  equal(logged(), 'step1 h step2 i')
end)

test('a-step-fails-with-the-error-that-it-asserts-or-returns', function()
  local stream = hello()
  stream:close()

  for _, work in ipairs {
    function() assert(stream:async_read_bytes(1)) end,
    function() return stream:async_read_bytes(1) end,
  } do
    equal(problem_of(supervise(start(step(work), step(function() say('no') end)))).code, 'CLOSED')
  end
  equal(logged(), '')
end)

test('an-error-from-work-or-its-hooks-reaches-the-supervisor', function()
  local function boom() error('on purpose', 0) end
  local function answer(_, task) task:return_int(7) end

  for _, methods in ipairs {
    {work = boom},
    {do_start_task = boom},
    {do_start_task = answer, do_work_finish = boom},
    {do_start_task = answer, do_work_finish = function() return false, 'on purpose' end},
  } do
    local state = subclass(AsyncState, methods)()
    local outcome = supervise(state)
    state:start()
    equal(problem_of(outcome).message, 'on purpose')
  end
end)

test('a-class-that-answers-its-own-task-keeps-its-work', function()
  local Base = subclass(AsyncState, {
    do_start_task = function(self, task) task:return_int(self:work()) end,
    do_work_finish = function(_, result) return result:propagate_int() == 7 end,
  })

  equal(supervise(start(subclass(Base, {work = function() return 7 end})()))(), true)
end)

test('abandoned-work-keeps-its-state-until-it-replies', function()
  local held = {}
  local Holder = subclass(AsyncState, {do_start_task = function(_, task) held[1] = task end})
  local function abandon()
    local root = start(Holder())
    local watched = harness.watch(root.current, 'active')
    root:stop()
    return watched
  end

  local watched = abandon()
  equal(harness.is_freed(watched), false)
  table.remove(held):return_boolean(true)
  harness.drain()
  equal(harness.is_freed(watched), true)
end)

test('a-cancelled-flow-cleans-up-and-discards-the-late-reply', function()
  local Slow = subclass(AsyncState, {
    work = function() say(select(2, hello():async_read_bytes(1)).code) end,
    do_work_discard = function() say('discard') end,
  })
  local close = step(function() say('close') end, {clean_up = 'ALWAYS'})
  local root = start(Slow(), step(function() say('no') end), close)
  local outcome = supervise(root)

  root:cancel()
  equal(problem_of(outcome).code, 'CANCELLED')
  equal(logged(), 'CANCELLED discard close')
end)

test('a-retry-asks-its-filter', function()
  local retry = GameFlow.Retry.new(5, 0)
  retry:set_filter(function(state) return state:get_error().message == 'again' end)
  retry:add('try', step(function()
    return nil, retry.attempt < 3 and 'again' or ('attempt %d'):format(retry.attempt)
  end))
  equal(problem_of(supervise(start(retry))).message, 'attempt 3')
end)

test('a-call-is-answered', function()
  local door = fill(GameFlow.Machine(), 'shut', 'open')
  local function call(...)
    local args = {...}
    return harness.spawn(function() return door:async_call(table.unpack(args)) end)
  end
  door:add('opening', step(function(self) say('code(%s)', self.payload) end))
  door:on_event('shut', 'opening', 'open')
  door:on_complete('opening', 'open')
  door:on_event('open', nil, 'lock', {kind = 'REFUSE', error = 'ajar'})
  door:start()

  equal(call('open', 1234)(), true)
  equal(logged(), '+shut shut.open(1234) code(1234) +open')
  equal(problem_of(call('open')).code, 'REFUSED')
  equal(problem_of(call('lock')).message, 'ajar')
  door:stop()
end)

harness.run()
