-- A Lua error's way through the tree, as a GError, and back out to the script.

local lgi = require('lgi')
local core = require('lgi.core')
local types = require('lgi.ffi').types
local GameFlow, Gio, GLib, GObject = lgi.GameFlow, lgi.Gio, lgi.GLib, lgi.GObject

local errors = {warn = lgi.log.domain('GameFlow').warning}

-- Several may be on their way at once, as when clean-up throws. One that has been forgotten comes
-- out as its GLib.Error.
local REMEMBERED = 16
local recent = {}

-- The innermost call from the script into the library.
local current

local fail_literal, get_root = GameFlow.State.fail_literal, GameFlow.State.get_root

local function field(problem, name)
  return core.record.field(problem, GLib.Error._field[name])
end

function errors.to_error(thrown)
  if GLib.Error:is_type_of(thrown) then return thrown end

  local message = type(thrown) == 'table' and thrown.message or thrown
  message = GLib.utf8_make_valid(tostring(message), -1)
  return GLib.Error.new_literal(Gio.io_error_quark(), Gio.IOErrorEnum.FAILED, message)
end

-- Gives what fail_literal takes.
function errors.split(thrown)
  local problem = errors.to_error(thrown)
  return field(problem, 'domain'), field(problem, 'code'), problem.message
end

-- lgi aborts if it has to pass a GError, so these two pass its address.
local copy = core.callable.new {
  addr = core.gi.GLib.resolve.g_error_copy, ret = types.ptr, types.ptr,
}
local return_error = core.callable.new {
  addr = core.gi.Gio.resolve.g_task_return_error, ret = types.void, types.ptr, types.ptr,
}

function errors.fail_task(task, problem)
  return_error(task._native, copy(problem._native))
end

local function find(problem)
  for _, entry in ipairs(recent) do
    if entry.problem:matches(problem) and entry.problem.message == problem.message then
      return entry
    end
  end
end

-- Has the call that is driving the tree of `object` throw, or logs the error if there is none.
function errors.pass_out(object, thrown)
  local receiver = current and current.receiver
  local is_elsewhere = GameFlow.State:is_type_of(receiver) and GameFlow.State:is_type_of(object)
    and get_root(receiver) ~= get_root(object)

  if not current or current.failed or is_elsewhere then
    errors.warn('Uncaught in a callback: %s', errors.to_error(thrown).message)
    return
  end

  current.failed, current.thrown = true, thrown
  if current.name == 'play' then receiver:stop() end
end

local function on_uncaught(root, problem)
  local entry = find(problem)
  if entry then errors.pass_out(root, entry.thrown) end
  return entry ~= nil
end

local function listen(root)
  local notes = core.object.env(root)
  notes[on_uncaught] = notes[on_uncaught]
    or GObject.signal_connect_closure(root, 'uncaught', GObject.Closure(on_uncaught), false)
end

-- Gives a GLib.Error for `state` to fail with, which escapes if nothing takes it.
function errors.remember(state, thrown)
  local problem = errors.to_error(thrown)

  listen(get_root(state))
  table.insert(recent, 1, {problem = problem, thrown = thrown})
  recent[REMEMBERED + 1] = nil
  return problem
end

function errors.raise(state, thrown)
  local problem = errors.remember(state, thrown)

  -- This is how the interpreter tells of Ctrl-C, which no on_error should take.
  if type(thrown) == 'string' and thrown:match('interrupted!$') then
    problem = GLib.Error(GameFlow.FlowError, 'ABORTED', thrown)
    recent[1].problem = problem
  end
  fail_literal(state, errors.split(problem))
end

local function leave(call, ok, ...)
  current = call.outer
  if call.failed then error(call.thrown, 0) end
  if not ok then error(..., 0) end

  -- A function such as restore gives a GError for what a callback threw.
  local result, problem = ...
  local entry = not result and GLib.Error:is_type_of(problem) and find(problem)
  if entry then error(entry.thrown, 0) end
  return ...
end

-- Calls a function of the library, and throws what escapes from the callbacks that it runs.
function errors.outermost(receiver, name, func, ...)
  current = {receiver = receiver, name = name, outer = current}
  local call = current
  return leave(call, pcall(func, ...))
end

return errors
