cmake_minimum_required(VERSION 3.21)
project(host LANGUAGES C)

find_package(roam ${VERSION} REQUIRED)

add_executable(host ../host.c)
target_link_libraries(host PRIVATE roam::roam)

add_executable(shared_host ../host.c)
target_link_libraries(shared_host PRIVATE roam::shared)
