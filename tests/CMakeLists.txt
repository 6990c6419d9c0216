find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PUBLIC
    _GNU_SOURCE TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data" ROAM_PROGRAM="$<TARGET_FILE:roam_program>")
target_link_libraries(test_support PUBLIC roam PkgConfig::cmocka)
roam_base_flags(test_support)

# Each library/test_*.c and app/test_*.c is a cmocka program.
foreach(part library app)
    file(GLOB sources CONFIGURE_DEPENDS ${part}/test_*.c)
    foreach(source ${sources})
        get_filename_component(name ${source} NAME_WE)
        add_executable(${name} ${source})
        target_link_libraries(${name} PRIVATE test_support)
        roam_base_flags(${name})
        if(part STREQUAL app)
            target_link_libraries(${name} PRIVATE roam_app)
            add_dependencies(${name} roam_program)
        endif()
        add_test(NAME ${name} COMMAND ${name})
    endforeach()
endforeach()

# `make soak` runs it at length. This is enough to see that it still works.
add_executable(soak soak/main.c)
target_link_libraries(soak PRIVATE test_support roam_app)
roam_base_flags(soak)
add_test(NAME soak COMMAND soak 1 2000)
