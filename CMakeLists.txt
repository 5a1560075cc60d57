cmake_minimum_required(VERSION 3.25)
project(maxorder VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Markov generation under constraints, with a guarantee against copying")

option(MAXORDER_GECODE "Build the propagators and the models" ON)
option(MAXORDER_PROGRAM "Build the command line" ${PROJECT_IS_TOP_LEVEL})
option(MAXORDER_MINIZINC "Build the solver for MiniZinc" OFF)
option(MAXORDER_DEVELOP "Build the tests, examples and benchmarks" OFF)
option(MAXORDER_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  add_compile_options(-Wall -Wextra -Wconversion $<$<BOOL:${MAXORDER_WERROR}>:-Werror>)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-ffp-contract=off -fno-semantic-interposition)  # fused arithmetic would change what a seed draws

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/library.cmake)
find_package(tsl-robin-map REQUIRED)

maxorder_library(core src/maxorder.hpp src/support src/corpus src/printing src/automaton src/constraints src/inference
                 src/request src/export)
target_link_libraries(maxorder_core
  PUBLIC Boost::headers
  PRIVATE fmt::fmt ICU::i18n ICU::uc ICU::data TBB::tbb PkgConfig::maxorder_gmp $<BUILD_INTERFACE:tsl::robin_map>)

if(MAXORDER_GECODE)
  find_package(Gecode REQUIRED)
  pkg_check_modules(maxorder_smf REQUIRED IMPORTED_TARGET portSMF)
  maxorder_library(gecode models/gecode.hpp propagators models)
  target_link_libraries(maxorder_gecode
    PUBLIC maxorder::core Gecode::gecodeminimodel Gecode::gecodesearch
    PRIVATE fmt::fmt ICU::uc TBB::tbb PkgConfig::maxorder_smf $<BUILD_INTERFACE:tsl::robin_map>)
endif()

if(MAXORDER_GECODE AND MAXORDER_PROGRAM)
  add_subdirectory(src/cli)
endif()
if(MAXORDER_MINIZINC)
  add_subdirectory(minizinc)
endif()
if(MAXORDER_DEVELOP)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
  add_subdirectory(benchmarks)
endif()
include(cmake/package.cmake)
