# terminal.c, signals.c and crashed_threads.c hold global state, so the command compiles them, not
# the library.
set(parts advice.c clock.c file_read.c file_write.c folder.c host.c host_memory.c library.c path.c
          pci.c thread.c)
if(WIN32)
    list(APPEND parts system.c)
    list(TRANSFORM parts PREPEND windows/)
    set(features _CRT_RAND_S)
    set(libraries setupapi)
else()
    list(APPEND parts cgroup.c kernel_text.c)
    list(TRANSFORM parts PREPEND posix/)
    set(features _GNU_SOURCE _FILE_OFFSET_BITS=64)
    set(libraries ${CMAKE_DL_LIBS})
    if(NOT ANDROID)
        list(APPEND libraries pthread)
    endif()
endif()

add_library(gpuvet_os OBJECT active_clock.c descriptor.c folder.c phone.c temporary.c ${parts})
target_compile_definitions(gpuvet_os PRIVATE ${features})
target_link_libraries(gpuvet_os PRIVATE gpuvet_flags PUBLIC ${libraries})
set_target_properties(gpuvet_os PROPERTIES GPUVET_SYSTEM_LIBRARIES "${libraries}")
