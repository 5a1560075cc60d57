# Defines Gecode::gecodeminimodel, Gecode::gecodesearch and so on. Gecode 6.4 has a package config that does so
# itself; Debian's 6.2 has none.

include(FindPackageHandleStandardArgs)
find_package(Threads REQUIRED)

find_package(Gecode CONFIG QUIET)
if(Gecode_FOUND)
  find_package_handle_standard_args(Gecode CONFIG_MODE)
  return()
endif()

find_path(Gecode_INCLUDE_DIR gecode/kernel.hh)
set(gecode_earlier Threads::Threads)
foreach(part support kernel search int set float minimodel driver flatzinc)
  find_library(Gecode_${part}_LIBRARY gecode${part})
  if(Gecode_INCLUDE_DIR AND Gecode_${part}_LIBRARY AND NOT TARGET Gecode::gecode${part})
    add_library(Gecode::gecode${part} UNKNOWN IMPORTED)
    set_target_properties(Gecode::gecode${part} PROPERTIES
      IMPORTED_LOCATION "${Gecode_${part}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${Gecode_INCLUDE_DIR}"
      INTERFACE_LINK_LIBRARIES "${gecode_earlier}")
    set(gecode_earlier Gecode::gecode${part})
  endif()
endforeach()
find_package_handle_standard_args(Gecode REQUIRED_VARS Gecode_minimodel_LIBRARY Gecode_INCLUDE_DIR)
