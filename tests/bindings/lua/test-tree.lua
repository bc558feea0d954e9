-- Reading and driving a tree, and its ties to other objects, from Lua.

local lgi = require('lgi')
local GameFlow = lgi.require('GameFlow', '1')
local Gio, GLib, GObject = lgi.Gio, lgi.GLib, lgi.GObject

local harness = require('harness')
local collect, equal, logged, say = harness.collect, harness.equal, harness.logged, harness.say
local seven, test = harness.seven, harness.test

local function build() return harness.fill(GameFlow.Machine(), 'a', 'b') end

test('the-version-is-that-of-the-typelib', function()
  equal(GameFlow.get_major_version(), GameFlow.MAJOR_VERSION)
  equal(GameFlow.get_minor_version(), GameFlow.MINOR_VERSION)
  equal(GameFlow.get_micro_version(), GameFlow.MICRO_VERSION)
end)

test('a-tree-is-walked', function()
  local root = build()
  root:start()
  root:push('b')
  collect()

  local b = root:get_first_child():get_next_sibling()
  equal(b.name .. root:get_stacked(0).name .. root:get_stacked(1).name, 'bab')
  equal(b:get_root(), root)
  equal(b:get_next_sibling(), nil)
  equal(b:get_first_child(), nil)
  assert(root:to_text():find('a.*suspended.*\n.*b'))
  root:stop()
end)

test('transitions-are-read-and-removed', function()
  local root = build()
  root:on_event('a', 'b', 'next'):set_guard(function(a) return a:get_event_data() ~= nil end)
  root:on_timeout('a', 'b', 2)
  root:start()
  root:tick(0.5)

  local list = root.current:list_transitions()
  collect()
  local next, late = list:get_item(0), list:get_item(1)
  equal(('%s %s %s'):format(next.trigger, next.event, next.guarded), 'EVENT next true')
  equal(('%s %g %g'):format(late:get_trigger(), late.duration, late:get_remaining()),
    'TIMEOUT 2 1.5')
  equal(('%s %s %g'):format(next:get_event(), late:get_guarded(), late:get_duration()),
    'next false 2')
  equal(late.event, nil)
  equal(next.machine, root)
  equal(root:can_send('next', seven()), true)
  equal(root:can_send('next'), false)

  root:remove_transition(next)
  collect()
  equal(next:get_machine(), nil)
  equal(root:can_send('next', seven()), false)
  root:stop()
end)

test('a-tracer-names-the-transition-that-was-refused', function()
  local root = build()
  root:on_event('a', 'b', 'next'):set_guard(function() return false end)
  root:start()

  local tracer = GameFlow.Tracer {root = root}
  function tracer:on_step(kind)
    if kind == 'REFUSED' then say('refused(%s)', self:get_transition().event) end
  end
  root:send('next')
  equal(logged(), '+a a.next() refused(next)')
  equal(tracer.root == root and tracer:get_root() == root, true)
  equal(tracer:get_transition(), nil)
  root:stop()
end)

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

test('a-deferred-function-waits-until-the-tree-settles', function()
  local root = build()
  root:on_event('a', 'b', 'next'):set_action(function(a)
    a:defer(function(state) say('deferred(%s)', state.name) end)
    say('action')
  end)

  root:start()
  root:send('next')
  equal(logged(), '+a a.next() action +b deferred(a)')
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

test('an-action-follows-the-tree-and-sends-its-parameter', function()
  local root = build()
  root:on_event('a', 'b', 'next')
  root:on_event('b', 'a', 'back')
  local next, back = root:create_action('next', GLib.VariantType('i')), root:create_action('back')
  local function enabled() return ('%s %s'):format(next.enabled, back.enabled) end

  root:start()
  collect()
  equal(enabled(), 'true false')
  next:activate(seven())
  equal(enabled(), 'false true')
  equal(logged(), '+a a.next(7) +b')
  root:stop()
  equal(enabled(), 'false false')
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
