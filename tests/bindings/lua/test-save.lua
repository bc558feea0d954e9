-- Saving and restoring, from Lua.

local lgi = require('lgi')
local GameFlow, GLib = lgi.require('GameFlow', '1'), lgi.GLib

local harness = require('harness')
local collect, equal, logged, say = harness.collect, harness.equal, harness.logged, harness.say
local seven, test, Test = harness.seven, harness.test, harness.Test

local Enemy = Test:class('Enemy', GameFlow.State)

function Enemy:do_save_data() return self.priv.health and GLib.Variant('i', self.priv.health) end

function Enemy:do_restore_data(data)
  self.priv.health = data and data.value
  say('%s.restore(%s)', self.name, data and data:print())
end

local function build()
  local root = harness.fill(GameFlow.Group(), 'score')
  local score = root:find('score')
  score:set_save_data_func(seven)
  score:set_restore_data_func(function(_, data) say('score.restore(%d)', data.value) end)
  return root
end

local function save_fight()
  local root = build()
  root:start()
  root:add('orc', Enemy()).priv.health = 3
  root:add('ghost', Enemy())
  root:find('score'):send_later(1, 'bonus', seven())
  root:tick(0.5)

  local saved = root:save()
  root:stop()
  logged()
  collect()
  return saved
end

local function refusal(saved, recreate)
  local root = build()
  local ok, problem = root:restore(saved, recreate)
  equal(ok or root.active, false)
  return problem.code
end

test('a-fresh-tree-goes-on-from-a-save', function()
  local text, root = save_fight().data, build()

  assert(root:restore(GLib.Bytes(text), function(parent, name, data)
    say('recreate(%s,%s,%s)', parent == root, name, data and data:print())
    return Enemy()
  end))
  equal(logged(), 'recreate(true,orc,3) recreate(true,ghost,nil) ' ..
    'score.restore(7) orc.restore(3) ghost.restore(nil)')
  collect()
  equal(root:save().data, text)

  root:tick(0.5)
  equal(logged(), 'score.bonus(7)')
  root:stop()
end)

test('a-save-that-does-not-fit-is-refused', function()
  local saved = save_fight()

  equal(refusal(saved, nil), 'MISMATCH')
  equal(refusal(saved, function() return nil end), 'MISMATCH')
  equal(refusal(GLib.Bytes(saved.data:sub(1, -2)), nil), 'DAMAGED')
  equal(logged(), '')
end)

test('plain-data-comes-back-plain', function()
  local purse, twin = GameFlow.CallbackState(), GameFlow.CallbackState()
  purse:set_save_data_func(function() return {coins = 900, keys = {'red'}} end)
  twin:set_restore_data_func(function(_, data) say('%s %s', data.coins, data.keys[1]) end)

  purse:start()
  assert(twin:restore(purse:save()))
  equal(logged(), '900 red')
end)

test('a-save-from-settled-keeps-a-property-across-a-renaming', function()
  local function version(name)
    local root = harness.fill(GameFlow.Machine(), 'town', name)
    local torch = lgi.Gio.SimpleAction {name = 'torch'}
    root:find(name):keep_property(torch, 'enabled')
    return root, torch
  end
  local old, old_torch = version('cave')
  local updated, torch = version('grotto')
  local saved
  function old:on_settled() saved = self:save() end
  updated:find('grotto'):add_former_path('cave')

  old:start()
  old_torch.enabled = false
  old:go_to('cave')
  assert(updated:restore(saved))
  equal(updated.current.name, 'grotto')
  equal(torch.enabled, false)
end)

harness.run()
