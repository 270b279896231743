# What a wheel holds besides the Python package: see python/build_backend.py.
add_custom_target(wheel_contents)
add_dependencies(wheel_contents wavefold wavefold-opt wavefold-sweep backends)

# The Python package, with a link to the library, in the build folder and installed.
set(WAVEFOLD_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where to install the Python package, under the prefix")
file(GLOB python_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/python/wavefold/*.py ${CMAKE_CURRENT_LIST_DIR}/python/wavefold/py.typed)
foreach(file ${python_files})
  get_filename_component(name ${file} NAME)
  configure_file(${file} python/wavefold/${name} COPYONLY)
endforeach()
file(CREATE_LINK ../../lib/libwavefold.so ${PROJECT_BINARY_DIR}/python/wavefold/libwavefold.so SYMBOLIC)

cmake_path(ABSOLUTE_PATH WAVEFOLD_PYTHON_DIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE python_folder)
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE library_folder)
file(RELATIVE_PATH library ${python_folder}/wavefold ${library_folder}/libwavefold.so)
file(CREATE_LINK ${library} ${PROJECT_BINARY_DIR}/generated/libwavefold.so SYMBOLIC)
install(FILES ${python_files} ${PROJECT_BINARY_DIR}/generated/libwavefold.so DESTINATION ${WAVEFOLD_PYTHON_DIR}/wavefold)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC USE_SOURCE_PERMISSIONS OPTIONAL PATTERN __pycache__ EXCLUDE)

# The dependencies are listed because dpkg-shlibdeps would add the GPU runtimes, without which all else works.
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The Wavefold developers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libcsv3, libgomp1, libjansson4, libzstd1")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, parallel")
file(WRITE ${PROJECT_BINARY_DIR}/generated/triggers "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/generated/triggers)
include(CPack)
