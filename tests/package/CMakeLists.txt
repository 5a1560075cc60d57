# A user's project. .ci/packages builds it against each way of getting maxorder.
cmake_minimum_required(VERSION 3.25)
project(user CXX)

if(FETCH_FROM)
  include(FetchContent)
  FetchContent_Declare(maxorder GIT_REPOSITORY "file://${FETCH_FROM}" GIT_TAG "${FETCH_COMMIT}")
  FetchContent_MakeAvailable(maxorder)
else()
  find_package(maxorder REQUIRED)
endif()

add_executable(fixed_positions fixed_positions.cpp)
target_link_libraries(fixed_positions PRIVATE maxorder::core)
if(TARGET maxorder::gecode)
  add_executable(readme readme.cpp)
  target_link_libraries(readme PRIVATE maxorder::gecode)
endif()
