# These are only headers, and are needed to build the libraries but not to use them.
find_package(tsl-robin-map REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

# What it takes to include a private header, whose path starts at the top of the tree.
add_library(maxorder_inside INTERFACE)
target_include_directories(maxorder_inside INTERFACE "${PROJECT_SOURCE_DIR}")
target_include_directories(maxorder_inside SYSTEM INTERFACE "${XXHASH_INCLUDE_DIR}" "${RANDOM123_INCLUDE_DIR}")
target_link_libraries(maxorder_inside INTERFACE tsl::robin_map fmt::fmt ICU::uc TBB::tbb)

# maxorder_library(NAME FOLDER...) makes and installs maxorder::NAME.
function(maxorder_library name)
  set(target maxorder_${name})
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(${target} STATIC ${sources})
  add_library(maxorder::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(${target} PUBLIC cxx_std_23)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:maxorder_inside>)
  install(TARGETS ${target} EXPORT ${name})
  install(EXPORT ${name} NAMESPACE maxorder:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/maxorder)
endfunction()

install(DIRECTORY include/maxorder TYPE INCLUDE)

maxorder_library(core src)
target_link_libraries(maxorder_core
  PUBLIC Boost::headers
  PRIVATE fmt::fmt ICU::i18n ICU::uc ICU::data TBB::tbb PkgConfig::maxorder_gmp)

if(MAXORDER_GECODE)
  find_package(Gecode REQUIRED)
  maxorder_library(propagators propagators)
  target_link_libraries(maxorder_propagators PUBLIC maxorder::core Gecode::gecodeminimodel Gecode::gecodesearch)
endif()

if(MAXORDER_GECODE AND MAXORDER_MODELS)
  pkg_check_modules(maxorder_smf REQUIRED IMPORTED_TARGET portSMF)
  maxorder_library(gecode models applications reports commands)
  target_link_libraries(maxorder_gecode PUBLIC maxorder::propagators PRIVATE PkgConfig::maxorder_smf)
endif()
