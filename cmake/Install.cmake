include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS gpuvet_command)
install(TARGETS gpuvet_static gpuvet_shared EXPORT gpuvet
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/gpuvet TYPE INCLUDE)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/gpuvet")
install(EXPORT gpuvet NAMESPACE gpuvet:: FILE gpuvet-targets.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(gpuvet-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/gpuvet-config.cmake "${PROJECT_BINARY_DIR}/gpuvet-config-version.cmake"
        DESTINATION "${package_folder}")

# Relative to the file itself, so that an unpacked archive works wherever it is.
file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
set(private_libraries ${outside_libraries} ${system_libraries})
list(TRANSFORM private_libraries PREPEND -l)
list(JOIN private_libraries " " private_libraries)
configure_file(cmake/gpuvet.pc.in gpuvet.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/gpuvet.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

install(FILES README.md LICENSE packaging/THIRD-PARTY-NOTICES.txt TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
install(FILES docs/report.schema.json docs/fleet.schema.json
        DESTINATION "${CMAKE_INSTALL_DATADIR}/gpuvet")

if(WIN32)
    find_file(GPUVET_MINGW_NOTICES NAMES copyright COPYING.MinGW-w64-runtime.txt
              PATHS /usr/share/doc/mingw-w64-common /usr/share/licenses/mingw-w64-crt
              NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
              DOC "The licence notices of the MinGW-w64 runtime that is linked in")
    if(GPUVET_MINGW_NOTICES)
        install(FILES "${GPUVET_MINGW_NOTICES}" TYPE DOC RENAME MINGW-W64-NOTICES.txt)
    endif()
    return()
endif()

install(FILES packaging/man/gpuvet.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES packaging/completions/gpuvet.bash RENAME gpuvet
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES packaging/completions/_gpuvet
        DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions")
if(NOT ANDROID)
    install(DIRECTORY packaging/slurm packaging/kubernetes USE_SOURCE_PERMISSIONS
            DESTINATION "${CMAKE_INSTALL_DATADIR}/gpuvet")
elseif(CMAKE_CROSSCOMPILING)
    install(PROGRAMS packaging/android/gpuvet-adb DESTINATION .)
endif()
