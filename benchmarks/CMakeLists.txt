add_executable(federalist federalist.cpp)
target_link_libraries(federalist PRIVATE maxorder::gecode fmt::fmt)
