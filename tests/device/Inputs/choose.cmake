cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/../../../device/targets.cmake)
choose_targets(${VENDOR} chosen)
message("chosen: ${chosen}.")
