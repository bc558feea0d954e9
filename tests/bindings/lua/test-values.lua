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
  b:add_setter(client, 'tls', GObject.Value('gboolean', true))
  b:add_setter(client, 'family', GObject.Value(Gio.SocketFamily, 'IPV6'))
  b:add_setter(client, 'local-address', nil)
  b:add_setter(engine, 'name', GObject.Value('gchararray', 'new'))
  b:add_setter(engine, 'max-catch-up', GObject.Value('gdouble', 9))
  b:add_setter(engine, 'context', GObject.Value(Gio.Action, Gio.SimpleAction {name = 'world'}))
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

harness.run()
