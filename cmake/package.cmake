# The CMake package, and the .deb that `cpack` makes.
include(CMakePackageConfigHelpers)
write_basic_package_version_file(maxorderConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/maxorderConfig.cmake cmake/dependencies.cmake cmake/FindGecode.cmake
              "${PROJECT_BINARY_DIR}/maxorderConfigVersion.cmake"
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/maxorder)

if(PROJECT_IS_TOP_LEVEL)
  install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
  install(DIRECTORY docs examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The maxorder authors")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION text)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # The dictionary is for verse, and the rest for programs that use the library.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "festlex-cmu, pkgconf, libboost-graph-dev, libfmt-dev, libgecode-dev, libgmp-dev, \
libicu-dev, libportsmf-dev, libtbb-dev")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "minizinc, graphviz")
  include(CPack)
endif()
