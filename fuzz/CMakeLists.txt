# The targets run in two ways: under libFuzzer in the `fuzz` preset, and as a seeded test in every other.

# All of `mcp`, `tools`, `image` and `pdf` would bring in the engine, OpenCV and PDFium, which no target runs.
set(parsers image/header.cpp mcp/protocol.cpp pdf/layers.cpp pdf/objects.cpp pdf/syntax.cpp
  tools/json.cpp tools/native/cursor.cpp tools/tool.cpp)
list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/src/)

add_library(fuzz_targets STATIC EXCLUDE_FROM_ALL
  files.cpp invariants.cpp packages.cpp pages.cpp requests.cpp uses.cpp ${parsers})
target_link_libraries(fuzz_targets PUBLIC bifolio_input bifolio_layout bifolio_office bifolio_query ${DEFLATE})
target_precompile_headers(fuzz_targets REUSE_FROM json_headers)
set_source_files_properties(packages.cpp PROPERTIES
  COMPILE_DEFINITIONS PACKAGES="${CMAKE_CURRENT_SOURCE_DIR}/packages")

if(BIFOLIO_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
  target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)
else()
  add_executable(fuzz_test EXCLUDE_FROM_ALL fuzz_test.cpp)
  target_compile_options(fuzz_test PRIVATE -O0)
  target_link_libraries(fuzz_test PRIVATE fuzz_targets GTest::gtest_main)
  set_target_properties(fuzz_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME fuzz COMMAND fuzz_test --gtest_brief=1)
  add_dependencies(tests fuzz_test)
endif()
