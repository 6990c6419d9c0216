# find_package(roam) gives roam::roam, the static library, and roam::shared.
include("${CMAKE_CURRENT_LIST_DIR}/roam-targets.cmake")
