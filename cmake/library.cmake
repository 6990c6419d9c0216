# libroam: the static roam::roam, and roam::shared where the platform has shared libraries.

function(roam_library target name)
    add_library(${target} ${ARGN})
    add_library(roam::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME roam EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
    if(NOT WIN32)
        target_link_libraries(${target} PUBLIC m)
    endif()
    roam_source_flags(${target})
endfunction()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
roam_library(roam roam STATIC ${library_sources})

# Otherwise GCC would not inline one public function into another.
target_compile_options(roam PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(NOT has_shared_libraries)
    return()
endif()

if(WIN32)
    # A DLL marks its exports in its objects, so it cannot share them.
    roam_library(roam_shared shared SHARED ${library_sources})
    set_target_properties(roam_shared PROPERTIES DEFINE_SYMBOL ROAM_EXPORTS PREFIX "")
    if(MSVC)
        set_target_properties(roam_shared PROPERTIES ARCHIVE_OUTPUT_NAME roam-import)
    endif()
else()
    roam_library(roam_shared shared SHARED $<TARGET_OBJECTS:roam>)
    set_target_properties(roam_shared PROPERTIES LINKER_LANGUAGE C)
    add_dependencies(roam_shared roam)
endif()
set_target_properties(roam_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# A project that includes roam builds this one only if it links it.
if(NOT ROAM_INSTALL)
    set_target_properties(roam_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
