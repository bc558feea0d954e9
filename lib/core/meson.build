core_headers = files(
  'game-enums.h',
  'game-group.h',
  'game-machine.h',
  'game-state.h',
  'game-transition.h',
)
install_headers(core_headers, subdir: api_name / 'core')
lib_headers += core_headers

# Each file calls only those above it.
lib_sources += files(
  'game-enums.c',
  'game-node.c',
  'game-children.c',
  'game-path.c',
  'game-tree.c',
  'game-diagnostics.c',
  'game-settle.c',
  'game-queue.c',
  'game-transition-list.c',
  'game-timer.c',
  'game-detach.c',
  'game-state.c',
  'game-machine.c',
  'game-group.c',
  'game-child-model.c',
  'game-transition.c',
  'game-machine-transitions.c',
  'game-activation.c',
  'game-root.c',
  'game-plan.c',
  'game-change.c',
  'game-navigate.c',
  'game-completion.c',
  'game-event.c',
  'game-rehearsal.c',
  'game-event-sources.c',
  'game-tick.c',
  'game-draw.c',
  'game-add.c',
  'game-remove.c',
  'game-destroy.c',
)
