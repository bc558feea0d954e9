-- What the Lua tests share: a log, comparisons, forced collection and a TAP runner.

local lgi = require('lgi')
local GameFlow, GLib = lgi.require('GameFlow', '1'), lgi.GLib

local harness = {Test = lgi.package('Test')}
local log, tests = {}, {}
local witness = GameFlow.Group()

-- An object with a finalizer takes two rounds.
function harness.collect()
  collectgarbage()
  collectgarbage()
end

-- Callbacks write to the log, so this puts a collection in the middle of each.
function harness.say(format, ...)
  log[#log + 1] = format:format(...)
  harness.collect()
end

function harness.logged()
  local text = table.concat(log, ' ')
  log = {}
  return text
end

function harness.equal(actual, expected)
  if actual ~= expected then error(('got %s, expected %s'):format(actual, expected), 2) end
end

function harness.thrown_by(func, ...)
  local ok, thrown = pcall(func, ...)
  if ok then error('nothing was thrown', 2) end
  return thrown
end

function harness.assert_throws(pattern, func, ...)
  local message = tostring(harness.thrown_by(func, ...))
  if not message:find(pattern) then error(('got "%s", expected %s'):format(message, pattern), 2) end
end

-- lgi's log is structured, so GLib.test_expect_message does not see it.
function harness.assert_warns(pattern, func)
  local core, heard = require('lgi.core'), ''
  local real_log = core.log
  function core.log(_, level, message) heard = heard .. level .. ' ' .. message end
  func()
  core.log = real_log
  assert(heard:find('^WARNING .*' .. pattern), heard)
end

function harness.drain()
  while GLib.MainContext.default():iteration(false) do harness.collect() end
end

-- Starts a coroutine. Gives a function that runs the main loop until it has its results.
function harness.spawn(func, cancellable)
  local outcome
  assert(lgi.Gio.Async.start(function() outcome = table.pack(func()) end, cancellable)())

  return function()
    while not outcome do
      harness.collect()
      GLib.MainContext.default():iteration(true)
    end
    return table.unpack(outcome, 1, outcome.n)
  end
end

local n_classes = 0
function harness.subclass(parent, methods)
  n_classes = n_classes + 1
  local class = harness.Test:class('Sample' .. n_classes, parent)
  for name, method in pairs(methods) do class[name] = method end
  return class
end

function harness.seven() return GLib.Variant('i', 7) end

-- lgi has no weak references to a GObject, but a binding ends when its source is freed.
function harness.watch(object, property)
  return object:bind_property(property, witness, 'enabled', 0)
end

function harness.is_freed(watched)
  for _ = 1, 3 do harness.collect() end
  return watched:dup_source() == nil
end

-- Adds a state for each name, which logs its entry and the events that reach it.
function harness.fill(parent, ...)
  for _, name in ipairs {...} do
    local state = parent:add(name, GameFlow.CallbackState())
    state:set_enter_func(function() harness.say('+%s', name) end)
    state:set_event_func(function(_, event, data)
      harness.say('%s.%s(%s)', name, event, data and data:print() or '')
      return false
    end)
  end
  return parent
end

function harness.test(name, func) tests[#tests + 1] = {name = name, func = func} end

function harness.run()
  local failed = false
  print('1..' .. #tests)
  for number, case in ipairs(tests) do
    harness.logged()
    local ok, message = xpcall(case.func, debug.traceback)
    harness.collect()
    if not ok then
      io.stderr:write(tostring(message), '\n')
      failed = true
    end
    print(('%s %d %s'):format(ok and 'ok' or 'not ok', number, case.name))
  end
  os.exit(not failed)
end

return harness
