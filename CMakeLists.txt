cmake_minimum_required(VERSION 3.25)
project(exitcast CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Eigen is headers only, and its package file refuses a 32-bit target.
find_path(EIGEN_INCLUDE Eigen/Core PATH_SUFFIXES include/eigen3 REQUIRED NO_CMAKE_FIND_ROOT_PATH)
include_directories(SYSTEM ${EIGEN_INCLUDE})
include_directories(cpp)
# No fused multiply-add, which WebAssembly lacks: both builds then round alike.
add_compile_options(-Wall -Wextra -Wshadow -Werror -ffp-contract=off)

if(EMSCRIPTEN)
  # Eigen vectorises only with an -msse flag.
  add_compile_options(-O3 -DNDEBUG -msimd128 -msse2 -fwasm-exceptions)
else()
  # The native build is for tests, so it keeps Eigen's assertions.
  add_compile_options(-O1 -D_GLIBCXX_ASSERTIONS)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS cpp/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/cpp/bindings/")

if(EMSCRIPTEN)
  file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
  # Code that spends its time waiting for the likelihood is compiled for size. It is linked last, so that a
  # template which both kinds of code use comes from the fast kind.
  set(cold "/cpp/(bindings/|irt/|evaluation/|numerics/(chain|limited_memory|nuts|variational|intervals)|srem/(association|mcmc|student_fit))")
  set(cold_sources ${core_sources} ${binding_sources})
  list(FILTER cold_sources INCLUDE REGEX ${cold})
  list(FILTER core_sources EXCLUDE REGEX ${cold})
  set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS -Os)
  # Item response code is built for size, though less strictly in its inner loops.
  file(GLOB small_sources cpp/irt/*.cpp cpp/bindings/irt*.cpp cpp/numerics/limited_memory.cpp)
  set_source_files_properties(${small_sources} PROPERTIES COMPILE_OPTIONS -Oz)
  list(FILTER small_sources INCLUDE REGEX "/(ability_posterior|information|remainder|student_gradient).cpp$")
  set_source_files_properties(${small_sources} PROPERTIES COMPILE_OPTIONS -Os)
  add_executable(engine ${core_sources} ${cold_sources})
  target_link_libraries(engine embind)
  target_link_options(engine PRIVATE
    -O3 -msimd128 -fwasm-exceptions -Wno-version-check
    -sMODULARIZE -sEXPORT_ES6 -sSINGLE_FILE -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
    -sFILESYSTEM=0 -sEXPORT_EXCEPTION_HANDLING_HELPERS -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
    -sSTACK_SIZE=1MB --emit-tsd engine.d.ts)
else()
  add_library(core STATIC ${core_sources})
  find_package(GTest REQUIRED)
  file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/cpp/*.cpp)
  add_executable(engine_tests ${test_sources})
  target_include_directories(engine_tests PRIVATE tests/cpp)
  target_link_libraries(engine_tests core GTest::gtest_main)
endif()
