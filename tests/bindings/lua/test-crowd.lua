-- Crowds, from Lua.

local lgi = require('lgi')
local GameFlow, GLib = lgi.require('GameFlow', '1'), lgi.GLib

local harness = require('harness')
local collect, equal, logged, say = harness.collect, harness.equal, harness.logged, harness.say
local seven, test, Test = harness.seven, harness.test, harness.Test

local function pack(agents) return string.pack(('I4'):rep(#agents), table.unpack(agents)) end

local Mood = Test:class('Mood', GameFlow.State)

function Mood:do_enter()
  local agents = self:get_agents()
  equal(self:dup_agents_bytes().data, pack(agents))
  table.sort(agents)
  say('+%s(' .. ('%d'):rep(#agents, ',') .. ')', self.name, table.unpack(agents))
end

local function chart()
  local machine = GameFlow.Machine()
  machine:add('idle', Mood())
  machine:add('alert', Mood())
  machine:on_event('idle', 'alert', 'noise')
    :set_guard(function(idle) return idle:get_event_data().value == 7 end)
  machine:on_event('idle', 'alert', 'wake')
  machine:on_timeout('alert', 'idle', 1)
  return machine
end

local function start(crowd)
  for agent = 0, 3 do equal(crowd:add(), agent) end
  collect()
  crowd:start()
  crowd:tick(0.5)
  equal(logged(), '+idle(0,1,2,3)')
  return crowd
end

test('events-reach-the-agents-that-they-name', function()
  local crowd = start(GameFlow.Crowd.new(chart()))

  equal(crowd:send(0, 'noise', 7), true)
  crowd:send_many({1, 2}, 'noise', 7)
  crowd:tick(1)
  crowd:send_bytes(GLib.Bytes(pack {1, 3}), 'noise', seven())
  crowd:send('noise', 7)
  equal(logged(), '+alert(0) +alert(1,2) +idle(0,1,2) +alert(1,3) +alert(0,2)')
  crowd:stop()
end)

test('a-subclass-gives-its-fields-to-the-chart', function()
  local Horde, machine = Test:class('Horde', GameFlow.Crowd), chart()
  machine:on_condition('idle', 'alert', function(idle)
    return idle:get_crowd().priv.hurt == idle:get_agents()[1]
  end)
  local horde = start(Horde {chart = machine})

  horde.priv.hurt = 3
  horde:tick(0.5)
  equal(logged(), '+alert(3)')
  horde:stop()
end)

test('send_later-takes-one-number-or-many', function()
  local crowd = start(GameFlow.Crowd.new(chart()))

  crowd:send_later(0, 0.1, 'wake')
  crowd:send_later({1, 2}, {0.2, 0.3}, 'wake')
  crowd:send_later(0.4, 'wake')
  for _ = 1, 4 do crowd:tick(0.1) end
  equal(logged(), '+alert(0) +alert(1) +alert(2) +alert(3)')
  crowd:stop()
end)

harness.run()
