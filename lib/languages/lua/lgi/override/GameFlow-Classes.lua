-- Subclasses and their hooks, and the handlers of signals.

local lgi = require('lgi')
local core = require('lgi.core')
local errors = require('lgi.override.GameFlow-Errors')
local protect = require('lgi.override.GameFlow-Callbacks')
local GameFlow, Gio, GObject = lgi.GameFlow, lgi.Gio, lgi.GObject
local State = GameFlow.State

-- Each hook's kind of callback.
local HOOKS = {
  enter = 'plain',
  run = 'plain',
  exit = 'plain',
  completed = 'plain',
  suspend = 'plain',
  resume = 'plain',
  handle_event = 'test',
  draw = 'plain',
  draw_after = 'plain',
  save_data = 'save_data',
  restore_data = 'restore_data',
  next_state = 'next_state',
  start_task = 'start_task',
  work_finish = 'work_finish',
  work_discard = 'plain',
}

local STATE_SIGNALS = {entered = true, exited = true, completed = true}

-- Whether a script has given the class this method, itself or by inheritance.
local function is_written(class, key)
  while rawget(class, '_override') do
    if rawget(class, key) then return true end
    class = class._parent
  end
  return false
end

local function hook_up(class, struct, hook, kind, key)
  local func = protect(kind, ('%s.%s'):format(class._name, key), rawget(class, key))
  class._guard[hook], struct[hook] = core.marshal.callback(class._class[hook].callable, func)
end

-- Hooks stay plain functions in their class, so that `Parent.do_enter(self)` is an ordinary call.
-- The library gets them as the first instance is made.
local class_init = GObject.Object._class_init
function State._class_init(class, struct)
  class_init(class, struct)
  rawset(class, '_is_sealed', true)

  for hook, kind in pairs(HOOKS) do
    if rawget(class, 'do_' .. hook) then
      hook_up(class, struct, hook, kind, 'do_' .. hook)
    elseif rawget(class, hook) and not is_written(class, 'do_' .. hook) then
      errors.warn('%s.%s is no hook, so the tree will not call it. Name it do_%s',
        class._name, hook, hook)
    end
  end

  if rawget(class, 'work') and GObject.Type.is_a(class._gtype, GameFlow.AsyncState._gtype)
    and not is_written(class, 'do_start_task') then
    hook_up(class, struct, 'start_task', 'work', 'work')
  end
end

local derived_mt = require('lgi.class').derived_mt
local subclass_mt = derived_mt:clone('derived')

-- A path is taken from the folder of the script that names it.
local function load_chart(flow, script)
  if type(flow) ~= 'string' then return flow end
  if flow:find('{') then return assert(GameFlow.Chart.new_from_string(flow)) end

  local folder = Gio.File.new_for_path(script:match('^@(.*)') or 'script'):get_parent()
  local file = Gio.File.new_for_commandline_arg_and_cwd(flow, folder:get_path())
  return assert(GameFlow.Chart.new_from_file(file))
end

function subclass_mt:__newindex(key, value)
  local hook = type(key) == 'string' and key:match('^do_(.+)$')
  if key == '_flow' then
    return rawset(self, key, load_chart(value, debug.getinfo(2, 'S').source))
  elseif hook == 'work_async' then
    error(('%s.do_work_async cannot be written in Lua. Write work() instead'):format(self._name), 2)
  elseif not HOOKS[hook] then
    return derived_mt.__newindex(self, key, value)
  elseif rawget(self, '_is_sealed') then
    error(('%s.%s comes too late, after the first instance'):format(self._name, key), 2)
  elseif not self._class[hook] then
    error(('%s has no hook named %s'):format(self._name, hook), 2)
  end

  -- Refused here, where the error can reach the script.
  protect(HOOKS[hook], ('%s.%s'):format(self._name, key), value)
  rawset(self, key, value)
end

local derive = State.derive
function State:derive(...)
  return setmetatable(derive(self, ...), subclass_mt)
end

-- `object.on_x = f` connects, and so do `object.on_x:connect(f)` and `object.on_x[detail] = f`.
local access_signal = GObject.Object._access_signal
local function access_protected_signal(class, object, info, ...)
  local function wrap(handler)
    local is_own = State:is_type_of(object) and STATE_SIGNALS[info.name]
    return protect(is_own and 'plain' or 'bystander', 'the handler of ' .. info.name, handler)
  end

  if select('#', ...) > 0 then return access_signal(class, object, info, wrap(...)) end

  local pad = access_signal(class, object, info)
  local connect = pad.connect
  function pad:connect(handler, ...) return connect(self, wrap(handler), ...) end
  getmetatable(pad).__newindex = function(self, detail, handler) self:connect(handler, detail) end
  return pad
end

for _, name in ipairs {'State', 'Transition', 'Tracer', 'Chart', 'Explorer'} do
  GameFlow[name]._access_signal = access_protected_signal
end

return {HOOKS = HOOKS}
