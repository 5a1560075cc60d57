add_executable(fzn-maxorder solver.cpp)
target_link_libraries(fzn-maxorder PRIVATE maxorder::propagators Gecode::gecodeflatzinc)

# MiniZinc reads relative paths from the configuration's own folder.
set(solver fzn-maxorder)
set(library "${CMAKE_CURRENT_SOURCE_DIR}/library")
configure_file(maxorder.msc.in maxorder.msc)

set(solvers "${CMAKE_INSTALL_DATADIR}/minizinc/solvers")
file(RELATIVE_PATH solver "/${solvers}" "/${CMAKE_INSTALL_BINDIR}/fzn-maxorder")
set(library ../maxorder)
configure_file(maxorder.msc.in installed/maxorder.msc)
install(TARGETS fzn-maxorder)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/installed/maxorder.msc" DESTINATION "${solvers}")
install(DIRECTORY library/ DESTINATION "${CMAKE_INSTALL_DATADIR}/minizinc/maxorder")
