# Each folder of src/ is one library, with its tests beside it.

find_package(fmt REQUIRED)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)

set(standard_headers
    <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional>
    <ranges> <set> <span> <string> <string_view> <thread> <unordered_map> <unordered_set> <variant> <vector>
    <fmt/format.h>)

# Parsing these headers is most of the cost of a small file, so all folders share precompiled copies.
add_custom_target(headers)
function(bifolio_headers name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/${name}.cpp)
  target_precompile_headers(${name} PRIVATE ${standard_headers} ${ARGN})
  target_link_libraries(${name} PRIVATE fmt::fmt)
  add_dependencies(headers ${name})
endfunction()
bifolio_headers(plain_headers)
bifolio_headers(json_headers <nlohmann/json.hpp>)
bifolio_headers(test_headers <nlohmann/json.hpp> <gtest/gtest.h>)
target_compile_options(test_headers PRIVATE -O0)
target_link_libraries(test_headers PRIVATE GTest::gtest_main)

add_custom_target(tests)

# bifolio_folder(name [JSON] USES folder... LINKS library...)
# Takes every source below the folder, except programs (*_main.cpp) and tests (*_test.cpp).
function(bifolio_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 folder JSON "" "USES;LINKS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  set(tests ${sources})
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "_(test|main)\\.cpp$")
  list(TRANSFORM folder_USES PREPEND bifolio_)

  add_library(bifolio_${name} STATIC ${sources} ${PROJECT_BINARY_DIR}/plain_headers.cpp)
  target_include_directories(bifolio_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(bifolio_${name} PUBLIC ${folder_USES} ${folder_LINKS} fmt::fmt)
  if(folder_JSON)
    target_link_libraries(bifolio_${name} PUBLIC nlohmann_json::nlohmann_json)
    target_precompile_headers(bifolio_${name} REUSE_FROM json_headers)
  else()
    target_precompile_headers(bifolio_${name} REUSE_FROM plain_headers)
  endif()

  if(tests)
    add_library(${name}_test_cases OBJECT EXCLUDE_FROM_ALL ${tests})
    target_compile_options(${name}_test_cases PRIVATE -O0)
    target_link_libraries(${name}_test_cases PUBLIC bifolio_${name} GTest::gtest_main)
    target_precompile_headers(${name}_test_cases REUSE_FROM test_headers)
    add_executable(${name}_test EXCLUDE_FROM_ALL)
    target_link_libraries(${name}_test PRIVATE ${name}_test_cases)
    set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
    add_dependencies(tests ${name}_test)
  endif()
endfunction()
