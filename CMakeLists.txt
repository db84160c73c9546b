cmake_minimum_required(VERSION 3.21...3.31)
project(gpuvet VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "Tells whether a GPU can be trusted, through Vulkan compute alone")

option(GPUVET_BUILD_COMMAND "Build the gpuvet command" ${PROJECT_IS_TOP_LEVEL})
option(GPUVET_INSTALL "Install and package the command and the libraries" ${PROJECT_IS_TOP_LEVEL})
option(GPUVET_BUILD_TESTS "Build the test suite" OFF)
option(GPUVET_WERROR "Treat compiler warnings as errors" OFF)
option(GPUVET_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
endif()

include(cmake/Compiler.cmake)
include(cmake/Shaders.cmake)
add_subdirectory(third_party)
add_subdirectory(src)
include(cmake/Library.cmake)

if(GPUVET_BUILD_COMMAND OR GPUVET_BUILD_TESTS OR GPUVET_INSTALL)
    add_subdirectory(src/cli)
    include(cmake/Command.cmake)
endif()

if(GPUVET_INSTALL)
    include(cmake/Install.cmake)
    if(PROJECT_IS_TOP_LEVEL)
        include(cmake/Packages.cmake)
    endif()
endif()

if(GPUVET_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
