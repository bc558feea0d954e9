-- Hooks, transitions, signals and ownership, from Lua.

local lgi = require('lgi')
local GameFlow = lgi.require('GameFlow', '1')
local Gio, GObject = lgi.Gio, lgi.GObject

local harness = require('harness')
local equal, logged, say = harness.equal, harness.logged, harness.say
local seven, test, Test = harness.seven, harness.test, harness.Test

-- Overrides every hook, and chains up from each.
local Probe = Test:class('Probe', GameFlow.State)

function Probe:note(text) say(self.name .. '.' .. text) end

for _, hook in ipairs {'enter', 'exit', 'completed', 'suspend', 'resume'} do
  Probe['do_' .. hook] = function(self)
    self:note(hook)
    GameFlow.State['do_' .. hook](self)
  end
end

for _, hook in ipairs {'draw', 'draw_after'} do
  Probe['do_' .. hook] = function(self, canvas)
    self:note(('%s(%s)'):format(hook, canvas and canvas.name or ''))
    GameFlow.State['do_' .. hook](self, canvas)
  end
end

function Probe:do_run(delta)
  self:note(('run(%s)'):format(delta))
  GameFlow.State.do_run(self, delta)
end

function Probe:do_handle_event(event, data)
  self:note(('%s(%s)'):format(event, data and data:print() or ''))
  return GameFlow.State.do_handle_event(self, event, data) or event == 'mine'
end

local Chooser = Test:class('Chooser', GameFlow.Machine)

function Chooser:do_enter()
  say('root.enter')
  GameFlow.Machine.do_enter(self)
end

function Chooser:do_next_state(completed)
  say(('root.next_state(%s)'):format(completed.name))
  if completed.name == 'a' then return self:find('c') end
  return GameFlow.Machine.do_next_state(self, completed)
end

local Counter = Test:class('Counter', Probe)

Counter._property.score = GObject.ParamSpecInt('score', '', '', 0, 100, 0, {'READABLE', 'WRITABLE'})

function Counter:_init() self.priv.score, self.priv.step = 0, 10 end

function Counter:do_run(delta)
  Probe.do_run(self, delta)
  self.score = self.score + self.priv.step
end

local function build(root, a)
  root = root or GameFlow.Machine()
  root:add('a', a or Probe())
  root:add('b', Probe())
  root:add('c', Probe())
  return root
end

test('every-hook-is-called-and-chains-up', function()
  local root = build(Chooser())
  root:start()
  root:tick(0.5)
  root:draw(Gio.SimpleAction {name = 'canvas'})
  root:draw(nil)
  equal(logged(), 'root.enter a.enter a.run(0.5) a.draw(canvas) a.draw_after(canvas) ' ..
    'a.draw() a.draw_after()')

  equal(root:send('mine', seven()), true)
  equal(root:send('other'), false)
  root:push('b')
  root:pop()
  equal(logged(), 'a.mine(7) a.other() a.suspend b.enter b.exit a.resume')

  root.current:complete()
  root.current:complete()
  equal(logged(), 'a.completed root.next_state(a) a.exit c.enter ' ..
    'c.completed root.next_state(c) c.exit')
  equal(root.active, false)
end)

test('signals-and-properties', function()
  local world = Gio.SimpleAction {name = 'world'}
  local a = Counter()
  local root = build(GameFlow.Machine {context = world}, a)
  for _, name in ipairs {'entered', 'exited', 'completed'} do
    a['on_' .. name] = function() say(name) end
  end
  a.on_notify.score = function() say(('score(%d)'):format(a.score)) end
  a:send_on_signal(world, 'notify::enabled', 'mine')
  root:on_complete('a', 'b')

  root:start()
  local cancellable = a:get_cancellable()
  root:tick(0.5)
  world.enabled = false
  equal(logged(), 'a.enter entered a.run(0.5) score(10) a.mine(false)')
  equal(('%s %d %s'):format(a.active, a.ticks, a.elapsed), 'true 1 0.5')
  equal(a.parent, root)
  equal(a:find_context(Gio.SimpleAction), world)
  equal(root:observe_children():get_item(0), a)

  a:complete()
  root:stop()
  equal(logged(), 'a.completed completed a.exit exited b.enter b.exit')
  equal(a.is_complete and cancellable:is_cancelled(), true)
end)

test('callback-state', function()
  local state = GameFlow.CallbackState()
  state:set_enter_func(function() say('enter') end)
  state:set_run_func(function(_, delta) say(('run(%s)'):format(delta)) end)
  state:set_event_func(function(_, _, data) return data.value == 7 end)
  state:set_draw_func(function() say('draw') end)
  state:set_exit_func(function() say('exit') end)

  state:start()
  state:tick(0.5)
  equal(state:send('number', seven()), true)
  state:draw(nil)
  state:stop()
  equal(logged(), 'enter run(0.5) draw exit')
end)

test('engine-plays-until-a-post', function()
  local Game = Test:class('Game', GameFlow.Engine)

  function Game:do_enter() self:post('mine', seven()) end

  function Game:do_handle_event(event, data)
    say(('%s(%d)'):format(event, data.value))
    self:stop()
    return true
  end

  Game {time_scale = 0}:play()
  equal(logged(), 'mine(7)')
end)

test('the-tree-alone-keeps-its-states', function()
  local root = build(nil, Counter())
  root:find('a').priv.step = 21
  root:on_condition('a', 'b', function(a) return a.score == 42 end)
    :set_action(function(a) a:note('won') end)
  root:start()

  for _ = 1, 2 do
    collectgarbage()
    collectgarbage()
    root:tick(0.5)
  end
  root:stop()
  equal(logged(), 'a.enter a.run(0.5) a.run(0.5) a.exit a.won b.enter b.exit')
end)

test('a-stopped-and-dropped-tree-is-freed', function()
  local watched = {}
  local function play()
    local root = build(Chooser(), Counter())
    root:on_event('a', 'b', 'next'):set_guard(function() return true end)
    root:start()
    root:tick(0.5)
    root:send('next')
    root:stop()
    for i, state in ipairs {root, root:find('a'), root:find('b')} do
      watched[i] = harness.watch(state, 'active')
    end
  end

  play()
  for i = 1, 3 do equal(harness.is_freed(watched[i]), true) end
end)

test('an-error-passes-through-the-hook-of-a-parent-class', function()
  local Parent = harness.subclass(GameFlow.State, {do_enter = function() error('inner', 0) end})
  local Child = harness.subclass(Parent, {
    do_enter = function(self) say(harness.thrown_by(Parent.do_enter, self)) end,
  })

  Child():start()
  equal(logged(), 'inner')
end)

test('a-method-named-like-a-hook-gets-a-warning', function()
  harness.assert_warns('enter is no hook.*do_enter', function()
    harness.subclass(GameFlow.State, {enter = print})()
  end)
  harness.subclass(Probe, {enter = print})()
end)

test('a-hook-that-comes-after-the-first-instance-is-refused', function()
  local Late = harness.subclass(GameFlow.State, {})
  Late()

  harness.assert_throws('do_enter comes too late', function() Late.do_enter = print end)
end)

test('false-from-next_state-is-no-opinion', function()
  local Quest = harness.subclass(GameFlow.Machine, {do_next_state = function() return false end})
  local root = build(Quest())
  root:start()
  root.current:complete()

  equal(logged(), 'a.enter a.completed a.exit')
end)

harness.run()
