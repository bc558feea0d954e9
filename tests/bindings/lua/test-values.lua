-- Functions and values that are handed to the library, from Lua.

local lgi = require('lgi')
local GameFlow = lgi.require('GameFlow', '1')
local Gio, GObject = lgi.Gio, lgi.GObject

local harness = require('harness')
local collect, equal, logged, say = harness.collect, harness.equal, harness.logged, harness.say
local test = harness.test

local function build() return harness.fill(GameFlow.Machine(), 'a', 'b') end

test('a-callback-state-has-a-function-for-each-hook', function()
  local root = build()
  local a = root:find('a')
  a:set_suspend_func(function() say('suspend') end)
  a:set_resume_func(function() say('resume') end)
  a:set_draw_after_func(function(_, canvas) say('draw_after(%s)', canvas) end)
  a:set_completed_func(function() say('completed') end)

  root:start()
  root:push('b')
  root:pop()
  root:draw(nil)
  a:complete()
  equal(logged(), '+a suspend +b resume draw_after(nil) completed')
  root:stop()
end)

test('destroy-breaks-a-cycle-through-the-tree', function()
  local function play(ending)
    local root = build()
    root:on_event('a', 'b', 'next'):set_guard(function() return root.active end)
    root:start()
    root[ending](root)
    return harness.watch(root, 'active')
  end

  equal(harness.is_freed(play('stop')), false)
  equal(harness.is_freed(play('destroy')), true)
end)

test('setters-take-values-of-any-type-that-fits', function()
  local root = build()
  local address = Gio.InetSocketAddress.new_from_string('127.0.0.1', 0)
  local client = Gio.SocketClient {local_address = address}
  local engine = GameFlow.Engine {name = 'old', max_catch_up = 2}
  local b = root:find('b')
  b:add_setter(client, 'tls', true)
  b:add_setter(client, 'family', 'IPV6')
  b:add_setter(client, 'local-address', nil)
  b:add_setter(engine, 'name', 'new')
  b:add_setter(engine, 'max-catch-up', 9)
  b:add_setter(engine, 'context', Gio.SimpleAction {name = 'world'})
  local function values()
    return ('%s %s %s %s %d %s'):format(client.tls, client.family, client.local_address == address,
      engine.name, engine.max_catch_up, engine.context and engine.context.name)
  end

  root:start()
  collect()
  root:go_to('b')
  equal(values(), 'true IPV6 false new 9 world')
  collect()
  root:stop()
  equal(values(), 'false INVALID true old 2 nil')
end)

test('a-setter-holds-its-object-weakly', function()
  local root = build()
  local function set()
    local action = Gio.SimpleAction {name = 'doomed'}
    root:find('a'):add_setter(action, 'enabled', GObject.Value('gboolean', false))
    root:start()
    return harness.watch(action, 'enabled')
  end

  equal(harness.is_freed(set()), true)
  root:stop()
end)

local function show(value)
  if type(value) ~= 'table' then return ('%q'):format(value) end

  local items = {}
  for key, item in pairs(value) do items[#items + 1] = ('%q=%s'):format(key, show(item)) end
  table.sort(items)
  return '{' .. table.concat(items, ',') .. '}'
end

test('plain-values-are-sent-and-read-back', function()
  local root = build()
  root:on_event('a', nil, 'look', {action = function(a) say('%s', show(a.payload)) end})
  root:find('a'):set_event_func(nil)
  root:start()
  logged()

  for _, value in ipairs {
    false, 0, 2.0, math.maxinteger, '', 'é', '\0\255', {}, {1, false, {'x'}}, {a = {b = true}},
  } do
    root:send('look', value)
    equal(logged(), show(value))
  end

  root:send('look')
  root:send_later(1, 'look', 1)
  root:send_every(1, 'look', 2)
  root:tick(1)
  root:send_buffered(1, 'look', 3)
  equal(logged(), 'nil 1 2 3')
  root:stop()
end)

test('a-value-that-would-not-come-back-is-refused', function()
  local root, knot = build(), {}
  knot[1] = knot

  harness.assert_throws('cannot hold a userdata', root.send, root, 'look', {root})
  harness.assert_throws('is a list, or has only strings', root.send, root, 'look', {1, nil, 3})
  harness.assert_throws('itself', root.send, root, 'look', knot)
end)

test('a-transition-takes-options', function()
  local root = build()
  equal(root:on_event('a', 'b', 'noise', {
    guard = function(a) return a.payload > 1 end,
    action = function() say('action') end,
    kind = 'PUSH',
    label = 'loud',
  }).label, 'loud')
  harness.assert_throws('named "gaurd"', root.on_event, root, 'a', 'b', 'noise', {gaurd = 1})
  harness.assert_throws('options are a table', root.on_event, root, 'a', 'b', 'noise', print)

  root:start()
  root:send('noise', 1)
  root:send('noise', 2)
  equal(logged(), '+a a.noise(1) a.noise(2) action +b')
  equal(root.depth, 2)
  root:stop()
end)

test('when-watches-a-property', function()
  local root, power = build(), Gio.SimpleAction {name = 'power'}
  local function is_off() return not power.enabled end
  root:when('a', 'b', {guard = is_off, watch = {{power, 'enabled'}}})

  root:start()
  power.enabled = false
  equal(logged(), '+a +b')
  root:stop()
end)

harness.run()
