cmake_minimum_required(VERSION 3.21)
project(roam VERSION 0.9.0 DESCRIPTION "The camera for any 3D program" LANGUAGES C)

option(ROAM_PROGRAM "Build the viewer, which needs SDL2, libepoxy, Assimp, stb and libwebp" OFF)
option(ROAM_TESTS "Build the tests and the examples, which need the viewer, cmocka and GLFW" OFF)
option(ROAM_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(ROAM_STRICT "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/flags.cmake)

file(GLOB library_sources CONFIGURE_DEPENDS src/*/*.c)
add_library(roam ${library_sources})
add_library(roam::roam ALIAS roam)
target_include_directories(roam PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(roam PUBLIC $<$<NOT:$<BOOL:${MSVC}>>:m>)
roam_source_flags(roam)

if(ROAM_PROGRAM OR ROAM_TESTS)
    add_subdirectory(app)
endif()
if(ROAM_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
