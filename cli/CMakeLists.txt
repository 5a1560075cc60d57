find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(maxorder ${sources})
set_target_properties(maxorder PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(maxorder PRIVATE MAXORDER_VERSION="${PROJECT_VERSION}")
target_link_libraries(maxorder PRIVATE maxorder::gecode CLI11::CLI11 nlohmann_json::nlohmann_json fmt::fmt TBB::tbb)
target_link_options(maxorder PRIVATE LINKER:--as-needed)  # each unused library slows every start
target_include_directories(maxorder PRIVATE "${PROJECT_SOURCE_DIR}")
install(TARGETS maxorder)

add_custom_command(OUTPUT maxorder.1 maxorder.bash DEPENDS maxorder
                   COMMAND maxorder manual --format man > maxorder.1
                   COMMAND maxorder manual --format bash > maxorder.bash)
add_custom_target(maxorder_manual ALL DEPENDS maxorder.1 maxorder.bash)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/maxorder.1" DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 OPTIONAL)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/maxorder.bash" RENAME maxorder
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions OPTIONAL)
