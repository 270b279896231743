# Turns the files of rows into C. Every source needs the opcodes, so this happens when the build is configured.
# Imported rows come first, so that those written by hand correct them.
file(GLOB imported_rows CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/ir/dialects/*/*imported.rows)
file(GLOB written_rows CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/ir/dialects/*/*.rows)
list(REMOVE_ITEM written_rows ${imported_rows})
set(sources dialects/embed/main.c dialects/row_file.c dialects/row_table.c support/failure.c support/stack.c
            support/memory.c)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/host/)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${imported_rows} ${written_rows} ${sources}
             ${PROJECT_SOURCE_DIR}/host/text/rows.h ${PROJECT_SOURCE_DIR}/ir/terms/traits.h)

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
try_compile(embed_built ${CMAKE_CURRENT_BINARY_DIR} SOURCES ${sources} LINK_LIBRARIES Threads::Threads
            COMPILE_DEFINITIONS -D_GNU_SOURCE CMAKE_FLAGS -DINCLUDE_DIRECTORIES=${PROJECT_SOURCE_DIR}
            OUTPUT_VARIABLE embed_log COPY_FILE ${generated}/embed-rows)
if(NOT embed_built)
  message(FATAL_ERROR "${embed_log}")
endif()
execute_process(COMMAND ${generated}/embed-rows ${generated}/named_ops.def.new ${generated}/shipped_rows.inc.new
                        ${imported_rows} ${written_rows} COMMAND_ERROR_IS_FATAL ANY)
foreach(name named_ops.def shipped_rows.inc)
  execute_process(COMMAND ${CMAKE_COMMAND} -E copy_if_different ${generated}/${name}.new ${generated}/${name})
endforeach()
