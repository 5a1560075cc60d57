add_executable(fzn-maxorder solver.cpp constraint.cpp)
target_link_libraries(fzn-maxorder PRIVATE maxorder::propagators maxorder_inside Gecode::gecodeflatzinc)

# The solver's library is ours, and Gecode's redefinitions of the built-ins. Gecode's global constraints are left out,
# as those of Debian's 6.2 are for an older MiniZinc, and break `include "globals.mzn"`.
set(made "${CMAKE_CURRENT_BINARY_DIR}/library")
file(MAKE_DIRECTORY "${made}")
find_path(GECODE_MZNLIB redefinitions.mzn REQUIRED PATHS ${CMAKE_PREFIX_PATH} ${CMAKE_SYSTEM_PREFIX_PATH}
          PATH_SUFFIXES share/minizinc/gecode share/gecode/mznlib)
foreach(file library/maxorder.mzn library/maxorder_globals.mzn "${GECODE_MZNLIB}/redefinitions.mzn"
             "${GECODE_MZNLIB}/redefinitions-2.0.mzn")
  configure_file("${file}" "${made}" COPYONLY)
endforeach()
file(STRINGS library/maxorder_globals.mzn globals REGEX "^predicate fzn_")
string(REGEX MATCHALL "fzn_[a-z_]+" globals "${globals}")
foreach(name ${globals})
  file(CONFIGURE OUTPUT "${made}/${name}.mzn" CONTENT "include \"maxorder_globals.mzn\";\n")
endforeach()

# MiniZinc reads relative paths from the configuration's own folder.
set(solver fzn-maxorder)
set(library library)
configure_file(maxorder.msc.in maxorder.msc)

set(solvers "${CMAKE_INSTALL_DATADIR}/minizinc/solvers")
file(RELATIVE_PATH solver "/${solvers}" "/${CMAKE_INSTALL_BINDIR}/fzn-maxorder")
set(library ../maxorder)
configure_file(maxorder.msc.in installed/maxorder.msc)
install(TARGETS fzn-maxorder)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/installed/maxorder.msc" DESTINATION "${solvers}")
install(DIRECTORY "${made}/" DESTINATION "${CMAKE_INSTALL_DATADIR}/minizinc/maxorder")
