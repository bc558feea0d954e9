-- The one wrapper that stands between the library and each of a script's callbacks.

local lgi = require('lgi')
local errors = require('lgi.override.GameFlow-Errors')
local values = require('lgi.override.GameFlow-Values')
local GameFlow, Gio, GLib, GObject = lgi.GameFlow, lgi.Gio, lgi.GLib, lgi.GObject

local function truth(_, value) return not not value end

local function instance_or_nil(class, noun)
  return function(name, value)
    if value and not class:is_type_of(value) then
      error(('%s must return %s or nil, and not a %s'):format(name, noun, type(value)), 0)
    end
    return value or nil
  end
end

local state_or_nil = instance_or_nil(GameFlow.State, 'a state')

local function seconds(name, value)
  if type(value) ~= 'number' then
    error(('%s must return a number of seconds, and not a %s'):format(name, type(value)), 0)
  end
  return value
end

local function saved(name, value)
  local ok, result = pcall(values.pack_saved, value)
  if not ok then error(('%s: %s'):format(name, result), 0) end
  return result
end

-- As in the rest of Lua, a call fails by returning nil or false, and then its error.
local function insist(ok, problem)
  if not ok and problem ~= nil then error(problem, 0) end
  return ok
end

local function as_work(func)
  return function(state, task)
    local cancellable = task:get_cancellable()
    Gio.Async.start(function()
      local ok, thrown = pcall(function() insist(func(state, cancellable)) end)
      if ok then
        task:return_boolean(true)
      else
        errors.fail_task(task, errors.remember(state, thrown))
      end
    end, cancellable)()
  end
end

-- Only the collector can tell whether a task is still to be answered, and other work waits for it.
local function abandon(state, thrown)
  errors.raise(state, thrown)
  GLib.idle_add(GLib.PRIORITY_DEFAULT, function()
    collectgarbage()
    collectgarbage()
  end)
end

-- How callbacks differ from a plain hook. `adapt` changes how one is called, `answer` checks what
-- it returns, `blame` takes its error, and the library then gets `fallback`.
local KINDS = {
  plain = {},
  test = {answer = truth},
  time = {answer = seconds, fallback = 0},
  next_state = {answer = state_or_nil},
  save_data = {answer = saved, blame = errors.pass_out},
  restore_data = {
    adapt = function(func)
      return function(state, data) func(state, values.unpack_saved(data)) end
    end,
  },
  recreate = {
    adapt = function(func)
      return function(parent, name, data) return func(parent, name, values.unpack_saved(data)) end
    end,
    answer = state_or_nil,
    blame = errors.pass_out,
  },
  start_task = {blame = abandon},
  work = {adapt = as_work},
  work_finish = {
    adapt = function(func)
      return function(...) return insist(func(...)) end
    end,
    answer = truth,
  },

  -- These belong to no activation, so there is no state to fail.
  bystander = {answer = function(_, value) return value end, blame = errors.pass_out},
  question = {answer = truth, blame = errors.pass_out},
  move = {answer = function(_, value) return value ~= false end, blame = errors.pass_out},
  builder = {answer = instance_or_nil(GObject.Object, 'an object'), blame = errors.pass_out},
}

local function is_callable(value)
  local meta = getmetatable(value)
  return type(value) == 'function' or (type(meta) == 'table' and meta.__call ~= nil)
end

-- Gives a function for the library to call in place of `func`, whose first argument is its state.
-- `name` is what messages call it.
return function(kind, name, func)
  if type(func) == 'thread' then
    error(name .. ' is a coroutine, but the tree would not wait for it. '
      .. 'Yield in the work() of a GameFlow.AsyncState', 0)
  elseif not is_callable(func) then
    error(('%s must be a function, and not a %s'):format(name, type(func)), 0)
  end

  local adapt, answer = KINDS[kind].adapt, KINDS[kind].answer
  local blame = KINDS[kind].blame or errors.raise
  func = adapt and adapt(func) or func

  local function run(...)
    local result = func(...)
    return answer and answer(name, result)
  end

  return function(...)
    local ok, result = pcall(run, ...)
    if ok then return result end
    blame((...), result)
    return KINDS[kind].fallback
  end
end
