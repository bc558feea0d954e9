-- Turns Lua's own values into GLib's, and back.

local lgi = require('lgi')
local GLib, GObject = lgi.GLib, lgi.GObject
local Variant = GLib.Variant

local values = {}

-- Well inside GVariant's own limit. It also ends a table that holds itself.
local MAX_DEPTH = 32

local function is_text(value)
  return type(value) == 'string' and utf8.len(value) and not value:find('\0', 1, true)
end

local pack

local function pack_table(source, depth)
  local items, count = {}, 0
  for key, item in pairs(source) do
    items[key], count = pack(item, depth + 1), count + 1
  end

  local length = 0
  for index in ipairs(items) do length = index end
  if length == count then return Variant('av', items) end

  for key in pairs(items) do
    if not is_text(key) then
      error('a table in a payload is a list, or has only strings for keys', 0)
    end
  end
  return Variant('a{sv}', items)
end

function pack(value, depth)
  if depth > MAX_DEPTH then
    error(('a payload cannot hold itself, or be more than %d levels deep'):format(MAX_DEPTH), 0)
  end

  local sort = math.type(value) or type(value)
  if sort == 'boolean' then return Variant.new_boolean(value) end
  if sort == 'float' then return Variant.new_double(value) end
  -- lgi would pass it through a float.
  if sort == 'integer' then
    return Variant.new_from_bytes(GLib.VariantType.INT64, GLib.Bytes(('=i8'):pack(value)), true)
  end
  if is_text(value) then return Variant.new_string(value) end
  if sort == 'string' then
    return Variant.new_from_bytes(GLib.VariantType.BYTESTRING, GLib.Bytes(value), true)
  end
  if sort == 'table' then return pack_table(value, depth) end
  if Variant:is_type_of(value) then return value end

  error(('a payload cannot hold a %s. '):format(sort)
    .. 'Use a boolean, number, string or GLib.Variant, or a table of them', 0)
end

function values.pack(value)
  if value == nil then return nil end
  return pack(value, 0)
end

function values.unpack(variant)
  if not variant then return nil end

  local sort = variant.type
  if sort == 'x' then return (('=i8'):unpack(tostring(variant.data))) end
  if sort == 'ay' then return tostring(variant.data) end
  if sort:match('^[ynqiut]$') then return math.tointeger(variant.value) or variant.value end
  if not variant:is_container() then return variant.value end

  local result = {}
  for i = 1, variant:n_children() do
    local child = variant:get_child_value(i - 1)
    if sort:match('^a{') then
      result[values.unpack(child:get_child_value(0))] = values.unpack(child:get_child_value(1))
    else
      result[i] = values.unpack(child)
    end
  end
  if sort:match('^[vm]') then return result[1] end
  return result
end

-- Boxes a plain value, by which unpack_saved tells it from a variant of the state's own.
function values.pack_saved(value)
  if value == nil or Variant:is_type_of(value) then return value end
  return Variant.new_variant(values.pack(value))
end

function values.unpack_saved(variant)
  if variant and variant.type == 'v' then return values.unpack(variant) end
  return variant
end

local PLAIN_TYPES = {
  boolean = 'gboolean', float = 'gdouble', integer = 'gint64', string = 'gchararray',
}

-- A plain value keeps its own type, so that the library can refuse one that does not fit.
function values.pack_property(object, name, value)
  if value == nil or GObject.Value:is_type_of(value) then return value end

  local pspec = GObject.Object._class.find_property(object._class, name)
  local gtype = PLAIN_TYPES[math.type(value) or type(value)]
  if pspec and (not gtype or GObject.Type.is_a(pspec.value_type, GObject.Type.ENUM)) then
    gtype = pspec.value_type
  end
  return gtype and GObject.Value(gtype, value)
end

return values
