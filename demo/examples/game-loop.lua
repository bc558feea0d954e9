#!/usr/bin/env lua5.3
-- A whole game loop: an engine runs a set-up state and then a Run, in which a ball rolls between
-- two walls. Halfway through, the game pauses for a moment.

local GameFlow = require('lgi').require('GameFlow', '1')

local WALL = 20
local ball = {}

local engine = GameFlow.Engine()

local set_up = engine:add('set-up', GameFlow.CallbackState())
set_up:set_enter_func(function(state)
  ball.position, ball.speed = 0, 1
  print('set-up: the ball is at ' .. ball.position)
  state:complete()
end)

local run = engine:add('run', GameFlow.Run())

local function add_to_phase(phase, name, func)
  run:get_phase(phase):add(name, GameFlow.CallbackState()):set_run_func(func)
end

-- A real game reads its keys here. A state's clock stands still while the game is paused.
add_to_phase('INPUT', 'keys', function(state)
  if state.ticks == 31 then
    print('input: pause')
    run.paused = true
  elseif state.ticks == 61 then
    print('input: quit')
    run:complete()
  end
end)

add_to_phase('UPDATE', 'ball', function()
  ball.position = ball.position + ball.speed
end)

add_to_phase('COLLISION', 'walls', function()
  if ball.position == 0 or ball.position == WALL then
    ball.speed = -ball.speed
    print('collision: bounce at ' .. ball.position)
  end
end)

add_to_phase('RENDER', 'screen', function(state)
  if state.ticks % 5 == 0 then
    print('render: |' .. (' '):rep(ball.position) .. 'o' .. (' '):rep(WALL - ball.position) .. '|')
  end
end)

-- When all its states have completed, the paused phase ends and the game goes on.
local wait = run:get_phase('PAUSED'):add('wait', GameFlow.Delay { duration = 0.5 })
function wait.on_completed()
  print('paused: resume')
end

engine:play()
print(('engine: stopped after %d ticks'):format(engine.ticks))
