include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/core.cmake")

# Where Gecode or portSMF is missing, only the targets that need it are left out.
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
find_package(Gecode QUIET)
list(POP_BACK CMAKE_MODULE_PATH)
pkg_check_modules(maxorder_smf QUIET IMPORTED_TARGET portSMF)
if(Gecode_FOUND)
  include("${CMAKE_CURRENT_LIST_DIR}/propagators.cmake" OPTIONAL)
endif()
if(Gecode_FOUND AND maxorder_smf_FOUND)
  include("${CMAKE_CURRENT_LIST_DIR}/gecode.cmake" OPTIONAL)
endif()
