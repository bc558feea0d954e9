-- Chart files and their owners, from Lua.

local lgi = require('lgi')
local GameFlow = lgi.require('GameFlow', '1')
local Chart, Machine, Gio, GObject = GameFlow.Chart, GameFlow.Machine, lgi.Gio, lgi.GObject

local harness = require('harness')
local equal, logged, say = harness.equal, harness.logged, harness.say
local subclass, test = harness.subclass, harness.test

local Door = lgi.package('Open'):class('Door', GameFlow.State)
function Door:do_enter() say('open') end

local function lock_class(parent)
  local Lock = subclass(parent, {})
  Lock._property.battery = GObject.ParamSpecInt('battery', '', '', 0, 100, 100, {'READWRITE'})

  function Lock:_init() self.priv.battery, self.priv.alarm = 100, Gio.SimpleAction {name = 'a'} end
  function Lock:is_right(shut) return shut.payload == 1234 end
  function Lock:buzz(state) say('buzz(%s)', state.name) end
  function Lock:grace() return 2 end
  function Lock:blink(_, delta) say('blink(%g)', delta) end
  function Lock:paint(_, canvas) say('paint(%s)', canvas) end

  function Lock:turn_bolt(opening, cancellable)
    assert(Gio.MemoryInputStream():async_read_bytes(1))
    say('%s(%d,%s)', opening.name, self.battery, cancellable:is_cancelled())
  end

  return Lock
end

local Owner, Root = lock_class(GObject.Object), lock_class(Machine)
Root._flow = '../lock.flow'

local function operate(lock, root)
  root:start()
  root:send('code', 1)
  assert(harness.spawn(function() return root:async_call('code', 1234) end)())
  root:tick(2)
  lock.priv.alarm.enabled = false
  lock.battery = 1
  root:tick(1)
  root:draw()
  root:stop()
  equal(logged(), 'buzz(shut) opening(100,false) open open blink(1) paint(nil) buzz(flat)')
end

test('a-state-is-the-owner-of-its-chart', function()
  local lock = Root()
  operate(lock, lock)
end)

test('any-other-object-gets-a-tree', function()
  local lock = Owner()
  operate(lock, assert(Root._flow:build(lock)))
end)

test('a-running-tree-goes-with-its-owner', function()
  local function drop()
    local lock = Owner()
    local root = assert(Root._flow:build(lock))
    root:start()
    lock.battery = 1
    return harness.watch(root, 'active')
  end

  local watched = drop()
  harness.collect()
  harness.drain()
  equal(harness.is_freed(watched), true)
end)

test('a-subclass-inherits-the-chart', function()
  local Heir = subclass(subclass(Machine, {_flow = 'm { only; }'}), {})
  equal(Heir():get_first_child().name, 'only')
end)

test('functions-may-be-bound-with-no-owner', function()
  local chart = Chart.new_from_string('bell { idle { on ring if is_loud => chime; } }')
  chart:bind_guard('is_loud', function(idle) return idle.payload > 1 end)
  chart:bind_action('chime', function() say('chime') end)
  local bell = assert(chart:build())

  bell:start()
  equal(bell:send('ring', 1), false)
  equal(bell:send('ring', 2), true)
  equal(logged(), 'chime')
end)

test('a-reload-finds-new-methods', function()
  local chart = Chart.new_from_string('bell { idle; }')
  local bell = subclass(Machine, {_flow = chart, chime = function() say('chime') end})()

  bell:start()
  assert(chart:reload('bell { idle { on ring => chime; } }'))
  bell:send('ring')
  equal(logged(), 'chime')
end)

test('an-error-from-each-function-is-a-raise', function()
  local function boom() error('on purpose', 0) end

  for _, line in ipairs {
    'enter => boom', 'run => boom', 'draw => boom', 'poll boom -> b', 'after boom -> b',
  } do
    local root = subclass(Machine, {boom = boom, _flow = ('m { a { %s; } b; }'):format(line)})()
    equal(harness.thrown_by(function()
      root:start()
      root:tick(1)
      root:draw()
    end), 'on purpose')
  end
end)

test('a-chart-that-does-not-fit-is-refused-by-name', function()
  local function make(flow) return subclass(Machine, {_flow = flow})() end

  harness.assert_throws('1:%d+: no state named "c"', make, 'm { a { on go -> c; } }')
  harness.assert_throws('lua/missing.flow', make, 'missing.flow')
  harness.assert_throws('"stop"', make, 'm { a { enter => stop; } }')
end)

harness.run()
