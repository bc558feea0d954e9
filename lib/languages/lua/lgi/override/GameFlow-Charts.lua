-- Chart files: an owner's methods are their functions, and `_flow` gives one to each instance.

local lgi = require('lgi')
local core = require('lgi.core')
local GameFlow, GObject = lgi.GameFlow, lgi.GObject
local Chart, State = GameFlow.Chart, GameFlow.State

-- What an owner has from a library does not count, and would not expect a state.
local function find_method(owner, key)
  local class = owner._type
  while rawget(class, '_override') do
    if type(rawget(class, key)) == 'function' then return rawget(class, key) end
    class = class._parent
  end
end

local function resolve(chart, owner, name, role)
  local key = name:gsub('-', '_')
  if role == 'TYPE' or not owner or not find_method(owner, key) then return end

  -- This must not hold an owner. Once that has been collected, its tree is about to go too.
  chart['bind_' .. role:lower()](chart, name, function(state, ...)
    local current = state:get_owner()
    if not current then return role == 'TIME' and 0 end
    return current[key](current, state, ...)
  end)
end

local function find_object(_, object, name)
  local field = core.object.env(object)[(name:gsub('-', '_'))]
  return GObject.Object:is_type_of(field) and field or nil
end

for _, name in ipairs {'apply', 'build'} do
  local method = Chart[name]
  Chart[name] = function(self, ...)
    if not self.collected_owners then
      self.collected_owners, self.on_resolve, self.on_find_object = true, resolve, find_object
    end
    return method(self, ...)
  end
end

function State:_construct(gtype, parameters, ...)
  local state = GObject.Object._construct(self, gtype, parameters, ...)
  local chart = self._flow

  -- With a pointer for parameters, lgi only wraps a state that there already is.
  if chart and type(parameters) ~= 'userdata' then assert(chart:apply(state)) end
  return state
end
