# What `cpack` makes: a .deb and a tarball, each with all that `cmake --install` copies.
set(CPACK_GENERATOR TGZ)
if(KILN_BUILD_BAKER AND EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME kiln-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
string(TOLOWER ${CPACK_PACKAGE_FILE_NAME} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_VENDOR Kiln)
set(CPACK_PACKAGE_CONTACT Kiln CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION "The kiln command, and the headers and libraries of its runtime and its baker.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For linking kiln::runtime.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libglm-dev, libxxhash-dev, libzstd-dev")
# For a shared cache, for the viewer to draw with, and for linking kiln::baker.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS libcurl4 libegl1 libgl1 libopengl0
  libastcenc-dev libdraco-dev libflatbuffers-dev libfmt-dev libjpeg-dev libmeshoptimizer-dev
  libpng-dev libtbb-dev libutf8proc-dev libwebp-dev zlib1g-dev)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, python3-distributed")

include(CPack)
