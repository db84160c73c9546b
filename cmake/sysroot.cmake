# Toolchain: this machine's GCC, against the older C library that is unpacked in GPUVET_SYSROOT.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES GPUVET_SYSROOT)
set(CMAKE_SYSROOT "${GPUVET_SYSROOT}")
# GCC looks for start files and libraries beside itself before it looks in the sysroot.
foreach(kind EXE SHARED MODULE)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT
        "\"-B${CMAKE_SYSROOT}/usr/lib64\" \"-L${CMAKE_SYSROOT}/usr/lib64\"")
endforeach()
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
