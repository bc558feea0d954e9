-- Makes the library's methods take Lua's own values, and throw what their callbacks threw.

local lgi = require('lgi')
local core = require('lgi.core')
local HOOKS = require('lgi.override.GameFlow-Classes').HOOKS
local errors = require('lgi.override.GameFlow-Errors')
local protect = require('lgi.override.GameFlow-Callbacks')
local values = require('lgi.override.GameFlow-Values')
local GameFlow, GLib, GObject = lgi.GameFlow, lgi.GLib, lgi.GObject
local Crowd, Engine, State = GameFlow.Crowd, GameFlow.Engine, GameFlow.State

-- The kind of callback that a method takes, where that is not a plain one.
local CALLBACKS = {
  add_goal = 'question',
  add_invariant = 'question',
  add_move = 'move',
  bind_guard = 'test',
  bind_time = 'time',
  bind_work = 'work',
  defer = 'bystander',
  on_condition = 'test',
  restore = 'recreate',
  set_event_func = 'test',
  set_filter = 'test',
  set_guard = 'test',
}
for hook, kind in pairs(HOOKS) do CALLBACKS[('set_%s_func'):format(hook)] = kind end

-- For each argument that needs it, by position, a function that gives what the library takes.
local function list_converters(info)
  local converters, position, hidden = {}, 0, 0

  for i = 1, #info.args do
    local interface = info.args[i].typeinfo.interface
    local name = interface and interface.fullname

    if hidden > 0 then
      hidden = hidden - 1
    else
      position = position + 1
      if name == 'GLib.Variant' then
        converters[position] = values.pack
      elseif interface and interface.type == 'callback' then
        converters[position] = function(func)
          if func == nil then return nil end
          local kind = CALLBACKS[info.name] or 'plain'
          return protect(kind, 'the function given to ' .. info.name, func)
        end
        -- Its data, and what frees that.
        hidden = 2
      elseif info.args[i].typeinfo.array_length then
        converters[position] = function(list) return type(list) == 'number' and {list} or list end
        hidden = 1
      end
    end
  end
  return converters, position
end

local function wrap_method(name, method, converters)
  return function(self, ...)
    local args = table.pack(...)
    for position, convert in pairs(converters) do args[position] = convert(args[position]) end
    return errors.outermost(self, name, method, self, table.unpack(args, 1, args.n))
  end
end

local function configure(transition, options)
  for key, value in pairs(options) do
    if key == 'watch' then
      for _, watched in ipairs(value) do transition:watch(table.unpack(watched)) end
    elseif GameFlow.Transition['set_' .. key] then
      transition['set_' .. key](transition, value)
    else
      error(('a transition has no option named "%s"'):format(key), 0)
    end
  end
end

local function take_options(add, n_args)
  return function(self, ...)
    local options = select(n_args + 1, ...) or {}
    if type(options) ~= 'table' then
      error('a transition’s options are a table, such as {guard = f}', 2)
    end

    local transition = add(self, table.unpack({...}, 1, n_args))
    if not transition then return nil end

    local ok, thrown = pcall(configure, transition, options)
    if not ok then
      -- Without its guard it would let anything through.
      self:remove_transition(transition)
      error(thrown, 0)
    end
    return transition
  end
end

-- lgi would lend the tree's own error, which is freed as the tree moves on.
local function own(value)
  return GLib.Error:is_type_of(value) and value:copy() or value
end

-- These run no callback, or answer through one.
local function is_left_alone(name)
  return name:match('^get_') or name:match('_async$') or name:match('_finish$')
end

local function wrap_class(class, class_info)
  for i = 1, #class_info.methods do
    local info = class_info.methods[i]
    local name, returned = info.name, info.return_type
    local method = class[name]

    if returned.tag == 'error' then
      class[name] = function(self) return own(method(self)) end
    elseif info.flags.is_method and not is_left_alone(name) then
      local converters, n_args = list_converters(info)
      method = wrap_method(name, method, converters)
      if returned.interface and returned.interface.fullname == 'GameFlow.Transition' then
        method = take_options(method, n_args)
      end
      class[name] = method
    end
  end

  function class._access_property(_, object, property, ...)
    return own(errors.outermost(object, 'property', GObject.Object._access_property,
      class, object, property, ...))
  end
end

local namespace = core.gi.GameFlow
for i = 1, #namespace do
  if namespace[i].type == 'object' then wrap_class(GameFlow[namespace[i].name], namespace[i]) end
end

-- lgi aborts if it has to pass a GError, so these go through their literal forms.
for name, class in pairs {
  add_error = GameFlow.Explorer, fail = State, set_error = GameFlow.Transition,
} do
  class[name] = function(self, problem)
    if problem == nil and name == 'set_error' then
      self.error = nil
    else
      class[name .. '_literal'](self, errors.split(problem))
    end
  end
end

local new_explorer = GameFlow.Explorer.new
function GameFlow.Explorer.new(build)
  return new_explorer(protect('builder', 'the function given to Explorer.new', build))
end

State._attribute = {
  payload = {get = function(self) return values.unpack(self:get_event_data()) end},
}

local add_setter = State.add_setter
function State:add_setter(object, property, value)
  add_setter(self, object, property, values.pack_property(object, property, value))
end

local call_async = State.call_async
function State:call_async(event, data, ...)
  errors.outermost(self, 'call', call_async, self, event, values.pack(data), ...)
end

function State:async_call(event, data)
  local caller, is_main = coroutine.running()
  if is_main then error('async_call waits, so it needs a coroutine from Gio.Async.start', 2) end

  self:call_async(event, data, lgi.Gio.Async.cancellable, caller)
  return self.call_finish(coroutine.yield())
end

-- With no agent before them, the arguments are those of a state's method.
for name, event_position in pairs {send = 1, send_later = 2} do
  local to_agents = Crowd[name]
  Crowd[name] = function(self, ...)
    return (type(select(event_position, ...)) == 'string' and State[name] or to_agents)(self, ...)
  end
end

-- The interpreter tells of Ctrl-C by an error in the next Lua function, which lgi would only log.
local SIGINT = 2
local play = Engine.play
function Engine:play()
  local source = GLib.unix_signal_add(GLib.PRIORITY_DEFAULT, SIGINT, function()
    if self.active then errors.pass_out(self, 'interrupted!') end
    return true
  end)
  local ok, thrown = pcall(play, self)

  GLib.source_remove(source)
  if not ok then error(thrown, 0) end
end
