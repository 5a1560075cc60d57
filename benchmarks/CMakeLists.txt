add_executable(federalist federalist.cpp)
target_link_libraries(federalist PRIVATE maxorder::gecode maxorder_inside)

find_package(benchmark REQUIRED)
add_executable(maxorder_benchmarks main.cpp commands.cpp library.cpp own_constraints.cpp search.cpp)
target_link_libraries(maxorder_benchmarks PRIVATE maxorder::gecode benchmark::benchmark fmt::fmt)
target_compile_definitions(maxorder_benchmarks PRIVATE MAXORDER_PROGRAM="$<TARGET_FILE:maxorder>")
add_dependencies(maxorder_benchmarks maxorder)
