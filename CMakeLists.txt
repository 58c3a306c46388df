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
# Its loops run over a test's few scores, where a vectorised loop's preamble costs more than the loop.
file(GLOB landmark_sources CONFIGURE_DEPENDS cpp/landmark/*.cpp)
set_source_files_properties(${landmark_sources} PROPERTIES COMPILE_FLAGS "-fno-vectorize -fno-unroll-loops")
# No fused multiply-add, which WebAssembly lacks: both builds then round alike.
add_compile_options(-Wall -Wextra -Wshadow -Werror -ffp-contract=off)

if(EMSCRIPTEN)
  # Eigen vectorises only with an -msse flag.
  add_compile_options(-O3 -DNDEBUG -msimd128 -msse2)
  # WebAssembly's own exceptions, which cost nothing until one is thrown. Node 20 has only their first encoding,
  # which Emscripten calls legacy; browsers have run it since Chrome 95, Firefox 100 and Safari 15.2.
  set(exceptions -fwasm-exceptions -sWASM_LEGACY_EXCEPTIONS)
  add_compile_options(${exceptions} -fno-rtti -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
elseif(OPTIMISED)
  add_compile_options(-O3 -DNDEBUG)
else()
  # The native build is for tests, so it keeps Eigen's assertions and stops at a sanitizer's first report.
  # UBSan's checks of every pointer are left out: they are slow on Eigen, and ASan sees a bad access.
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all
    -fno-sanitize=null,alignment,object-size,pointer-overflow,vptr)
  add_compile_options(-O2 -D_GLIBCXX_ASSERTIONS ${sanitizers})
  add_link_options(${sanitizers})
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS cpp/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/cpp/bindings/")

if(EMSCRIPTEN)
  file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
  set(sources ${core_sources} ${binding_sources})
  # Most code spends its time waiting for the likelihood, and is compiled for size. It is linked last, so that
  # a template which both kinds of code use comes from the fast kind.
  set(fast_sources ${sources})
  list(FILTER fast_sources INCLUDE REGEX "/cpp/(numerics|landmark|reference|srem/(model|likelihood|predict))/")
  list(REMOVE_ITEM sources ${fast_sources})
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -Os)
  add_executable(engine ${fast_sources} ${sources})
  target_link_libraries(engine embind)
  target_link_options(engine PRIVATE
    -O3 -msimd128 ${exceptions} -fno-rtti -Wno-version-check
    -sMODULARIZE -sEXPORT_ES6 -sSINGLE_FILE -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0
    -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=[] -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB
    -sEXPORTED_RUNTIME_METHODS=stackSave,stackRestore)
  # Functions compress better apart, and beside others of the same template. The symbol map keeps their names
  # for long enough to sort by.
  target_link_options(engine PRIVATE --emit-symbol-map
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=100,--reorder-functions-by-name)
elseif(OPTIMISED)
  list(FILTER core_sources INCLUDE REGEX "/cpp/(srem|landmark|numerics)/")
  list(FILTER core_sources EXCLUDE REGEX "/baseline.cpp$")
  add_executable(native_bench tests/bench/peers/native.cpp ${core_sources})
  target_include_directories(native_bench PRIVATE tests/cpp)
else()
  add_library(core STATIC ${core_sources})
  find_package(GTest REQUIRED)
  file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/cpp/*.cpp)
  add_executable(engine_tests ${test_sources})
  target_include_directories(engine_tests PRIVATE tests/cpp)
  target_link_libraries(engine_tests core GTest::gtest_main)
endif()
