-- Rates, timed events and the tickless engine, from Lua.

local GameFlow = require('lgi').require('GameFlow', '1')

local harness = require('harness')
local collect, equal, fill, logged = harness.collect, harness.equal, harness.fill, harness.logged
local seven, test = harness.seven, harness.test

test('a-rate-scales-a-repeating-event', function()
  local root = fill(GameFlow.Machine {clock_rate = 4}, 'a')
  root:start()
  local a = root.current
  a:set_clock_rate(0.5)
  local id = a:send_every(1, 'beat', seven())
  collect()

  root:tick(1)
  a:cancel_send(id)
  root:tick(1)
  equal(logged(), '+a a.beat(7) a.beat(7)')
  equal(('%g %g %g'):format(root:get_clock_rate(), a.clock_rate, a.elapsed), '4 0.5 4')
  root:stop()
end)

test('a-buffered-event-is-offered-until-it-is-taken', function()
  local root = fill(GameFlow.Machine(), 'a', 'b')
  root:on_event('a', 'b', 'jump'):set_guard(function(a) return a.ticks == 1 end)
  root:start()

  root:send_buffered(1, 'jump', seven())
  root:tick(0.25)
  root:tick(0.25)
  equal(logged(), '+a a.jump(7) a.jump(7) +b')
  root:stop()
end)

test('a-tickless-engine-runs-on-fake-time', function()
  local engine = GameFlow.Engine {tickless = true, manual = true}
  engine:add('hour', GameFlow.Delay.new(3600))
  engine:add('day', GameFlow.Delay {duration = 1}):set_duration(86400)
  fill(engine, 'done'):start()
  collect()

  equal(engine:get_time_to_wake(), engine.current.duration)
  engine:advance(3600)
  equal(engine.current:get_duration(), 86400)
  engine:advance(engine:get_time_to_wake())
  equal(logged(), '+done')
  equal(engine:get_time_to_wake(), -1)
  engine:stop()
end)

test('a-tickless-engine-wakes-for-its-timer', function()
  local engine = GameFlow.Engine()
  engine:set_tickless(true)
  engine:add('nap', GameFlow.Delay.new(0.01))
  fill(engine, 'done'):find('done').on_entered = function(done) done:complete() end

  engine:play()
  equal(logged(), '+done')
  equal(('%s %s %d'):format(engine.tickless, engine:get_tickless(), engine.ticks), 'true true 0')
end)

harness.run()
