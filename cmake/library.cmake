# maxorder_library(NAME UMBRELLA FOLDER...) makes and installs maxorder::NAME.
# Headers stand beside their sources. Links in the build tree give them the paths that they have once installed.
function(maxorder_library name umbrella)
  set(target maxorder_${name})
  set(headers "${PROJECT_BINARY_DIR}/include")
  add_library(${target} STATIC)
  add_library(maxorder::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${headers}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

  file(MAKE_DIRECTORY "${headers}/maxorder")
  foreach(path ${umbrella} ${ARGN})
    cmake_path(GET path FILENAME last)
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${path}" "${headers}/maxorder/${last}" SYMBOLIC)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${path}/*.cpp")
    target_sources(${target} PRIVATE ${sources})
  endforeach()

  install(TARGETS ${target} EXPORT ${name})
  install(EXPORT ${name} NAMESPACE maxorder:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/maxorder)
  install(FILES ${umbrella} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/maxorder)
  install(DIRECTORY ${ARGN} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/maxorder FILES_MATCHING PATTERN "*.hpp")
endfunction()
