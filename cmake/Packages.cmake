# `cpack` makes a .deb and a .tar.gz for Linux, a .zip for Windows and a .tar.gz for Android.
string(TOLOWER "gpuvet-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_VENDOR "The gpuvet developers")
set(CPACK_PACKAGE_CONTACT "The gpuvet developers" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DESCRIPTION "\
gpuvet tests a GPU's memory, logic and shader results, and gives a plain verdict.
It needs only a Vulkan 1.1 driver. This package holds the command and the library.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/cmake/ArrangePackage.cmake")

if(WIN32)
    set(CPACK_GENERATOR ZIP)
elseif(CMAKE_CROSSCOMPILING OR NOT EXISTS /etc/debian_version)
    set(CPACK_GENERATOR TGZ)
else()
    set(CPACK_GENERATOR TGZ DEB)
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_DEPENDS libvulkan1)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd, pci.ids")
if(outside_libraries)
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS libjansson-dev)
endif()
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
include(CPack)
