# libgpuvet, static and shared. Neither shows any symbol but gpuvet_*: volk's hundreds of vk*
# variables would otherwise clash with an embedder's Vulkan.
set(parts gpuvet_core gpuvet_os gpuvet_volk)

get_target_property(system_libraries gpuvet_os GPUVET_SYSTEM_LIBRARIES)
list(APPEND system_libraries m)

set(objects "")
foreach(part IN LISTS parts)
    list(APPEND objects "$<TARGET_OBJECTS:${part}>")
endforeach()

get_target_property(jansson_type gpuvet_jansson TYPE)
if(jansson_type STREQUAL STATIC_LIBRARY)
    list(APPEND objects "$<TARGET_FILE:gpuvet_jansson>")
    set(outside_libraries "")
    set(outside_targets "")
else()
    set(outside_libraries jansson)
    set(outside_targets "$<BUILD_INTERFACE:gpuvet_jansson>" "$<INSTALL_INTERFACE:-ljansson>")
endif()

# An archive has no export list. So all its code is linked into one object first, in which every
# other symbol can be made local. GCC's helpers for i386 and Windows must stay global, for the
# linker keeps one copy of each.
# Of the build's flags, that link takes those which choose the machine and the linker.
separate_arguments(machine_flags NATIVE_COMMAND
                   "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}")
list(FILTER machine_flags INCLUDE REGEX
     "^(-m(32|64|x32|abi=.*)|(--target|-fuse-ld|--ld-path)=.*|[^-]*(gcc|clang)[-0-9]*)$")
if(CMAKE_C_COMPILER_TARGET)
    list(APPEND machine_flags "--target=${CMAKE_C_COMPILER_TARGET}")
endif()
set(sealed "${PROJECT_BINARY_DIR}/gpuvet${CMAKE_C_OUTPUT_EXTENSION}")
add_custom_command(
    OUTPUT "${sealed}"
    COMMAND "${CMAKE_C_COMPILER}" ${machine_flags} -r -nostdlib -o "${sealed}.open" ${objects}
    COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=gpuvet_*
            --keep-global-symbol=__x86.get_pc_thunk.* "${sealed}.open" "${sealed}"
    DEPENDS ${parts} gpuvet_jansson ${objects}
    COMMENT "Hiding the library's internal symbols"
    COMMAND_EXPAND_LISTS VERBATIM)

add_library(gpuvet_static STATIC "${sealed}")
set_target_properties(gpuvet_static PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(gpuvet_static PRIVATE ${outside_targets} ${system_libraries})

set(export_list "${PROJECT_SOURCE_DIR}/cmake/exports.map")
add_library(gpuvet_shared SHARED)
target_link_libraries(gpuvet_shared PRIVATE ${parts})
target_link_options(gpuvet_shared PRIVATE "LINKER:--version-script=${export_list}")
if(NOT WIN32)
    # A thread that was abandoned in a hung driver may still return into this library.
    target_link_options(gpuvet_shared PRIVATE LINKER:-z,nodelete)
endif()
set_target_properties(gpuvet_shared PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS "${export_list}")

foreach(kind static shared)
    target_include_directories(gpuvet_${kind} INTERFACE
        "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
    set_target_properties(gpuvet_${kind} PROPERTIES OUTPUT_NAME gpuvet EXPORT_NAME ${kind})
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT GPUVET_INSTALL)
        set_target_properties(gpuvet_${kind} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    add_library(gpuvet::${kind} ALIAS gpuvet_${kind})
endforeach()

if(BUILD_SHARED_LIBS)
    add_library(gpuvet::gpuvet ALIAS gpuvet_shared)
else()
    add_library(gpuvet::gpuvet ALIAS gpuvet_static)
endif()

# Every object with its internal symbols, for unit tests.
add_library(gpuvet_internal STATIC EXCLUDE_FROM_ALL)
target_link_libraries(gpuvet_internal PUBLIC ${parts} gpuvet_flags)
