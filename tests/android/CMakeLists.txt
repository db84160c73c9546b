set(os "${PROJECT_SOURCE_DIR}/src/os")
gpuvet_add_unit_test(android_phone test_phone.c "${os}/phone.c" "${os}/posix/host_memory.c")
target_compile_definitions(test_android_phone PRIVATE __ANDROID__ _GNU_SOURCE)
target_include_directories(test_android_phone SYSTEM PRIVATE ndk/include)
target_link_options(test_android_phone PRIVATE LINKER:--wrap=gv_file_read)

gpuvet_add_script_test(android_adb test_adb.py)
