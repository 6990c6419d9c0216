cmake_minimum_required(VERSION 3.21)
project(host LANGUAGES C)

# The library must need no other package.
find_package(Git REQUIRED)
foreach(search find_package find_library find_path)
    function(${search} name)
        if(NOT name STREQUAL Git)
            message(FATAL_ERROR "roam looked for ${name}")
        endif()
    endfunction()
endforeach()

include(FetchContent)
FetchContent_Declare(roam GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
FetchContent_MakeAvailable(roam)

add_executable(host ../host.c)
target_link_libraries(host PRIVATE roam::roam)
