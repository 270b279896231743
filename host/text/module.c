#include "host/text/module.h"

void clear_module(Module *module) {
  module->ops_read = module->unit_count = module->alias_count = module->symbols.count =
      module->warning_count = 0;
  module->resources = (Text){0};
  arena_clear(&module->storage);
}

void free_module(Module *module) {
  free(module->units);
  free(module->aliases);
  free(module->symbols.at);
  free(module->warnings);
  arena_free(&module->storage);
  *module = (Module){0};
}

PackedUnit allocate_packed(Arena *arena, UnitSize size) {
  return (PackedUnit){size, NEW_ARRAY(arena, uint32_t, packed_words(size))};
}

Unit view_unit(Context *context, const Module *module, uint32_t index) {
  Unit view = {.pool = &context->pool};
  view_packed(&view, &module->units[index].packed);
  return view;
}
