include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(JANSSON_LIBRARY jansson REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

file(GLOB_RECURSE HOST_SOURCES CONFIGURE_DEPENDS *.c)
list(FILTER HOST_SOURCES EXCLUDE REGEX "/host/(cli|dialects/embed)/")

include(dialects/embed/embed.cmake)

# Python finds the importer's modules beside the script that the command links to.
set(importer_folder ${CMAKE_INSTALL_DATADIR}/wavefold)
install(PROGRAMS dialects/import-dialect DESTINATION ${importer_folder})
install(DIRECTORY dialects/wavefold_importer DESTINATION ${importer_folder} PATTERN __pycache__ EXCLUDE)
file(RELATIVE_PATH importer_from_commands ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/wavefold/import-dialect)
file(CREATE_LINK ${importer_from_commands} ${PROJECT_BINARY_DIR}/generated/wavefold-import-dialect SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/generated/wavefold-import-dialect TYPE BIN)
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/dialects/import-dialect ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/wavefold-import-dialect SYMBOLIC)

# Everything but the commands. Tests and benchmarks link wavefold_core to reach the internals.
add_library(wavefold_objects OBJECT ${IR_SOURCES} ${HOST_SOURCES})
add_dependencies(wavefold_objects primitive_lists)
add_library(wavefold_code INTERFACE)
set(dependencies OpenMP::OpenMP_C Threads::Threads ${JANSSON_LIBRARY} ${ZSTD_LIBRARY} ${CSV_LIBRARY} ${CMAKE_DL_LIBS} m)
target_link_libraries(wavefold_objects PRIVATE ${dependencies})
target_link_libraries(wavefold_code INTERFACE ${dependencies})
target_include_directories(wavefold_code INTERFACE include)
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 10
   AND NOT WAVEFOLD_SANITIZE)
  # Link-time optimization is slow, so it is done once, into one object that all the programs share.
  set(core ${CMAKE_CURRENT_BINARY_DIR}/core.o)
  target_compile_options(wavefold_objects PRIVATE -flto --param=max-inline-insns-single=200 --param=early-inlining-insns=14)
  add_custom_command(OUTPUT ${core} DEPENDS wavefold_objects $<TARGET_OBJECTS:wavefold_objects> COMMAND_EXPAND_LISTS
    COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -fPIC -flto=auto -flinker-output=nolto-rel $<TARGET_OBJECTS:wavefold_objects> -o ${core}
    COMMENT "Optimizing the core as a whole")
  add_custom_target(wavefold_optimized DEPENDS ${core})
  add_dependencies(wavefold_code wavefold_optimized)
  target_sources(wavefold_code INTERFACE ${core})
else()
  target_sources(wavefold_code INTERFACE $<TARGET_OBJECTS:wavefold_objects>)
endif()
set_source_files_properties(engine/entry.c PROPERTIES COMPILE_DEFINITIONS WAVEFOLD_VERSION="${PROJECT_VERSION}")

# The library's own compiler turns the shipped rules into a table, so that a run need not.
file(GLOB rule_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/ir/dialects/*/*.rules)
add_executable(embed-rules cli/embed/embed_rules.c)
set_target_properties(embed-rules PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(embed-rules PRIVATE wavefold_code)
add_custom_command(OUTPUT shipped_rules.c DEPENDS embed-rules ${rule_files} COMMENT "Compiling the shipped rules"
  COMMAND embed-rules shipped_rules.c ${rule_files})
add_library(wavefold_rules OBJECT shipped_rules.c)
add_library(wavefold_core INTERFACE)
target_link_libraries(wavefold_core INTERFACE wavefold_code)
target_sources(wavefold_core INTERFACE $<TARGET_OBJECTS:wavefold_rules>)

add_library(wavefold SHARED)
target_link_libraries(wavefold PRIVATE wavefold_core)
target_link_options(wavefold PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map)
target_include_directories(wavefold INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# SOVERSION rises whenever a struct of wavefold.h changes.
set_target_properties(wavefold PROPERTIES LINKER_LANGUAGE C SOVERSION 1
                                          PUBLIC_HEADER include/wavefold.h)

# Each C file in cli/ is a command. It has its own copy of the library, which starts faster.
file(GLOB shared_cli_sources CONFIGURE_DEPENDS cli/shared/*.c)
add_library(wavefold_cli OBJECT ${shared_cli_sources})
target_include_directories(wavefold_cli PUBLIC include)
file(GLOB commands CONFIGURE_DEPENDS cli/*.c)
foreach(source ${commands})
  get_filename_component(name ${source} NAME_WE)
  add_executable(wavefold-${name} ${source})
  target_link_libraries(wavefold-${name} PRIVATE wavefold_cli wavefold_core)
  install(TARGETS wavefold-${name})
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wavefold)
install(TARGETS wavefold EXPORT wavefold)
install(EXPORT wavefold NAMESPACE wavefold:: FILE wavefoldConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(wavefoldConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/wavefoldConfigVersion.cmake DESTINATION ${package_folder})

# Relative to the file itself, so that the installed tree can move.
file(RELATIVE_PATH includes_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(api/wavefold.pc.in wavefold.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/wavefold.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
