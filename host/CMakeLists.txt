include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(JANSSON_LIBRARY jansson REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

file(GLOB_RECURSE HOST_SOURCES CONFIGURE_DEPENDS *.c)
list(FILTER HOST_SOURCES EXCLUDE REGEX "/host/cli/")

include(manifests/embed.cmake)
install(PROGRAMS manifests/import-dialect TYPE BIN RENAME wavefold-import-dialect)

# Everything but the commands. Tests and benchmarks link this to reach the internals.
add_library(wavefold_core OBJECT ${IR_SOURCES} ${HOST_SOURCES})
set(dependencies OpenMP::OpenMP_C Threads::Threads ${CSV_LIBRARY} ${JANSSON_LIBRARY} ${ZSTD_LIBRARY} ${CMAKE_DL_LIBS} m)
target_link_libraries(wavefold_core PUBLIC ${dependencies})
target_include_directories(wavefold_core INTERFACE include)
set_source_files_properties(api/entry.c PROPERTIES COMPILE_DEFINITIONS WAVEFOLD_VERSION="${PROJECT_VERSION}")

add_library(wavefold SHARED)
target_link_libraries(wavefold PRIVATE wavefold_core)
target_link_options(wavefold PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map)
target_include_directories(wavefold INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(wavefold PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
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
write_basic_package_version_file(wavefoldConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/wavefoldConfigVersion.cmake DESTINATION ${package_folder})

# Relative to the file itself, so that the installed tree can move.
file(RELATIVE_PATH includes_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(api/wavefold.pc.in wavefold.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/wavefold.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
