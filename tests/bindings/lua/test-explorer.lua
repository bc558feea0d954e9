-- The explorer, from Lua.

local lgi = require('lgi')
local GameFlow = lgi.require('GameFlow', '1')
local Explorer, GObject = GameFlow.Explorer, lgi.GObject

local harness = require('harness')
local equal, test = harness.equal, harness.test

local Gate = harness.subclass(GameFlow.Machine, {turn = function() end})
Gate._property.paid = GObject.ParamSpecBoolean('paid', '', '', false, {'READWRITE'})
Gate._flow = [[gate {
  shut { on open if paid -> opening; }
  opening { work => turn; done -> open; catch -> shut; }
  open { on close -> shut; }
}]]

local function explore()
  local explorer = Explorer.new(Gate)
  explorer:add_move('pay', function(gate) gate.paid = true end)
  return explorer
end

test('a-fault-comes-with-moves-that-replay', function()
  local explorer = explore()
  explorer:add_invariant('shut', function(gate) return gate.current.name ~= 'open' end)

  equal(select(2, explorer:search()).code, 'INVARIANT')
  local moves = explorer:dup_moves()
  equal(table.concat(moves, ','), 'pay,send open,reply /opening')
  equal(select(2, explorer:replay(moves)).code, 'INVARIANT')
end)

test('a-sound-program-passes', function()
  local explorer, codes = explore(), {}
  explorer:add_event('open', {by = 'hand'})
  explorer:add_error(lgi.GLib.Error(lgi.Gio.IOErrorEnum, 'BUSY', 'jammed'))
  explorer:add_goal('shut', function(gate) return gate.current.name == 'shut' end)
  function explorer:on_work_returned(_, _, problem)
    codes[problem and problem.code or 'OK'] = true
  end

  assert(explorer:search())
  assert(explorer:wander(1, 50))
  equal(#explorer:list_untaken(), 0)
  equal(codes.BUSY and codes.OK, true)
end)

test('the-search-throws-an-error-from-each-of-its-callbacks', function()
  local calls
  local function boom()
    calls = calls + 1
    return calls > 1 or error('on purpose', 0)
  end
  local function check(explorer)
    calls = 0
    equal(harness.thrown_by(explorer.search, explorer), 'on purpose')
  end

  for _, method in ipairs {'add_move', 'add_invariant', 'add_goal'} do
    local explorer = explore()
    explorer[method](explorer, 'boom', boom)
    check(explorer)
  end

  local explorer = explore()
  explorer.on_work_started = boom
  check(explorer)
  check(Explorer.new(boom))
  harness.assert_throws('must return an object', Explorer.search, Explorer.new(table.pack))
end)

harness.run()
